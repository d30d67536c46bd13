package settings

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// Muting is the card of the players who are muted or blocked.
type Muting struct {
	Store
	Dialogs dialogs.Dialogs
	Changed func()
	Profile func(person.Known) // nil where no page can be opened
}

// Menu gives a player's details, always with the fingerprint, and offers to mute, block or befriend them.
func (s Muting) Menu(player person.Known, facts ...string) {
	toggle := func(on, off string, field func(*home.Settings) *[]person.Known) notice.Action {
		settings := s.Home.Settings.Get()
		listed := slices.ContainsFunc(*field(&settings), func(k person.Known) bool { return k.Key == player.Key })
		return notice.Plain(map[bool]string{false: on, true: off}[listed], func() {
			s.change(func(settings *home.Settings) { person.Mark(field(settings), player, !listed) })
			s.Changed()
		})
	}
	effects := words.Say(
		"Muting hides their chat. Blocking also hides their offers, and refuses them as an opponent or a spectator.")
	choices := []notice.Action{
		toggle(words.Say("Mute"), words.Say("Unmute"), func(s *home.Settings) *[]person.Known { return &s.Muted }),
		toggle(words.Say("Block"), words.Say("Unblock"), func(s *home.Settings) *[]person.Known { return &s.Blocked }),
	}
	if s.Profile != nil {
		choices = append(choices, notice.Plain(words.Say("Profile"), func() { s.Profile(player) }))
	}
	s.Dialogs.Menu(words.Say("About this player"),
		strings.Join(slices.Concat([]string{player.Label()}, facts, []string{"", effects}), "\n"),
		append(choices, s.friendActions(player)...)...)
}

func (s Muting) card() fyne.CanvasObject {
	settings := s.Home.Settings.Get()
	rows := []fyne.CanvasObject{look.Strong(words.Say("Muted and blocked players"))}
	var players []person.Known
	for _, player := range slices.Concat(settings.Muted, settings.Blocked) {
		person.Mark(&players, player, true)
	}
	for _, player := range players {
		state := map[bool]string{false: words.Say("Muted"), true: words.Say("Blocked")}[settings.Blocks(player.Key)]
		rows = append(rows, look.Row(look.Caption(player.Label(), state),
			cards.Buttons(notice.Plain(words.Say("Change"), func() { s.Menu(player) }))...))
	}
	card := look.Card(rows...)
	look.SetVisible(card, len(players) > 0)
	return card
}
