package app

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/rating"
	"rookery/lockstep/tourney"
)

// A scope says which records a ranking counts.
type scope uint8

const (
	// publicRecords give the same ranking in every home that holds them.
	publicRecords scope = iota
	// ownRecordsToo adds the private ones that were played here or imported, but none that 0.1.0 fetched from others.
	ownRecordsToo
)

func (in scope) counts(s Summary) bool {
	return s.Bearing.Counts && (!s.Terms.Conditions.Private || in == ownRecordsToo && !s.Details.Fetched)
}

func rank(all []Summary, in scope) rating.Table {
	var results []rating.Result
	for _, s := range all {
		if in.counts(s) {
			results = append(results, rating.Result{Match: s.ID, Date: s.Terms.Date(), Game: s.Terms.Conditions.Game, Players: s.Players, Winner: s.Result.Outcome.Winner})
		}
	}
	return rating.Rank(results)
}

// Ratings are the rankings that a home's records give.
type Ratings struct {
	Public, Own rating.Table   // without the home's private matches, and with them
	Private     map[string]int // how many private matches count in Own, by game
	Damage      []error        // of the matches that could not be read
}

// Ratings reads the whole home.
func (l *Library) Ratings() (Ratings, error) {
	all, err := l.All()
	r := Ratings{Public: rank(all, publicRecords), Own: rank(all, ownRecordsToo), Private: map[string]int{}}
	for _, s := range all {
		if s.Problem != nil {
			r.Damage = append(r.Damage, s.Problem)
		}
		if ownRecordsToo.counts(s) && !publicRecords.counts(s) {
			r.Private[s.Terms.Conditions.Game]++
		}
	}
	return r, err
}

// PrivateWords says how a game's own ranking differs from the public one. It is empty if it does not.
func (r Ratings) PrivateWords(game string) string {
	if r.Private[game] == 0 {
		return ""
	}
	return fmt.Sprintf("This counts %s, which others do not see.", Counted(r.Private[game], "private game"))
}

// RatingWords rounds a rating, and puts a question mark after a provisional one.
func RatingWords(r rating.Rating) string {
	if r.Provisional() {
		return fmt.Sprintf("%.0f?", r.Value)
	}
	return fmt.Sprintf("%.0f", r.Value)
}

// sittingGap is the longest pause between two matches of one sitting.
const sittingGap = 6 * time.Hour

// An Aftermath is what a finished online match has done to the player's rating, and to the score against the opponent.
type Aftermath struct {
	Rated, Overruled bool
	Before, After    rating.Rating
	// The scores have the player's own points first.
	Sitting, Overall [2]tourney.Points
}

// Aftermath reads the whole home, so it may take a moment.
func (h *Home) Aftermath(v lockstep.View) (a Aftermath) {
	all, _ := h.All() // History reports a folder that cannot be read
	a.Before, a.After, a.Rated = rank(all, ownRecordsToo).Find(v.Terms.Conditions.Game, h.Key()).Change(v.ID)
	a.Overruled = v.Bearing.Overruled
	between := slices.DeleteFunc(all, func(s Summary) bool {
		return s.SideOf(v.Players[engine.White].Key) == engine.Nobody || s.SideOf(v.Players[engine.Black].Key) == engine.Nobody || !s.Result.Scores()
	})
	slices.SortFunc(between, func(a, b Summary) int { return b.Terms.Date().Compare(a.Terms.Date()) })
	later := v.Terms.Date()
	for _, s := range between {
		own, score := s.SideOf(h.Key()), tourney.ScoreOf(s.Result.Outcome)
		sitting := later.Sub(s.Terms.Date()) < sittingGap
		for i, side := range []engine.Side{own, own.Other()} {
			a.Overall[i] += score.For(side)
			if sitting {
				a.Sitting[i], later = a.Sitting[i]+score.For(side), s.Terms.Date()
			}
		}
	}
	return a
}

// Words is empty if there is nothing to tell.
func (a Aftermath) Words() string {
	var words []string
	if a.Overruled {
		words = append(words, "The organiser has overruled it, so it is not rated.")
	} else if a.Rated {
		words = append(words, fmt.Sprintf("Rating %s (%+d).", RatingWords(a.After), int(math.Round(a.After.Value)-math.Round(a.Before.Value))))
	}
	switch {
	case a.Overall != a.Sitting:
		words = append(words, fmt.Sprintf("Your score: %v–%v, and %v–%v in all.", a.Sitting[0], a.Sitting[1], a.Overall[0], a.Overall[1]))
	case a.Sitting != [2]tourney.Points{}:
		words = append(words, fmt.Sprintf("Your score: %v–%v.", a.Sitting[0], a.Sitting[1]))
	}
	return strings.Join(words, " ")
}
