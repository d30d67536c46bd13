package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
)

// A recovery asks for the record of a match that the caller has played.
type recovery struct {
	Match lockstep.MatchID `cbor:"1,keyasint"`
}

func (n *Network) serveRecovery(c *p2p.Call) {
	request, err := p2p.Receive[recovery](c, 64)
	if err != nil {
		return
	}
	// The summary comes from the index, so a stranger cannot make this home replay anything.
	if s, err := n.home.summary(request.Match); err != nil || s.Local() || s.SideOf(c.Peer) == engine.Nobody {
		c.Refuse(p2p.ErrNoRecord)
		return
	}
	if record, _, err := n.home.Record(request.Match); err == nil && p2p.Send(c, record.Export()) == nil {
		c.AwaitEnd()
	}
}

// askFor rebuilds a damaged match from one peer's copy.
func (n *Network) askFor(ctx context.Context, id lockstep.MatchID, peer lockstep.Key, addrs []string) error {
	c, err := n.node.Call(ctx, peer, addrs, recoverService)
	if err != nil {
		return err
	}
	defer c.Close()
	if err := p2p.Send(c, recovery{id}); err != nil {
		return err
	}
	exported, err := p2p.Receive[[]byte](c, lockstep.MaxRecord+8)
	if err != nil {
		return err
	}
	record, err := lockstep.Verify(games.Lookup, exported)
	if err != nil || record.View().ID != id {
		c.Offend()
		return errNotAsListed
	}
	return n.home.rebuild(record)
}

// recoverFrom asks a peer who has just arrived for the matches that cannot be mended here.
func (n *Network) recoverFrom(peer lockstep.Key, unsettled []Summary) {
	for _, s := range unsettled {
		if s.Damaged() && !n.home.Mend(s.ID) {
			_ = n.askFor(n.ctx, s.ID, peer, nil) // it was somebody else's match, most likely
		}
	}
}

// Recover waits until a damaged match is sound again. Whoever arrives in the lobby is asked for it, as is an opponent who
// dials for it. Besides, this dials the opponent, if the remains say who that is and where, and otherwise the latest ones.
func (n *Network) Recover(ctx context.Context, id lockstep.MatchID) (lockstep.MatchID, error) {
	const latest, patience = 8, time.Minute
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("its opponent was not reached; it comes back when you next meet"))
	defer cancel()
	var suspects []PastOpponent
	if s := n.home.Remains(id); s.Terms.UnixMilli != 0 {
		suspects = []PastOpponent{{s.Terms.Players[seatOf(s.Terms, n.home.Key()).Other()], s}}
	} else {
		suspects, _ = n.home.Opponents() // then the lobby is all that there is
	}
	for _, p := range suspects[:min(len(suspects), latest)] {
		n.spawn(func() {
			for ctx.Err() == nil && n.ctx.Err() == nil && !errors.Is(n.askFor(ctx, id, p.Key, p.Last.Details.Opponent), p2p.ErrRefused) {
				pause(ctx, time.Second)
			}
		})
	}
	for changed := n.Changed(); !n.home.Mend(id); changed = n.Changed() {
		waitFor(ctx, changed)
		if ctx.Err() != nil {
			return id, fmt.Errorf("match %s is damaged: %w", id.Short(), context.Cause(ctx))
		}
	}
	return id, nil
}
