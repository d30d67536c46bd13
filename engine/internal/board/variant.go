package board

import (
	"rookery/engine"
	"rookery/engine/message"
)

// A Variant is one of the chess games. Each has a file that says how it differs from standard chess.
type Variant uint8

// The variants.
const (
	Standard Variant = iota
	Chess960
	Antichess
	Atomic
	Crazyhouse
	Horde
	KingOfTheHill
	RacingKings
	ThreeCheck
)

// rules are a variant's hooks. They run once a position, never once a square, and take it by value so that
// a caller's position stays on the stack.
type rules interface {
	name() string
	start() string
	// accept refuses a position on which the rules would be meaningless.
	accept(Position) error
	// decided is the outcome that the variant's own goal gives, and stuck the one when there is no move.
	decided(Position) engine.Outcome
	stuck(Position) engine.Outcome
	// lacksMaterial must never be true of a side that can win.
	lacksMaterial(Position, engine.Side) bool
	// objection says why a move is illegal although the piece can go that way.
	objection(p Position, from, to Square) message.Message
}

var allRules = [...]rules{
	standard{}, chess960{}, antichess{}, atomic{}, crazyhouse{}, horde{}, kingOfTheHill{}, racingKings{}, threeCheck{},
}

func (v Variant) String() string { return allRules[v].name() }

// StartFEN is the usual start. For Chess960 it is that of standard chess.
func (v Variant) StartFEN() string { return allRules[v].start() }

// Orthodox reports that a variant is played by the rules of standard chess, whatever its start.
func Orthodox(v Variant) bool { return v == Standard || v == Chess960 }

// The hooks of the innermost loop are switches, because a call through an interface would put its pointers on the heap.

// generate counts the legal moves, and lists them unless the list is nil.
func (p *Position) generate(l *MoveList) int {
	switch p.variant {
	case Antichess:
		return antichess{}.generate(p, l)
	case Atomic:
		return atomic{}.generate(p, l)
	case Crazyhouse:
		return crazyhouse{}.generate(p, l)
	case Horde:
		return horde{}.generate(p, l)
	case KingOfTheHill:
		return kingOfTheHill{}.generate(p, l)
	case RacingKings:
		return racingKings{}.generate(p, l)
	case ThreeCheck:
		return threeCheck{}.generate(p, l)
	default:
		return standard{}.generate(p, l)
	}
}

// PlayUnchecked makes a move that came from Generate on this position.
func (p *Position) PlayUnchecked(m Move) {
	switch p.variant {
	case Atomic:
		atomic{}.play(p, m)
	case Crazyhouse:
		crazyhouse{}.play(p, m)
	case ThreeCheck:
		threeCheck{}.play(p, m)
	default:
		p.play(m)
	}
}

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool { return p.checked(p.turn) }

func (p *Position) checked(side engine.Side) bool {
	switch king := p.King(side); {
	case king == NoSquare || p.variant == Antichess:
		return false
	case p.variant == Atomic:
		return atomic{}.threatens(p, side.Other(), king, p.Occupied())
	default:
		return p.Attackers(king, side.Other(), p.Occupied()) != 0
	}
}

// Outcome is what the position alone decides. It knows nothing of repetition, counting moves or dead positions.
func (p *Position) Outcome() engine.Outcome {
	if p.CountMoves() > 0 {
		return engine.Outcome{}
	}
	if outcome := allRules[p.variant].decided(*p); outcome.Over() {
		return outcome
	}
	return allRules[p.variant].stuck(*p)
}

// LacksMaterial reports that a side cannot win with the pieces that are left, wherever they might go.
func (p *Position) LacksMaterial(side engine.Side) bool {
	return allRules[p.variant].lacksMaterial(*p, side)
}
