package games

import (
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
)

// Key stands for a state's position, whatever its counters say.
func (e Entry) Key(g engine.Game) (key engine.PositionKey) {
	if keyed, is := g.(interface{ Key() engine.PositionKey }); is {
		return keyed.Key()
	}
	for field := range strings.FieldsSeq(e.Position(g)) {
		if counter := strings.Trim(strings.TrimPrefix(field, "quiet="), "0123456789") == ""; !counter {
			key = key.WithText(field).With(' ')
		}
	}
	return key
}

// Keys gives the key of a state, and of the one after each action. The actions must be legal, with no chance turn.
func (e Entry) Keys(from engine.Game, actions []engine.Action) ([]engine.PositionKey, error) {
	keys := append(make([]engine.PositionKey, 0, len(actions)+1), e.Key(from))
	if g, is := from.(*chess.Game); is {
		return g.AppendKeysUnchecked(keys, actions)
	}
	for _, action := range actions {
		step, err := from.Apply(from.Turn().First(), action)
		if err != nil {
			return keys, err
		}
		from = step.Next
		keys = append(keys, e.Key(from))
	}
	return keys, nil
}
