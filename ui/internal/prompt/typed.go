package prompt

import (
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
)

// Typed is an action as a person has typed it.
type Typed struct {
	Lane lockstep.Lane

	game     games.Entry
	text     string
	unplaced bool
}

// Read finds the lane that an action names, or else gives it the usual one.
func Read(game games.Entry, text string, usual lockstep.Lane) Typed {
	if game.LaneOf == nil {
		return Typed{game: game, text: text}
	}
	lane, named := game.LaneOf(text)
	if named {
		usual = lockstep.Lane(lane)
	}
	return Typed{usual, game, text, !named}
}

// Unplaced is for where no board is in sight: it reports an action that needs to name one, and does not.
func (t Typed) Unplaced() error {
	if !t.unplaced {
		return nil
	}
	return message.Errorf("%.40q is not an action that names its board, as %s does; the boards are %s",
		t.text, t.game.Example, strings.Join(t.game.Lanes, " "))
}

// ErrNotYourTurn is wrapped by the errors of Act.
var ErrNotYourTurn = message.Errorf("it is not your turn")

// Act parses it for a side, after the lane's latest ply.
func (t Typed) Act(after *lockstep.Ply, side engine.Side) (lockstep.Act, error) {
	switch {
	case side != engine.Nobody && after.Step.Next.Turn().Side() != side.Other():
	case t.game.Lanes == nil:
		return lockstep.Act{}, ErrNotYourTurn
	default:
		return lockstep.Act{}, message.Errorf("%w on board %s", ErrNotYourTurn, t.game.Lanes[t.Lane])
	}
	action, err := t.game.Parse(after.Step.Next, side, t.text)
	return lockstep.Act{Lane: t.Lane, Action: action, After: after}, err
}

// LaneNamed finds a board by its name. A plus sign may be left out.
func LaneNamed(entry games.Entry, name string) (lockstep.Lane, bool) {
	i := slices.IndexFunc(entry.Lanes, func(known string) bool { return known == name || known == "+"+name })
	return lockstep.Lane(max(i, 0)), i >= 0
}
