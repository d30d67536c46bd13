package tournament

import (
	"bytes"

	"rookery/ui/internal/wait"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/library"
)

// keepRecords stores the other players' games apart from the visits, which on a phone would fall behind in a large arena.
func (t *Tournament) keepRecords() {
	var stored *tourney.Tournament
	catchUp := func() {
		if now := t.State(); now != stored {
			t.service.storeNews(stored, now, false)
			stored = now
		}
	}
	wait.Follow(t.ctx, t.Changed, catchUp)
	catchUp()
}

// storeNews carries into the home's matches what a chain has gained. So a claim that was handed in behind this player's back
// is answered, and a ruling travels with its match to the homes that never attended. Whatever cannot be stored now comes
// again by the exchange of records.
func (s *Service) storeNews(before, now *tourney.Tournament, ownOnly bool) {
	if before == nil {
		before = &tourney.Tournament{}
	}
	h, grown := s.network.Home, false
	for _, round := range now.Played {
		for _, g := range round.Games {
			old, _ := before.Game(g.Board)
			if g.Record == nil || bytes.Equal(old.Record, g.Record) ||
				(ownOnly || !now.Conditions.Rated) && g.SideAt(h.Key()) == engine.Nobody {
				continue
			}
			if record, err := lockstep.Verify(games.Lookup, g.Record); err == nil {
				added, _ := h.Library.Adopt(record, true)
				grown = grown || added
			}
		}
	}
	if !ownOnly && now.Conditions.Rated && len(now.Notices) > len(before.Notices) {
		grown = addRulings(h.Library, now.Notices[len(before.Notices):]) || grown
	}
	if grown {
		s.records.Recount()
	}
}

func addRulings(l *library.Library, rulings []lockstep.SignedRuling) (grown bool) {
	all, _ := l.All() // History reports a folder that cannot be read
	for _, signed := range rulings {
		_, ruling, unreadable := signed.Read()
		for _, s := range all {
			if unreadable != nil || s.Terms.Pairing == nil || !bytes.Equal(s.Terms.Pairing, ruling.Pairing) {
				continue
			}
			record, _, err := l.Record(s.ID)
			if err != nil {
				continue
			}
			if added, _ := record.AddRuling(signed); added {
				added, _ = l.Adopt(record, true)
				grown = grown || added
			}
		}
	}
	return grown
}
