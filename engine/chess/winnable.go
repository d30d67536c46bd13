package chess

import (
	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/helpmate"
)

// CannotWin reports that no sequence of legal moves lets the side win. It may miss such a case, but never invents one.
func (g *Game) CannotWin(side engine.Side) bool {
	if ending := g.position.Outcome(); ending.Over() {
		return ending.Winner != side
	}
	if board.Orthodox(g.Variant()) {
		return helpmate.Impossible(&g.position, side, helpmate.Deep)
	}
	return g.position.LacksMaterial(side)
}

// PlayOn lifts a draw by a dead position that material alone does not show, for moves from a program that knows only
// that kind. The next position is judged afresh.
func (g *Game) PlayOn() *Game {
	if g.outcome.Reason != engine.DeadPosition || bothLackMaterial(&g.position) {
		return g
	}
	return g.Undrawn()
}

// dead runs after every move, so it looks less far than CannotWin.
func (g *Game) dead() bool {
	if board.Orthodox(g.Variant()) {
		return helpmate.Dead(&g.position)
	}
	return bothLackMaterial(&g.position)
}

// Black is asked first, because in horde that is instant and settles it.
func bothLackMaterial(p *board.Position) bool {
	return p.LacksMaterial(engine.Black) && p.LacksMaterial(engine.White)
}

// PlayingOn is PlayOn, for engine.Unwinnable.
func (g *Game) PlayingOn() engine.Game { return g.PlayOn() }
