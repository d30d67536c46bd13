// Package search is the alpha-beta search that the computer players share. It knows no game, and is
// budgeted in nodes, so that a level plays the same on every machine.
package search

import (
	"math/bits"

	"rookery/engine"
)

// A Score is as the side to move sees it.
type Score = engine.Score

// MaxPly bounds the length of a searched line.
const MaxPly = 64

// A Tree is a game's stack of positions, one for each ply of the line being searched. The root is ply 0.
type Tree[Move comparable] interface {
	Inspect(ply int) Node
	// Options appends the legal moves. Qdepth counts the plies past the horizon, where only the forcing ones are wanted.
	Options(ply, qdepth int, list []Option[Move]) []Option[Move]
	// Play puts the position after the move at ply+1.
	Play(ply int, m Move)
	// NullMove does so for a turn without a move, unless having to move may be what loses here.
	NullMove(ply int) bool
	// Exchange guesses what a move wins or loses once the captures on its square are over.
	Exchange(ply int, m Move) Score
	Evaluate(ply int) Score
	Action(ply int, m Move) engine.Action
}

// A Key is the hash of a position.
type Key uint64

// With folds two more words into a key.
func (k Key) With(a, b uint64) Key {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15^uint64(k), b^0xd1b54a32d192ed03)
	return Key(high^low) + k*0x2545f4914f6cdd1d
}

// A Node is what the search must know of every position.
type Node struct {
	Key        Key
	Reversible int   // how many plies ago the same position could have stood
	Ending     Score // if it is over
	Over       bool
	Threatened bool // the side to move cannot afford to stand still
}

// A Slot groups the moves that are likely to be good in the same positions, such as those of one kind of piece to one
// square.
type Slot uint16

// Slots is how many there are.
const Slots = 1 << 12

// An Option is a move with what can be told of it at a glance.
type Option[Move comparable] struct {
	Move     Move
	Gain     Score // ranks the forcing moves, and is 0 for the quiet ones
	Slot     Slot
	Tactical bool // it is quiet, but too dangerous to skip
	rank     rank
}

// A Style fits the search to a game.
type Style struct {
	// Cost is how many nodes of a level's budget one of this game's takes.
	Cost int64
	// Futility is the margin of futility pruning: how much one ply may change the evaluation. With 0, no line is
	// dropped for its evaluation alone.
	Futility Score
	// Evasions is the most answers to a threat for which a line is followed a ply further.
	Evasions int
}

// A Root is a position to choose a move in. It must have one.
type Root[Move comparable] struct {
	Tree[Move]
	Style
	Past []Key // of the positions before it, the latest last
}
