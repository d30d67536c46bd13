package tavreli

import "rookery/engine"

// Key stands for what the rule of repetition compares.
func (g *Game) Key() engine.PositionKey {
	id := &g.identity
	key := engine.PositionKey(id.occupied).With(0).With(uint64(id.bottoms) | uint64(id.turn)<<32 | uint64(id.passing)<<40)
	for _, piece := range id.pieces {
		key = key.With(uint64(piece))
	}
	return key
}
