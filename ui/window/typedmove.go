package window

import (
	"errors"
	"strings"

	"rookery/engine"
	"rookery/ui/internal/app"
)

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
