package lockstep

import (
	"cmp"
	"slices"

	"rookery/engine"
	"rookery/lockstep/canon"
)

// A Glance is what a list shows of a player's match by post, and what says that it has a letter to send.
type Glance struct {
	_    struct{} `cbor:",toarray"`
	Post Post
	// Turn says that the match waits for the player: to act, or to answer an offer.
	Turn bool
	// DueMilli is when the first of the days that the match waits on run out, in Unix milliseconds; 0 if none have begun.
	DueMilli int64
}

// Glance sums up a view for the player whose home it is.
func (v View) Glance() Glance {
	g, own := Glance{Post: v.Post}, engine.Side(count(v.Here[engine.Black]))
	g.Turn = len(v.Waiting(own)) > 0 || slices.ContainsFunc(v.Lanes, func(l LaneView) bool {
		return slices.ContainsFunc(l.Offers, func(o Offer) bool { return o.By != own })
	})
	for _, l := range v.Lanes {
		if !l.Due.IsZero() && l.CanAct[own] == (len(v.Waiting(own)) > 0) {
			g.DueMilli = min(l.Due.UnixMilli(), cmp.Or(g.DueMilli, l.Due.UnixMilli()))
		}
	}
	return g
}

// Glance needs no identity, and signs nothing. It is given the items that the record was replayed from.
func (r *Record) Glance(stored []Item, player Key) Glance {
	var private []item
	for _, data := range stored {
		if it, err := canon.Decode[item](data); err == nil && it.Message == nil {
			private = append(private, it)
		}
	}
	m, now := &Match{result: r.Result()}, Instant{Wall: r.terms.Date()}
	m.identities[r.terms.SeatOf(player)] = []byte{}
	m.load(r, private, now)
	return m.View(now).Glance()
}
