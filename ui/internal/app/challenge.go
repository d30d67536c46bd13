package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
)

const (
	maxChallenges = 8
	// seatPatience is how long a peer who has accepted has to take the seat.
	seatPatience = 30 * time.Second
)

// A Challenge is one that waits for this player's answer.
type Challenge struct {
	p2p.Challenge
	answer chan bool
}

// Answer tells the challenger. A player who accepts then joins with the challenge's invite.
func (c *Challenge) Answer(accept bool) {
	select {
	case c.answer <- accept:
	default:
	}
}

// Challenges lists those that wait, the oldest first.
func (n *Network) Challenges() []*Challenge {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.challenges)
}

// DeclineChallenges turns down those that wait, and all that come.
func (n *Network) DeclineChallenges() {
	n.locked(func() {
		n.takesChallenges = false
		for _, c := range n.challenges {
			c.Answer(false)
		}
	})
}

// Challenge offers a match to one peer, and gives it once the peer is seated.
func (n *Network) Challenge(ctx context.Context, to lockstep.Key, conditions lockstep.Conditions, player Player) (lockstep.MatchID, error) {
	offer, err := n.offer(&Offer{only: &to, player: player}, newSeek(conditions))
	if err != nil {
		return lockstep.MatchID{}, err
	}
	ctx, withdraw := context.WithCancelCause(ctx)
	defer withdraw(nil)
	if err := n.node.Challenge(ctx, to, n.home.lastAddrs(to), n.name(), offer.seek); err != nil {
		withdraw(err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, seatPatience, errors.New("the opponent accepted, but never took the seat"))
	defer cancel()
	return offer.Wait(ctx)
}

// Challenged holds a challenge for the player. One from each peer waits at a time, and none that cannot be played.
func (h handler) Challenged(ctx context.Context, incoming p2p.Challenge) bool {
	c, held := &Challenge{incoming, make(chan bool, 1)}, false
	if Playable(c.Conditions) != nil || h.home.Settings().Blocks(c.Invite.Host) {
		return false
	}
	h.locked(func() {
		repeated := slices.ContainsFunc(h.challenges, func(other *Challenge) bool { return other.Invite.Host == c.Invite.Host })
		if held = h.takesChallenges && !repeated && len(h.challenges) < maxChallenges; held {
			h.challenges = append(h.challenges, c)
		}
	})
	if !held {
		return false
	}
	h.changed.Fire()
	defer h.changed.Fire()
	defer h.locked(func() {
		h.challenges = slices.DeleteFunc(h.challenges, func(other *Challenge) bool { return other == c })
	})
	select {
	case accepted := <-c.answer:
		return accepted
	case <-ctx.Done():
		return false
	}
}
