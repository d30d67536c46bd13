package app

import (
	"crypto/sha256"
	"crypto/subtle"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/lockstep/rating"
	"rookery/p2p"
)

// A listing is a shared record by all that matters to a rating. Two copies with one listing need not be merged.
type listing struct {
	Match lockstep.MatchID `cbor:"1,keyasint"`
	Gist  lockstep.Gist    `cbor:"2,keyasint"`
}

// Ledgers sum up the listings by the first byte of their ids, so that two homes need list only where they differ.
type ledgers [256]p2p.Ledger

// A shelf is what a home's records add up to for the lobby. It is immutable.
type shelf struct {
	listings map[listing]bool
	ledgers  ledgers
	ledger   p2p.Ledger
	fetched  int
	ratings  rating.Table
	disputes map[lockstep.Key]int
}

func (h *Home) shelf() *shelf {
	all, _ := h.All() // History reports a folder that cannot be read
	if h.answerClaims(all) {
		all, _ = h.All()
	}
	sh := &shelf{listings: map[listing]bool{}, ratings: rank(all, publicRecords), disputes: map[lockstep.Key]int{}}
	for _, s := range all {
		if side := s.SideOf(h.Key()); side != engine.Nobody && s.Result.Standing == lockstep.Disputed {
			sh.disputes[s.Players[side.Other()].Key]++
		}
		if s.Details.Fetched {
			sh.fetched++
		}
		if s.Bearing.Gist != (lockstep.Gist{}) {
			l := listing{s.ID, s.Bearing.Gist}
			sum, part := sha256.Sum256(canon.Encode(l)), &sh.ledgers[s.ID[0]]
			subtle.XORBytes(part[:], part[:], sum[:])
			subtle.XORBytes(sh.ledger[:], sh.ledger[:], sum[:])
			sh.listings[l] = true
		}
	}
	return sh
}

// Ratings is the public leaderboard as it last was. It is empty until another player has been seen.
func (n *Network) Ratings() rating.Table { return n.sharing.current().ratings }

// Disputes counts the matches between a player and this one in which a claim was contested.
func (n *Network) Disputes(key lockstep.Key) int { return n.sharing.current().disputes[key] }
