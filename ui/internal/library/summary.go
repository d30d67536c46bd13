package library

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"math"
	"slices"

	"rookery/ui/internal/person"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/ui/internal/describe"
)

// A Summary is a stored match as a list shows it.
type Summary struct {
	ID      lockstep.MatchID
	Problem error // why the match cannot be read; then nothing else is set
	Terms   lockstep.Terms
	Players [2]lockstep.Player // by side
	Result  lockstep.Result
	Bearing lockstep.Bearing
	Plies   int
	Details archive.Details
	Glance  lockstep.Glance // only in the player's own match by post
}

// SideOf is Nobody for a player who is not in the match.
func (s Summary) SideOf(key lockstep.Key) engine.Side {
	for side := range engine.Nobody {
		if s.Players[side].Key == key {
			return side
		}
	}
	return engine.Nobody
}

// Opponent is the player in the other seat than a key's.
func (s Summary) Opponent(key lockstep.Key) person.Known { return person.Of(s.Terms.Opponent(key)) }

// OnlyForRatings reports a match of other players than a key's, which was fetched and not asked for.
func (s Summary) OnlyForRatings(key lockstep.Key) bool {
	return s.Details.Fetched && s.SideOf(key) == engine.Nobody
}

// Local reports whether both seats are in this home.
func (s Summary) Local() bool { return s.Details.SecondKey != nil }

// ByPost reports a slow or untimed match that is played here against another device.
func (s Summary) ByPost() bool { return s.Terms.ByPost() && !s.Local() && !s.Details.Imported }

// ByUrgency puts first the matches that wait for the player, then those with the least time left, and then the latest.
func ByUrgency(a, b Summary) int {
	rank := func(s Summary) []int64 {
		waits := int64(1)
		if s.Glance.Turn {
			waits = 0
		}
		return []int64{waits, cmp.Or(s.Glance.DueMilli, math.MaxInt64), -s.Terms.UnixMilli}
	}
	return cmp.Or(slices.Compare(rank(a), rank(b)), bytes.Compare(a.ID[:], b.ID[:]))
}

// Summarise describes a match that can be read.
func Summarise(view lockstep.View, details archive.Details) Summary {
	s := Summary{
		ID: view.ID, Terms: view.Terms, Players: view.Players, Result: view.Result, Bearing: view.Bearing, Details: details,
	}
	if s.ByPost() && view.Here != [2]bool{} {
		s.Glance = view.Glance()
	}
	for _, lane := range view.Lanes {
		s.Plies += len(lane.Ply.Line()) - 1
	}
	return s
}

// IsDamage tells a file whose bytes are wrong from one that cannot be opened, or that a later version wrote.
func IsDamage(err error) bool {
	return err != nil && !errors.As(err, new(*fs.PathError)) && !errors.Is(err, lockstep.ErrUnsupported)
}

// Damaged reports that the match's file is spoilt, so that mending it or a copy of its record could bring it back.
func (s Summary) Damaged() bool { return IsDamage(s.Problem) }

// MayBeUnderWay reports that nothing in a damaged match's remains says that it had been closed for good.
func (s Summary) MayBeUnderWay() bool { return !s.Details.PutAside && !s.Details.Settled }

// Title names the players, White first.
func (s Summary) Title(names person.Namer) string {
	return describe.Versus(describe.Player(names, s.Players[engine.White], s.Local()),
		describe.Player(names, s.Players[engine.Black], s.Local()))
}
