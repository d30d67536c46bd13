package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
)

// A Kind is a kind of action.
type Kind uint8

// The kinds of action.
const (
	Move   Kind = iota // From, To; Exit if To is a ladder; Role if it promotes
	Castle             // the king's From and To; Exit if the rook lands on a ladder
	Shoot              // From, and To for the first enemy hit
	Summon             // Role, To
	SummonPawns
	SummonFlagPawns
	CallAirstrike // To is on the floor that is struck
	CallTanks     // From
)

// A Play is an action with its squares, so that screens never parse notation. Squares that it lacks are NoSquare.
type Play struct {
	Kind           Kind
	Role           chess.Role
	From, To, Exit Square
}

// Cost is how many banked lives the action spends.
func (a Play) Cost() uint8 {
	switch {
	case a.Kind == Summon && a.Role == chess.Queen:
		return 3
	case a.Kind == SummonFlagPawns:
		return 2
	case a.Kind == Summon || a.Kind == SummonPawns:
		return 1
	}
	return 0
}

// Action is the play's canonical text.
func (a Play) Action() engine.Action { return engine.Action(a.appendTo(make([]byte, 0, 16))) }

func (a Play) appendTo(b []byte) []byte {
	switch a.Kind {
	case Shoot:
		return a.To.appendTo(append(a.From.appendTo(b), '*'))
	case Summon:
		return a.To.appendTo(append(b, a.Role.Letter(), '@'))
	case SummonPawns:
		// Only a Classic board has to be named.
		b = append(b, "pawns"...)
		if a.To != NoSquare {
			b = append(append(b, '@'), a.To.Floor().String()...)
		}
		return b
	case SummonFlagPawns:
		return append(b, "flagpawns"...)
	case CallAirstrike:
		return append(append(b, "air@"...), a.To.Floor().String()...)
	case CallTanks:
		return a.From.appendTo(append(b, "tank@"...))
	default:
	}
	b = a.To.appendTo(append(a.From.appendTo(b), ':'))
	if a.Exit != NoSquare {
		b = a.Exit.appendTo(append(b, ':'))
	}
	if a.Role != chess.NoRole {
		b = append(b, '=', a.Role.Letter())
	}
	return b
}

// Rook gives the squares from and to which the rook of a Castle goes.
func (a Play) Rook() (from, to Square) {
	if a.To > a.From {
		return a.To + 1, a.To - 1
	}
	return a.To - 2, a.To + 1
}
