package search

import (
	"math/bits"

	"rookery/engine"
)

// A bound says which way a stored score may be off.
type bound uint8

const (
	lowerBound bound = 1 << iota
	upperBound
	exact = lowerBound | upperBound
)

func boundOf(score, alpha, beta Score) bound {
	switch {
	case score >= beta:
		return lowerBound
	case score <= alpha:
		return upperBound
	}
	return exact
}

// An entry is what a search of one position found. The zero value is nothing.
type entry[Move comparable] struct {
	check         uint32
	move          Move
	score, static Score
	depth         int8
	bound         bound
}

// cutsOff reports that the entry alone gives a search's result.
func (e *entry[Move]) cutsOff(depth int, alpha, beta Score) bool {
	return e.bound != 0 && int(e.depth) >= depth && (e.bound == exact || e.bound == boundOf(e.score, alpha, beta))
}

// A table is the transposition table. Each search has its own, so that no move depends on an earlier one.
type table[Move comparable] []entry[Move]

func newTable[Move comparable](nodes int64) table[Move] {
	const least, most = 8, 20
	return make(table[Move], 1<<min(most, max(least, bits.Len64(uint64(nodes/4)))))
}

func (t table[Move]) slot(key Key) *entry[Move] { return &t[key&Key(len(t)-1)] }

// adjustMate moves a forced ending some plies further away. The table counts them from its own position, and the search
// from the root.
func adjustMate(score Score, plies int) Score {
	switch {
	case score > engine.Won/2:
		return score - Score(plies)
	case score < -engine.Won/2:
		return score + Score(plies)
	}
	return score
}

func (t table[Move]) find(key Key, ply int) (e entry[Move]) {
	if held := t.slot(key); held.check == uint32(key>>32) {
		e = *held
		e.score = adjustMate(e.score, ply)
	}
	return e
}

func (t table[Move]) store(key Key, ply int, e entry[Move]) {
	// A deep result is worth many shallow ones.
	const grace = 3
	var none Move
	held := t.slot(key)
	if e.check, e.score = uint32(key>>32), adjustMate(e.score, -ply); held.check == e.check && e.move == none {
		e.move = held.move
	}
	if e.depth+grace >= held.depth || e.bound == exact {
		*held = e
	}
}
