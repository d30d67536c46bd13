package window

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

var keyHelp = [][2]string{
	{"Left, Right", "Step through the moves"},
	{"Home, End", "Jump to the start or the end"},
	{"F", "Flip the board"},
	{"Enter", "Type a move"},
	{"Esc", "Cancel"},
	{"?", "Show this list"},
}

func (s *shell) typedKey(key *fyne.KeyEvent) {
	if overlay := s.window.Canvas().Overlays().Top(); overlay != nil {
		if key.Name == fyne.KeyEscape {
			overlay.Hide()
		}
		return
	}
	if s.projector != nil && key.Name == fyne.KeyEscape {
		s.leaveProjector()
	}
	m := s.match
	if m == nil || m.field.key(key.Name) {
		return
	}
	switch key.Name {
	case fyne.KeyLeft:
		m.browse(m.index() - 1)
	case fyne.KeyRight:
		m.browse(m.index() + 1)
	case fyne.KeyHome:
		m.browse(0)
	case fyne.KeyEnd:
		m.browse(len(m.line))
	case fyne.KeyReturn, fyne.KeyEnter:
		if m.underWay() && m.view.Started() && m.side() != engine.Nobody || m.mover() != engine.Nobody {
			if m.study == nil {
				m.browse(len(m.line))
			}
			m.openSheet(false)
			m.panel.showInput(true)
			s.window.Canvas().Focus(m.panel.input)
		}
	case fyne.KeyEscape:
		m.field.Cancel()
		m.openSheet(false)
		m.clearBanner()
		m.showPanel()
	}
}

func (s *shell) typedRune(r rune) {
	switch {
	case s.match == nil || s.window.Canvas().Overlays().Top() != nil:
	case r == 'f' || r == 'F':
		s.match.flip()
	case r == '?':
		list := look.Column(4)
		for _, row := range slices.Concat(s.match.field.keys(), keyHelp) {
			key := container.New(layout.NewGridWrapLayout(fyne.NewSize(96, 22)), look.Strong(row[0]))
			list.Add(look.RowAround(1, key, look.Small(row[1]).Lines(1)))
		}
		help := dialog.NewCustom("Keys", "Close", list, s.window)
		help.Resize(fyne.NewSize(340, 150+26*float32(len(list.Objects))))
		help.Show()
	}
}

func (m *matchScreen) entry() games.Entry {
	entry, _ := games.Find(m.view.Terms.Conditions.Game) // the match has been replayed, so its game is known
	return entry
}

func (m *matchScreen) refuseMove(why error) {
	m.warn(errors.New(m.shell.home.Settings().Named(why.Error())))
}

// typedMove plays what was typed. A refused move stays in the input, to be mended.
func (m *matchScreen) typedMove(text string) {
	if strings.TrimSpace(text) != "" {
		game := m.entry()
		lane, _ := app.LaneOf(game, text, m.lane)
		ply, side := m.view.Lanes[lane].Ply, m.moverIn(lane)
		if m.study == nil {
			side = m.table.Speaker(m.view, lane)
		} else if lane == m.lane {
			ply = m.shown
		}
		if side == engine.Nobody || ply.Step.Next.Turn().Side() == side.Other() {
			m.refuseMove(errors.New("it is not your turn" + app.OnBoard(game, lane)))
			return
		}
		action, err := game.Parse(ply.Step.Next, side, text)
		if err != nil {
			m.refuseMove(err)
			return
		}
		m.act(lane, ply, action)
	}
	m.shell.window.Canvas().Unfocus()
}
