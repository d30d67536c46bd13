package search

import (
	"cmp"
	"math/bits"
	"sync/atomic"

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
type entry struct {
	score Score
	code  Code
	depth int8
	bound bound
}

// cutsOff reports that the entry alone gives a search's result.
func (e entry) cutsOff(depth int, alpha, beta Score) bool {
	return e.bound != 0 && int(e.depth) >= depth && (e.bound == exact || e.bound == boundOf(e.score, alpha, beta))
}

// A word is an entry with its age and a part of its key. Being one word, it is never seen half written by another thread.
type word uint64

// The fields of a word begin at these bits, and the age at the lowest.
const boundBit, depthBit, scoreBit, codeBit, checkBit = 3, 5, 12, 28, 44

// ages is after how many questions an entry seems new again.
const ages = 1 << boundBit

// In a word, a forced ending counts down from packedWon, and no other score passes packedLead.
const packedWon, packedLead Score = 1<<15 - 1, 32_000

func pack(key Key, e entry, age uint8) word {
	score := min(max(e.score, -packedLead), packedLead)
	if plies, forced := e.score.Forced(); forced {
		score = score / packedLead * (packedWon - Score(plies))
	}
	return word(key)<<checkBit | word(e.code)<<codeBit | word(uint16(score))<<scoreBit |
		word(e.depth)<<depthBit | word(e.bound)<<boundBit | word(age%ages)
}

func (w word) holds(key Key) bool { return (w^word(key)<<checkBit)>>checkBit == 0 }
func (w word) depth() int8        { return int8(w >> depthBit & 127) }

func (w word) entry() entry {
	e := entry{score: Score(int16(w >> scoreBit)), code: Code(w >> codeBit), depth: w.depth(), bound: bound(w>>boundBit) & exact}
	if e.score > packedLead {
		e.score += engine.Won - packedWon
	} else if e.score < -packedLead {
		e.score -= engine.Won - packedWon
	}
	return e
}

// A bucket holds the positions that share a place, in half a cache line.
type bucket [4]atomic.Uint64

const bucketsPerMegabyte = 1 << 15

// A table is the transposition table, as one thread uses it. Its copies share the buckets.
type table struct {
	buckets []bucket
	age     uint8
}

func (t *table) bucket(key Key) *bucket {
	place, _ := bits.Mul64(uint64(key), uint64(len(t.buckets)))
	return &t.buckets[place]
}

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

func (t *table) find(key Key, ply int) (e entry) {
	b := t.bucket(key)
	for i := range b {
		if held := word(b[i].Load()); held.holds(key) {
			e = held.entry()
			e.score = adjustMate(e.score, ply)
			break
		}
	}
	return e
}

// store replaces the position's own entry unless that is much deeper, or else the shallowest and oldest in its bucket.
func (t *table) store(key Key, ply int, e entry) {
	const grace, pliesPerAge = 3, 4
	b, weakest, least := t.bucket(key), 0, 1<<10
	for i := range b {
		held := word(b[i].Load())
		staleness := int((t.age - uint8(held)) % ages)
		if held.holds(key) {
			if e.depth+grace < held.depth() && e.bound != exact && staleness == 0 {
				return
			}
			weakest, e.code = i, cmp.Or(e.code, held.entry().code)
			break
		}
		if worth := int(held.depth()) - pliesPerAge*staleness; held == 0 {
			weakest = i
			break
		} else if worth < least {
			weakest, least = i, worth
		}
	}
	e.score = adjustMate(e.score, -ply)
	b[weakest].Store(uint64(pack(key, e, t.age)))
}
