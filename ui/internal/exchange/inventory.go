package exchange

import (
	"crypto/sha256"
	"crypto/subtle"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/lockstep/rating"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
)

// A listing is a shared record by all that matters to a rating. Two copies with one listing need not be merged.
type listing struct {
	Match lockstep.MatchID `cbor:"1,keyasint"`
	Gist  lockstep.Gist    `cbor:"2,keyasint"`
}

// Ledgers sum up the listings by the first byte of their ids, so that two homes need list only where they differ.
type ledgers [256]p2p.Ledger

// An inventory is what a home's records add up to for the lobby. It is immutable.
type inventory struct {
	listings map[listing]bool
	ledgers  ledgers
	ledger   p2p.Ledger
	fetched  int
	ratings  rating.Table
	disputes map[lockstep.Key]int
}

func inventoryOf(h *home.Home) *inventory {
	all, _ := h.Library.All() // History reports a folder that cannot be read
	if h.Matches.AnswerClaims(all) {
		all, _ = h.Library.All()
	}
	held := &inventory{listings: map[listing]bool{}, ratings: library.PublicRanking(all), disputes: map[lockstep.Key]int{}}
	for _, s := range all {
		if side := s.SideOf(h.Key()); side != engine.Nobody && s.Result.Standing == lockstep.Disputed {
			held.disputes[s.Players[side.Other()].Key]++
		}
		if s.Details.Fetched {
			held.fetched++
		}
		if s.Bearing.Gist != (lockstep.Gist{}) {
			l := listing{s.ID, s.Bearing.Gist}
			sum, part := sha256.Sum256(canon.Encode(l)), &held.ledgers[s.ID[0]]
			subtle.XORBytes(part[:], part[:], sum[:])
			subtle.XORBytes(held.ledger[:], held.ledger[:], sum[:])
			held.listings[l] = true
		}
	}
	return held
}
