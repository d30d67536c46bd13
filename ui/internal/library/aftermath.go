package library

import (
	"math"
	"slices"
	"strings"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/rating"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
)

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
func (l *Library) Aftermath(v lockstep.View) (a Aftermath) {
	all, _ := l.All() // History reports a folder that cannot be read
	a.Before, a.After, a.Rated = rank(all, ownRecordsToo).Find(v.Terms.Conditions.Game, l.owner.Key()).Change(v.ID)
	a.Overruled = v.Bearing.Overruled
	between := slices.DeleteFunc(all, func(s Summary) bool {
		return s.SideOf(v.Players[engine.White].Key) == engine.Nobody ||
			s.SideOf(v.Players[engine.Black].Key) == engine.Nobody || !s.Result.Scores()
	})
	slices.SortFunc(between, func(a, b Summary) int { return b.Terms.Date().Compare(a.Terms.Date()) })
	later := v.Terms.Date()
	for _, s := range between {
		own, score := s.SideOf(l.owner.Key()), tourney.ScoreOf(s.Result.Outcome)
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

// RatingWords is empty unless the match has counted.
func (a Aftermath) RatingWords() string {
	if !a.Rated || a.Overruled {
		return ""
	}
	return words.Say("Rating %s (%+d)", describe.Rating(a.After), int(math.Round(a.After.Value)-math.Round(a.Before.Value)))
}

// Words is empty if there is nothing to tell.
func (a Aftermath) Words() string {
	var sentences []string
	if a.Overruled {
		sentences = append(sentences, words.Say("The organiser has overruled it, so it is not rated."))
	} else if a.Rated {
		sentences = append(sentences, words.Say("%s.", a.RatingWords()))
	}
	switch {
	case a.Overall != a.Sitting:
		sentences = append(sentences,
			words.Say("Your score: %v–%v, and %v–%v in all.", a.Sitting[0], a.Sitting[1], a.Overall[0], a.Overall[1]))
	case a.Sitting != [2]tourney.Points{}:
		sentences = append(sentences, words.Say("Your score: %v–%v.", a.Sitting[0], a.Sitting[1]))
	}
	return strings.Join(sentences, " ")
}
