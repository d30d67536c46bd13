package courier

import (
	"context"
	"errors"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/wait"
)

const service p2p.Service = "recover"

// A recovery asks for the record of a match that the caller has played.
type recovery struct {
	Match lockstep.MatchID `cbor:"1,keyasint"`
}

func (c Courier) serveCopy(call *p2p.Call) {
	request, err := p2p.Receive[recovery](call, 64)
	if err != nil {
		return
	}
	// The summary comes from the index, so a stranger cannot make this home replay anything.
	if s, err := c.network.Home.Library.Summary(request.Match); err != nil ||
		s.Local() || s.SideOf(call.Peer) == engine.Nobody {
		call.Refuse(p2p.ErrNoRecord)
		return
	}
	if record, _, err := c.network.Home.Library.Record(request.Match); err == nil && p2p.Send(call, record.Export()) == nil {
		call.AwaitEnd()
	}
}

// askFor rebuilds a damaged match from one peer's copy.
func (c Courier) askFor(ctx context.Context, id lockstep.MatchID, peer lockstep.Key, addrs []string) error {
	call, err := c.network.Node.Call(ctx, peer, addrs, service)
	if err != nil {
		return err
	}
	defer call.Close()
	if err := p2p.Send(call, recovery{id}); err != nil {
		return err
	}
	exported, err := p2p.Receive[[]byte](call, lockstep.MaxRecord+8)
	if err != nil {
		return err
	}
	record, err := lockstep.Verify(games.Lookup, exported)
	if err != nil || record.View().ID != id {
		call.Offend()
		return message.Errorf("the record is not the one that was asked for")
	}
	return c.network.Home.Matches.Rebuild(record)
}

// recoverFrom asks a peer who has just arrived for the matches that cannot be mended here.
func (c Courier) recoverFrom(peer lockstep.Key, unsettled []library.Summary) {
	for _, s := range unsettled {
		if s.Damaged() && !c.network.Home.Matches.Mend(s.ID) {
			_ = c.askFor(c.network.Context, s.ID, peer, nil) // it was somebody else's match, most likely
		}
	}
}

// Recover waits until a damaged match is sound again. Whoever arrives in the lobby is asked for it, as is an opponent who
// dials for it. Besides, this dials the opponent, if the remains say who that is and where, and otherwise the latest ones.
func (c Courier) Recover(ctx context.Context, id lockstep.MatchID) (lockstep.MatchID, error) {
	const latest, patience = 8, time.Minute
	ctx, cancel := context.WithTimeoutCause(ctx, patience,
		message.Errorf("its opponent was not reached; it comes back when you next meet"))
	defer cancel()
	var suspects []library.PastOpponent
	if s := home.Remains(c.network.Home.Library, id); s.Terms.UnixMilli != 0 {
		suspects = []library.PastOpponent{{Player: s.Terms.Opponent(c.network.Home.Key()), Last: s}}
	} else {
		suspects, _ = c.network.Home.Library.Opponents() // then the lobby is all that there is
	}
	for _, p := range suspects[:min(len(suspects), latest)] {
		c.network.Go(func() {
			for ctx.Err() == nil && c.network.Context.Err() == nil &&
				!errors.Is(c.askFor(ctx, id, p.Key, p.Last.Details.Opponent), p2p.ErrRefused) {
				wait.Sleep(ctx, time.Second)
			}
		})
	}
	for changed := c.network.Changed(); !c.network.Home.Matches.Mend(id); changed = c.network.Changed() {
		wait.For(ctx, changed)
		if ctx.Err() != nil {
			return id, message.Errorf("match %s is damaged: %w", id.Short(), context.Cause(ctx))
		}
	}
	return id, nil
}
