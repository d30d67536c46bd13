package collection

import (
	"iter"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/openings"
)

// A line is where a match has been, lane after lane.
type line struct {
	_       struct{} `cbor:",toarray"`
	Opening openings.Opening
	Keys    []engine.PositionKey
	// Actions has a line of text for each key: what was played there, or nothing at a chance turn and at the end.
	Actions string
}

func lineOf(view lockstep.View) (l line) {
	game, _ := games.Find(view.Terms.Conditions.Game) // it has been replayed
	var actions []string
	for _, lane := range view.Lanes {
		for i, ply := range lane.Ply.Line() {
			if i > 0 && ply.Side != engine.Nobody {
				actions[len(actions)-1] = string(ply.Action)
			}
			l.Keys, actions = append(l.Keys, game.Key(ply.Step.Next)), append(actions, "")
		}
	}
	l.Opening, l.Actions = openings.NameByKeys(game, l.Keys), strings.Join(actions, "\n")
	return l
}

func (l line) passes(keys []engine.PositionKey) bool {
	return keys != nil && !slices.ContainsFunc(keys, func(key engine.PositionKey) bool { return !slices.Contains(l.Keys, key) })
}

// playedAt gives each action once, however often the position came round.
func (l line) playedAt(key engine.PositionKey) iter.Seq[engine.Action] {
	return func(yield func(engine.Action) bool) {
		var given []string
		rest, at := l.Actions, 0
		for i := range l.Keys {
			if l.Keys[i] != key {
				continue
			}
			var action string
			for ; at <= i; at++ {
				action, rest, _ = strings.Cut(rest, "\n")
			}
			if action != "" && !slices.Contains(given, action) && !yield(engine.Action(action)) {
				return
			}
			given = append(given, action)
		}
	}
}
