package window

import (
	"slices"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

func (s *shell) playerMenu(player app.Known) {
	toggle := func(on, off string, field func(*app.Settings) *[]app.Known) action {
		settings := s.home.Settings()
		listed := slices.ContainsFunc(*field(&settings), func(k app.Known) bool { return k.Key == player.Key })
		return plain(map[bool]string{false: on, true: off}[listed], func() {
			s.change(func(settings *app.Settings) { app.Mark(field(settings), player, !listed) })
			s.refresh()
			if s.tabs.current == settingsTab {
				s.show(settingsTab)
			}
		})
	}
	s.menu("Mute or block", player.Label()+"\nMuting hides their chat. Blocking also hides their offers, and refuses them as an opponent or a spectator.",
		toggle("Mute", "Unmute", func(s *app.Settings) *[]app.Known { return &s.Muted }),
		toggle("Block", "Unblock", func(s *app.Settings) *[]app.Known { return &s.Blocked }))
}

func markedCard(s *shell) fyne.CanvasObject {
	settings := s.home.Settings()
	rows := []fyne.CanvasObject{look.Small("Muted and blocked players")}
	var players []app.Known
	for _, player := range slices.Concat(settings.Muted, settings.Blocked) {
		app.Mark(&players, player, true)
	}
	for _, player := range players {
		state := map[bool]string{false: "Muted", true: "Blocked"}[settings.Blocks(player.Key)]
		rows = append(rows, look.Row(look.Caption(player.Label(), state), buttons(plain("Change", func() { s.playerMenu(player) }))...))
	}
	card := look.Card(rows...)
	look.SetVisible(card, len(players) > 0)
	return card
}
