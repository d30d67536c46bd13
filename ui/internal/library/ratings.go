package library

import (
	"rookery/lockstep/rating"
	"rookery/ui/internal/words"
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
			results = append(results, rating.Result{
				Match: s.ID, Date: s.Terms.Date(), Game: s.Terms.Conditions.Game,
				Players: s.Players, Winner: s.Result.Outcome.Winner,
			})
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
	return words.Count(r.Private[game],
		"This counts %d private game, which others do not see.", "This counts %d private games, which others do not see.")
}

// PublicRanking is the same in every home that holds the same public records.
func PublicRanking(all []Summary) rating.Table { return rank(all, publicRecords) }
