// Package tourney is a tournament as a chain of entries that its organiser signs, with the players' own records in it.
// Pairings and standings are pure functions of that chain: the package knows no file, network or clock.
package tourney

import (
	"unicode/utf8"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

// The limits of a tournament.
const (
	maxPlayers = 256
	maxRounds  = 256
	MaxTitle   = 48      // characters
	MaxRecord  = 1 << 20 // bytes of one match's record; a longer match needs a ruling
	MaxEntry   = MaxRecord + 1<<10

	maxEntries = 100_000
	// maxAborts is how often a game's match may be aborted before the organiser has to rule.
	maxAborts = 3
)

// An ID is the hash of a tournament's first entry.
type ID engine.Hash

func (id ID) String() string { return engine.Hash(id).String() }

// Short is as much of the id as people need.
func (id ID) Short() string { return id.String()[:8] }

// A Format is a way to pair.
type Format string

// The formats.
const (
	Swiss      Format = "swiss"
	RoundRobin Format = "roundrobin"
)

// A Scoring is a version of the rules for points and tie-breaks. A tournament keeps the one that it was announced with.
type Scoring uint32

const (
	// firstScoring is that of 0.1.0. A player's first bye scores in a round robin too, and a forfeit is a game like any
	// other.
	firstScoring Scoring = iota
	// CurrentScoring gives nothing for a bye in a round robin, and treats the unplayed rounds of a Swiss as FIDE does.
	CurrentScoring
)

// A Charter is what an organiser decides beforehand.
type Charter struct {
	Title      string              `cbor:"1,keyasint,omitempty"`
	Conditions lockstep.Conditions `cbor:"2,keyasint"`
	Format     Format              `cbor:"3,keyasint"`
	Rounds     int                 `cbor:"4,keyasint,omitempty"` // 0 leaves it to the format and the number of players
	// With which it starts by itself; 0 leaves it to the organiser.
	Players int `cbor:"5,keyasint,omitempty"`
	// Wait is how long a game may stand unplayed before whoever is missing loses it.
	Wait      lockstep.Millis `cbor:"6,keyasint"`
	UnixMilli int64           `cbor:"7,keyasint"`
	Scoring   Scoring         `cbor:"8,keyasint,omitempty"`
}

// Check reports why no tournament can be run under the charter.
func (c Charter) Check(catalogue lockstep.Catalogue) error {
	const leastWait, mostWait lockstep.Millis = 1_000, 24 * 60 * 60 * 1_000
	switch {
	case c.Scoring > CurrentScoring:
		return message.Errorf("%w: the tournament has scoring version %d, and this program knows up to %d",
			lockstep.ErrUnsupported, c.Scoring, CurrentScoring)
	case c.Format != Swiss && c.Format != RoundRobin:
		return message.Errorf("the formats are swiss and roundrobin, not %.40q", c.Format)
	case utf8.RuneCountInString(c.Title) > MaxTitle:
		return message.Errorf("a title has at most %d characters", MaxTitle)
	case c.Rounds < 0 || c.Rounds > maxRounds:
		return message.Errorf("a tournament has 1 to %d rounds", maxRounds)
	case c.Players < 0 || c.Players == 1 || c.Players > maxPlayers:
		return message.Errorf("a tournament has 2 to %d players", maxPlayers)
	case c.Wait < leastWait || c.Wait > mostWait:
		return message.Errorf("the wait for a missing player is from a second to 24 hours")
	case c.Conditions.Colour != lockstep.HostIsWhite || c.Conditions.Private:
		return message.Errorf("in a tournament White hosts, and anybody may watch")
	}
	return c.Conditions.Check(catalogue)
}
