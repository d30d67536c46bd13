package simulator

import (
	"crypto/ed25519"

	"rookery/engine/games"
	"rookery/lockstep"
)

// A witness is the third peer: a neighbour that exchanges records with both homes, and the organiser of their tournament.
type witness struct {
	identity ed25519.PrivateKey
	record   *lockstep.Record // nil until a home has shared the match
}

func shared(items []lockstep.Item) *lockstep.Record {
	return must(lockstep.Verify(games.Lookup, lockstep.Share(items)))
}

func (x *witness) view() (v lockstep.View) {
	if x.record != nil {
		v = x.record.View()
	}
	return v
}

func (x *witness) take(record *lockstep.Record) {
	if x.record == nil {
		x.record = record
	}
	x.record.Merge(record)
}

// exchange does what two neighbours do: each fetches the other's copy if that is listed, and listed otherwise than its own.
func (h *home) exchange() {
	if !h.online() {
		return
	}
	if theirs := h.witness.view().Bearing.Gist; theirs != (lockstep.Gist{}) && theirs != h.view.Bearing.Gist {
		h.tell("%s fetches the third peer's copy", h.name)
		h.count(exchanged)
		h.step(func() { _ = h.driver.Merge(shared(h.witness.record.Items())) }) // with a full disk it is fetched again
	}
	if own := h.view.Bearing.Gist; own != (lockstep.Gist{}) && own != h.witness.view().Bearing.Gist {
		h.tell("the third peer fetches the %s's copy", h.name)
		h.witness.take(shared(h.saved))
	}
}

// spread gives a claim the time to reach the accused by the third peer, and its answer the time to come back.
func (w *world) spread() {
	for range 3 {
		for _, h := range w.homes {
			h.exchange()
		}
	}
}

func (w *world) checkWitness(home lockstep.View) {
	switch theirs := w.witness.view(); {
	case theirs.Bearing != home.Bearing:
		violated("the homes' record bears %+v, but the third peer's %+v", home.Bearing, theirs.Bearing)
	case theirs.Bearing.Counts && theirs.Result.Outcome != home.Result.Outcome:
		violated("the homes count %+v, but the third peer %+v", home.Result, theirs.Result)
	}
}
