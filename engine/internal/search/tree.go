// Package search is the alpha-beta search that the levels and the analysts share. It knows no game and no clock, and is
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
	// Traits are hashes of parts of the position, by which the search learns where the evaluation is off. They may all be 0.
	Traits [3]uint16
	// Staleness tells apart in the table the same position as a draw by counting moves comes nearer.
	Staleness  uint8
	Over       bool
	Threatened bool // the side to move cannot afford to stand still
}

// A Slot groups the moves that are likely to be good in the same positions, such as those of one kind of piece to one
// square.
type Slot uint16

// Slots is how many there are.
const Slots = 1 << 12

// A Code stands for a move in the table. It is never 0. Two moves of a position may share one, but seldom.
type Code uint16

// A Danger says whether a move's piece is attacked where it stands, and where it lands.
type Danger uint8

// The dangers, which may be combined.
const (
	Flees Danger = 1 << iota
	Braves
	dangers
)

// An Option is a move with what can be told of it at a glance.
type Option[Move comparable] struct {
	Move     Move
	Gain     Score // ranks the forcing moves, and is 0 for the quiet ones
	Slot     Slot
	Code     Code
	Danger   Danger
	Tactical bool // it is quiet, but too dangerous to skip
}

func (o *Option[Move]) isQuiet() bool { return o.Gain == 0 && !o.Tactical }

// A Style fits the search to a game.
type Style struct {
	// Cost is how many nodes of a level's budget one of this game's takes.
	Cost int64
	// Futility is the margin of futility pruning: how much one ply may change the evaluation. With 0, no line is
	// dropped for its evaluation alone.
	Futility Score
	// Evasions is the most answers to a threat for which a line is followed a ply further.
	Evasions int
	// Delta is how much more than its Gain a capture may bring. With 0, past the horizon none is dropped as too small.
	Delta Score
}

// A Root is a position to choose a move in. It must have one.
type Root[Move comparable] struct {
	Tree[Move]
	Style
	Mover engine.Side
	Past  []Key // of the positions before it, the latest last
	// Opening says that the game has hardly left a start that every game shares.
	Opening bool
	// Recall finds the legal move that has a code. It is nil unless that, and listing only the forcing moves, are much
	// quicker than listing all.
	Recall func(ply int, code Code) (Option[Move], bool)
}
