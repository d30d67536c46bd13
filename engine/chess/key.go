package chess

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// Key stands for the position, without its counters and its past.
func (g *Game) Key() engine.PositionKey { return g.position.Key() }

// AppendKeys appends the key after each action. It is much faster than Apply, since it judges and describes nothing.
func (g *Game) AppendKeys(keys []engine.PositionKey, actions []engine.Action) ([]engine.PositionKey, error) {
	position := g.position
	var legal board.MoveList
	for _, action := range actions {
		position.Generate(&legal)
		m, err := position.ParseMove(string(action), legal.All())
		if err != nil {
			return keys, err
		}
		position.PlayUnchecked(m)
		keys = append(keys, position.Key())
	}
	return keys, nil
}
