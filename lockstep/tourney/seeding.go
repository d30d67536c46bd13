package tourney

import (
	"cmp"
	"slices"

	"rookery/engine/message"
	"rookery/lockstep"
)

// A Rating seeds a player. One who has none stands where a newcomer's rating would.
type Rating uint16

const unrated Rating = 1500

// MaxRating fills the four columns that FIDE's reports have.
const MaxRating Rating = 9999

// A Seeding gives a player a rating.
type Seeding struct {
	_      struct{} `cbor:",toarray"`
	Player lockstep.Key
	Rating Rating
	ByHand bool
}

// TakesRating reports that the player's rating still follows the leaderboard.
func (p Player) TakesRating() bool { return p.HasDevice() && !p.ratedByHand && !p.drawn }

func (t *Tournament) rate(seedings []Seeding) error {
	t.Field = slices.Clone(t.Field)
	for _, s := range seedings {
		i := t.index(s.Player)
		switch {
		case i < 0:
			return errNotIn
		case s.Rating > MaxRating:
			return message.Errorf("a rating is at most %d", MaxRating)
		}
		t.Field[i].Rating, t.Field[i].ratedByHand = s.Rating, s.ByHand
	}
	return nil
}

// bySeed sorts places in the field by rating, and then by the order of entry.
func (t *Tournament) bySeed(players []int) []int {
	return slices.SortedFunc(slices.Values(players), func(a, b int) int {
		return cmp.Or(cmp.Compare(cmp.Or(t.Field[b].Rating, unrated), cmp.Or(t.Field[a].Rating, unrated)), a-b)
	})
}

// Seeds lists the whole field, the highest first.
func (t *Tournament) Seeds() (seeds []Player) {
	places := make([]int, len(t.Field))
	for i := range places {
		places[i] = i
	}
	for _, i := range t.bySeed(places) {
		seeds = append(seeds, t.Field[i])
	}
	return seeds
}
