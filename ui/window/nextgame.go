package window

import (
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// nextGame offers the ways to follow a local match of a game that has layouts.
func (m *matchScreen) nextGame() {
	s := m.shell
	again := func(label string, way app.NextGame) action {
		return plain(label, func() { s.startLocal(way.After(m.view), m.table.Players()) })
	}
	s.menu("Next game", "", again("Repeat same layout", app.SameLayout), again("Swap sides", app.SwapSides), again("New layout", app.NewLayout),
		plain("New rules", m.newRules), plain("Quit", func() { m.leave(playTab) }))
}

// newRules opens the options as this match had them.
func (m *matchScreen) newRules() {
	s, conditions := m.shell, m.view.Terms.Conditions
	c := &s.choice
	c.Game, c.Options, c.Position, c.LocalTime, c.Opponent = conditions.Game, conditions.Options, "", conditions.Time.String(), app.OnThisDevice
	if guest := m.table.Players()[lockstep.Guest]; guest.Computer {
		c.Opponent, c.Level = app.VersusComputer, min(guest.Level, engine.MaxLevel)
	}
	m.leave(playTab)
	s.showScreen(rulesScreen(s, m.entry()))
}

func rulesScreen(s *shell, entry games.Entry) screen {
	bar := look.RowAround(1, look.IconButton("back", func() { s.show(playTab) }), look.Heading(entry.Title).Lines(1),
		look.Primary("Start", func() { s.start(entry.Name, s.choice.Opponent) }))
	return screen{content: container.NewBorder(look.Readable(bar), nil, nil, nil, look.Page(look.Card(optionsForm(s, entry, anyMatch, func() {}))))}
}
