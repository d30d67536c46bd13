package lockstep

import "rookery/engine"

// A Bearing is what a record means to others than its players.
type Bearing struct {
	_ struct{} `cbor:",toarray"`
	// Counts says that the result counts for a rating.
	Counts bool
	// Overruled says that it does not count, because of a tournament's organiser.
	Overruled bool
	// Gist is zero unless the record should reach every home: it is public, and it counts or may correct a copy that does.
	Gist Gist
	// Accused marks the sides that have a claim to answer.
	Accused [2]bool
}

// A Gist sums up all that can change how a record counts. Two copies with one gist need not be merged.
type Gist [8]byte

func (r *Record) bearing(result Result) (b Bearing) {
	for _, c := range r.open(result) {
		b.Accused[r.sides[c.claimant.Other()]] = true
	}
	if !r.terms.Conditions.Rated {
		return b
	}
	b.Overruled = result.Scores() && r.ruling.Overrules[result.Outcome.Winner]
	b.Counts = result.Scores() && !b.Overruled
	if !r.terms.Conditions.Private && (result.Scores() || r.decisive != engine.Hash{}) {
		sum := digest("gist", r.decisive[:], []byte(result.Standing), []byte{byte(result.Outcome.Winner)})
		b.Gist = Gist(sum[:])
	}
	return b
}
