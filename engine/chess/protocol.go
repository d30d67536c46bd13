package chess

import "rookery/engine/message"

// This file has what UCI needs beyond the rules.

// Undrawn lifts any draw that leaves a move to play, for a program that calls draws itself. The next position is judged
// afresh.
func (g *Game) Undrawn() *Game {
	lifted := *g
	lifted.outcome = g.position.Outcome()
	return &lifted
}

// Pass hands the turn over, for a program that asks what is threatened. No position before it can be repeated.
func (g *Game) Pass() (*Game, error) {
	if g.position.InCheck() {
		return nil, message.Errorf("a side in check cannot pass")
	}
	position := g.position
	position.Pass()
	return newGame(position, nil, g.recounted), nil
}

// CastlesAsUsual reports that every right to castle is one that standard chess could have.
func (g *Game) CastlesAsUsual() bool { return g.position.CastlesAsUsual() }
