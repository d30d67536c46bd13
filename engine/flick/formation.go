package flick

import (
	"cmp"
	"strings"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// A Formation is one side's army before play. Every one that this package gives out is legal.
type Formation struct {
	side  engine.Side
	roles [board.NoSquare]Role
}

// OwnSetup is the label of a formation that is not ready-made.
const OwnSetup = "Own setup"

// Arrival is the event of a side's army being set up.
type Arrival struct{}

// Cue is the sound of a move.
func (Arrival) Cue() engine.Cue { return engine.CueMove }

var fullArmy = [...]int{board.Pawn: 8, board.Knight: 2, board.Bishop: 2, board.Rook: 2, board.Queen: 1, board.King: 1}

// halfOf is the side in whose half a square lies.
func halfOf(s Square) engine.Side { return engine.Side(s.Rank() / 4) }

func kingSquare(side engine.Side) Square { return board.SquareAt(4, 7*int(side)) }

func checkHalf(side engine.Side, s Square) error {
	if halfOf(s) != side {
		return message.Errorf("%v is not in %s's own half, ranks %d to %d", s, side.Name(), 1+4*side, 4+4*side)
	}
	return nil
}

// Side is the army's owner.
func (f Formation) Side() engine.Side { return f.side }

// Pieces numbers the pieces in square order, and stands them on their squares' centres.
func (f Formation) Pieces() (pieces []Piece) {
	for s, role := range f.roles {
		if role != board.NoRole {
			pieces = append(pieces, Piece{firstOf(f.side) + ID(len(pieces)), role, Centre(Square(s))})
		}
	}
	return pieces
}

// Move gives the formation with one piece on another square.
func (f Formation) Move(from, to Square) (Formation, error) {
	switch f.roles[from] {
	case board.NoRole:
		return f, message.Errorf("%s has no piece on %v", f.side.Name(), from)
	case board.King:
		return f, message.Errorf("the king stays on %v", from)
	}
	moved := f
	moved.roles[from] = board.NoRole
	if err := moved.place(f.roles[from], to); err != nil {
		return f, err
	}
	return moved, nil
}

// ParseShift reads the two squares of a move within a formation, as in "a2a3" or "a2-a3".
func ParseShift(text string) (from, to Square, ok bool) {
	text = strings.NewReplacer(" ", "", "-", "").Replace(strings.ToLower(text))
	half := len(text) / 2
	from, hasFrom := board.ParseSquare(text[:half])
	to, hasTo := board.ParseSquare(text[half:])
	return from, to, hasFrom && hasTo
}

func (f *Formation) place(role Role, s Square) error {
	if err := checkHalf(f.side, s); err != nil {
		return err
	}
	if f.roles[s] != board.NoRole {
		return message.Errorf("%v is taken: pieces stand one to a square", s)
	}
	f.roles[s] = role
	return nil
}

// ParseFormation reads a setup action, or what follows its colon: the name of a ready-made formation,
// or all the pieces in any order, where a pawn needs no letter.
func ParseFormation(side engine.Side, text string) (Formation, error) {
	text = strings.TrimLeft(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), setupWord), ": ")
	if f, ok := named(side, text); ok {
		return f, nil
	}
	f := Formation{side: side}
	var counts [len(fullArmy)]int
	for word := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(text)) {
		role, name := board.Pawn, word
		if len(word) == 3 {
			role, name = board.RoleOf(word[0]), word[1:]
		}
		s, ok := board.ParseSquare(name)
		if !ok || role == board.NoRole {
			return f, message.Errorf("%.20q is not a piece and a square, such as Ra1, or the name of a formation", word)
		}
		if err := f.place(role, s); err != nil {
			return f, err
		}
		counts[role]++
	}
	if counts == [len(fullArmy)]int{} {
		return f, message.Errorf("a setup lists all 16 pieces, or names a formation, as in setup:classic")
	}
	for role, want := range fullArmy {
		if counts[role] != want {
			return f, message.Errorf("a setup has all 16 pieces, with %d of the %v and not %d",
				want, Role(role).Name(), counts[role])
		}
	}
	if f.roles[kingSquare(side)] != board.King {
		return f, message.Errorf("%s's king stays on %v", side.Name(), kingSquare(side))
	}
	return f, nil
}

// Action is the setup action.
func (f Formation) Action() engine.Action {
	var words []string
	for _, p := range f.Pieces() {
		words = append(words, string(p.Role.Letter())+SquareUnder(p.At).String())
	}
	return engine.Action(setupWord + ":" + strings.Join(words, ","))
}

func (f Formation) play(g *Game) engine.Step {
	next := *g
	for _, p := range f.Pieces() {
		next.put(p)
	}
	step := engine.Step{Next: &next, Label: cmp.Or(f.Name(), OwnSetup), Events: []engine.Event{Arrival{}}}
	next.turn = engine.TurnOf(f.side.Other())
	if next.King(f.side.Other()) != NoPiece {
		next.turn, next.arranging, next.hidden, step.Pause = engine.TurnWhite, false, false, unveiling
	}
	return step
}
