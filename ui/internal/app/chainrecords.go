package app

import (
	"bytes"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// storeNews carries into the home's matches what a chain has gained. So a claim that was handed in behind this player's back
// is answered, and a ruling travels with its match to the homes that never attended. Whatever cannot be stored now comes
// again by the exchange of records.
func (t *Tournament) storeNews(before, now *tourney.Tournament) {
	if before == nil {
		before = &tourney.Tournament{}
	}
	home, grown := t.network.home, false
	for _, round := range now.Played {
		for _, g := range round.Games {
			old, _ := before.Game(g.Board)
			if g.Record == nil || bytes.Equal(old.Record, g.Record) || !now.Conditions.Rated && g.SideOf(home.Key()) == engine.Nobody {
				continue
			}
			if record, err := lockstep.Verify(games.Lookup, g.Record); err == nil {
				added, _ := home.adopt(record, true)
				grown = grown || added
			}
		}
	}
	if now.Conditions.Rated && len(now.Notices) > len(before.Notices) {
		grown = home.addRulings(now.Notices[len(before.Notices):]) || grown
	}
	if grown {
		t.network.sharing.change(func() { t.network.sharing.stale = true })
	}
}

func (h *Home) addRulings(rulings []lockstep.SignedRuling) (grown bool) {
	all, _ := h.All() // History reports a folder that cannot be read
	for _, signed := range rulings {
		_, ruling, unreadable := signed.Read()
		for _, s := range all {
			if unreadable != nil || s.Terms.Pairing == nil || !bytes.Equal(s.Terms.Pairing, ruling.Pairing) {
				continue
			}
			record, _, err := h.Record(s.ID)
			if err != nil {
				continue
			}
			if added, _ := record.AddRuling(signed); added {
				added, _ = h.adopt(record, true)
				grown = grown || added
			}
		}
	}
	return grown
}
