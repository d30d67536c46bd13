// Package people is whom the window knows: it says how a player is to be named, and with what rating.
// It knows no screen.
package people

import (
	"rookery/lockstep"
	"rookery/lockstep/rating"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/window/internal/thread"
)

// A Book holds the past opponents and the ratings, as of its last Reload.
type Book struct {
	Home    *home.Home
	Thread  *thread.Thread
	Present func() []person.Known // this player, and those in the lobby
	Changed func()

	met     person.Namer
	ratings rating.Table
}

// Reload reads the home in the background.
func (b *Book) Reload() {
	b.Thread.Background(func() func() {
		// History reports a folder that cannot be read.
		opponents, _ := b.Home.Library.Opponents()
		ratings, _ := b.Home.Library.Ratings()
		var known []person.Known
		for _, p := range opponents {
			known = append(known, person.Of(p.Player))
		}
		met := person.Namer{}.With(known...)
		return func() {
			b.met, b.ratings = met, ratings.Own
			b.Changed()
		}
	})
}

// Among names players who are shown together.
func (b *Book) Among(shown ...person.Known) person.Namer {
	return b.met.Calling(b.Home.Settings.Get().Friends).With(b.Present()...).With(shown...)
}

// AmongField names a tournament's players.
func (b *Book) AmongField(t *tourney.Tournament) person.Namer { return b.Among(person.Field(t)...) }

// Rating is a player's in a match: as it was then if the match has counted, or as it is now if it is under way.
func (b *Book) Rating(v lockstep.View, player lockstep.Key) (_ rating.Rating, known bool) {
	row := b.ratings.Find(v.Terms.Conditions.Game, player)
	before, _, counted := row.Change(v.ID)
	return before, counted || !v.Result.Over() && (len(row.History) > 0 || v.Terms.Conditions.Rated)
}
