package online

import (
	"context"
	"slices"
	"sync"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/table"
	"rookery/ui/internal/wait"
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

// Challenges are those that this player sends and gets. All are declined until a front end that shows them says so.
type Challenges struct {
	self
	host    *Host
	changed *wait.Signal

	mu      sync.Mutex
	wanted  bool
	waiting []*Challenge
}

// Waiting lists them, the oldest first.
func (cs *Challenges) Waiting() []*Challenge {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	return slices.Clone(cs.waiting)
}

// Decline turns down those that wait, and all that come.
func (cs *Challenges) Decline() {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.wanted = false
	for _, c := range cs.waiting {
		c.Answer(false)
	}
}

// Want has those that come wait for an answer.
func (cs *Challenges) Want() {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.wanted = true
}

// Send offers a match to one peer, and gives it once the peer is seated.
func (cs *Challenges) Send(
	ctx context.Context, to lockstep.Key, conditions lockstep.Conditions, player table.Player,
) (lockstep.MatchID, error) {
	offer, err := cs.host.Reserve(to, NewSeek(conditions), Occasion{}, player)
	if err != nil {
		return lockstep.MatchID{}, err
	}
	ctx, withdraw := context.WithCancelCause(ctx)
	defer withdraw(nil)
	past, _ := cs.Home.Library.FindOpponent(to.String()) // a stranger is found in the lobby
	if err := cs.Node.Challenge(ctx, to, past.Last.Details.Opponent, cs.Name(), offer.Seek); err != nil {
		withdraw(err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, seatPatience,
		message.Errorf("the opponent accepted, but never took the seat"))
	defer cancel()
	return offer.Wait(ctx)
}

// hold keeps a challenge for the player. One from each peer waits at a time, and none that cannot be played.
func (cs *Challenges) hold(ctx context.Context, incoming p2p.Challenge) (accepted bool) {
	c := &Challenge{incoming, make(chan bool, 1)}
	if Playable(c.Conditions) != nil || cs.Home.Settings.Get().Blocks(c.Invite.Host) || !cs.add(c) {
		return false
	}
	defer cs.remove(c)
	select {
	case accepted = <-c.answer:
	case <-ctx.Done():
	}
	return accepted
}

func (cs *Challenges) add(c *Challenge) bool {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	repeated := slices.ContainsFunc(cs.waiting, func(other *Challenge) bool { return other.Invite.Host == c.Invite.Host })
	if !cs.wanted || repeated || len(cs.waiting) >= maxChallenges {
		return false
	}
	cs.waiting = append(cs.waiting, c)
	cs.changed.Fire()
	return true
}

func (cs *Challenges) remove(c *Challenge) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.waiting = slices.DeleteFunc(cs.waiting, func(other *Challenge) bool { return other == c })
	cs.changed.Fire()
}
