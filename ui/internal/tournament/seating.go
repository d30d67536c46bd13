package tournament

import (
	"context"
	"errors"
	"slices"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/online"
	"rookery/ui/internal/table"
	"rookery/ui/internal/wait"
)

// knockEvery is how often Black asks whether White is ready.
const knockEvery = 300 * time.Millisecond

// NextMatch makes the player ready, and gives the next match once the opponent is ready too. That needs no organiser.
func (t *Tournament) NextMatch(ctx context.Context) (lockstep.MatchID, error) {
	// A call that has been cancelled may return after the next has begun.
	count := func(by int) {
		t.update(func() {
			t.awaiting += by
			t.entrant.Ready = t.awaiting > 0
		})
		t.visitor.poke.Fire()
	}
	count(1)
	defer count(-1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(t.ctx, cancel)()
	for ctx.Err() == nil {
		changed := t.Changed()
		t.mu.Lock()
		state := t.State()
		g, due, err := t.entrant.NextGame(state)
		t.mu.Unlock()
		if err != nil {
			return lockstep.MatchID{}, err
		}
		if due {
			if id, seated := t.sitDown(ctx, state, g); seated {
				t.update(func() { t.entrant.Note(id, state.Pairing(g)) })
				return id, nil
			}
		}
		wait.For(ctx, changed)
	}
	return lockstep.MatchID{}, context.Canceled
}

// sitDown waits for the opponent, for as long as the game stays as it is. White hosts, under a token that both can work out,
// so whichever of them is restarted finds the same match and never signs a second.
func (t *Tournament) sitDown(
	ctx context.Context, state *tourney.Tournament, g tourney.Game,
) (_ lockstep.MatchID, seated bool) {
	n, pairing := t.service.network, state.Pairing(g)
	seek, white := p2p.Seek{Token: home.PairingToken(state.Seat(g)), Conditions: state.ConditionsOf(g)}, g.Devices[engine.White]
	// The match may be one whose file is damaged, and comes back meanwhile.
	known := len(t.matches())
	if s, stored := n.Home.Library.WithToken(home.BoundToken(white, seek.Token)); stored {
		return s.ID, !s.Result.Over()
	}
	ctx, cancel := wait.While(ctx, t.Changed, func() bool { return t.stillDue(g, state.Seat(g)) && len(t.matches()) == known })
	defer cancel()
	occasion := online.Occasion{Pairing: pairing, Arbiter: state.Organiser, Unarbitrated: state.Unarbitrated()}
	var player table.Player
	t.mu.Lock()
	_ = player.UnmarshalText([]byte(t.part.Player)) // then a person plays
	t.mu.Unlock()
	if white == n.Home.Key() {
		offer, err := n.Host.Reserve(g.Devices[engine.Black], seek, occasion, player)
		if err != nil {
			t.complain(err)
			wait.Sleep(ctx, knockEvery)
			return lockstep.MatchID{}, false
		}
		id, err := offer.Wait(ctx)
		return id, err == nil
	}
	for ; ctx.Err() == nil; wait.Sleep(ctx, knockEvery) {
		id, err := n.Guest.JoinFor(ctx, n.Node.InviteAt(white, seek.Token, nil), &seek.Conditions, occasion, player)
		if err == nil {
			return id, true
		}
		if ctx.Err() == nil && !errors.Is(err, p2p.ErrSeatGone) {
			t.complain(err)
		}
	}
	return lockstep.MatchID{}, false
}

func (t *Tournament) stillDue(g tourney.Game, seat []byte) bool {
	state := t.State()
	now, _ := state.Game(g.Board)
	return !state.Over && now.Open() && slices.Equal(state.Seat(now), seat)
}

func (t *Tournament) matches() []lockstep.MatchID {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.entrant.Matches()
}
