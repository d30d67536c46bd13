package chess

import "rookery/engine"

// Key stands for the position, without its counters and its past.
func (g *Game) Key() engine.PositionKey { return g.position.Key() }

// AppendKeysUnchecked appends the key after each action, which must be legal. It is much faster than Apply.
func (g *Game) AppendKeysUnchecked(keys []engine.PositionKey, actions []engine.Action) ([]engine.PositionKey, error) {
	position := g.position
	for _, action := range actions {
		m, err := position.MoveUnchecked(string(action))
		if err != nil {
			return keys, err
		}
		position.PlayUnchecked(m)
		keys = append(keys, position.Key())
	}
	return keys, nil
}
