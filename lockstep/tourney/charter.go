// Package tourney is a tournament as a chain of entries that its organiser signs, with the players' own records in it.
// Pairings and standings are pure functions of that chain: the package knows no file, network or clock.
package tourney

import (
	"slices"
	"unicode/utf8"

	"rookery/lockstep/canon"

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
	maxMinutes = 24 * 60
	// maxCharter is what a presence in the lobby has room for, in bytes.
	maxCharter = 1_600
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
	Swiss            Format = "swiss"
	RoundRobin       Format = "roundrobin"
	DoubleRoundRobin Format = "doubleroundrobin"
	Knockout         Format = "knockout"
	Arena            Format = "arena"
)

// Formats lists them all.
func Formats() []Format { return []Format{Swiss, Arena, Knockout, RoundRobin, DoubleRoundRobin} }

// AllPlayAll is true of both round robins.
func (f Format) AllPlayAll() bool { return f == RoundRobin || f == DoubleRoundRobin }

// SetsRounds reports that an organiser may choose how many there are.
func (f Format) SetsRounds() bool { return f == Swiss || f.AllPlayAll() }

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
	Minutes   int             `cbor:"9,keyasint,omitempty"` // of an arena
	// Later are the games that follow the first, in turn: one to a round, or each for its share of an arena.
	Later []lockstep.Conditions `cbor:"10,keyasint,omitempty"`
}

// Games lists the first and the later ones.
func (c Charter) Games() []lockstep.Conditions {
	return slices.Insert(slices.Clone(c.Later), 0, c.Conditions)
}

// Check reports why no tournament can be run under the charter.
func (c Charter) Check(catalogue lockstep.Catalogue) error {
	const leastWait, mostWait lockstep.Millis = 1_000, 24 * 60 * 60 * 1_000
	switch {
	case c.Scoring > CurrentScoring:
		return message.Errorf("%w: the tournament has scoring version %d, and this program knows up to %d",
			lockstep.ErrUnsupported, c.Scoring, CurrentScoring)
	case !slices.Contains(Formats(), c.Format):
		return message.Errorf("the formats are swiss, arena, knockout, roundrobin and doubleroundrobin, not %.40q", c.Format)
	case c.Format == Arena && (c.Minutes < 1 || c.Minutes > maxMinutes):
		return message.Errorf("an arena lasts 1 to %d minutes", maxMinutes)
	case c.Format != Arena && c.Minutes != 0:
		return message.Errorf("only an arena lasts so many minutes")
	case c.Rounds != 0 && !c.Format.SetsRounds():
		return message.Errorf("only a Swiss or a round robin can be given its number of rounds")
	case utf8.RuneCountInString(c.Title) > MaxTitle:
		return message.Errorf("a title has at most %d characters", MaxTitle)
	case c.Rounds < 0 || c.Rounds > maxRounds:
		return message.Errorf("a tournament has 1 to %d rounds", maxRounds)
	case c.Players < 0 || c.Players == 1 || c.Players > maxPlayers:
		return message.Errorf("a tournament has 2 to %d players", maxPlayers)
	case c.Wait < leastWait || c.Wait > mostWait:
		return message.Errorf("the wait for a missing player is from a second to 24 hours")
	case len(c.Later) > 0 && len(canon.Encode(c)) > maxCharter:
		return message.Errorf("the list of games is too long")
	}
	for _, game := range c.Games() {
		switch {
		case game.Colour != lockstep.HostIsWhite || game.Private:
			return message.Errorf("in a tournament White hosts, and anybody may watch")
		case game.Rated != c.Conditions.Rated:
			return message.Errorf("a tournament's games are all rated, or none is")
		}
		if err := game.Check(catalogue); err != nil {
			return err
		}
	}
	return nil
}
