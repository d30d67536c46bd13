package app

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/session"
)

const (
	hintLevel engine.Level = 6
	// clockShare is how many more moves the computer expects to need its time for.
	clockShare = 30
)

// runComputer plays the computer's seats until the context ends.
func (t *Table) runComputer(ctx context.Context) {
	for ctx.Err() == nil {
		changed := t.Changed()
		side, intent := t.computerIntent(ctx, t.View())
		if intent == nil {
			select {
			case <-changed:
			case <-ctx.Done():
			}
			continue
		}
		t.acting.Lock()
		err := t.Do(side, intent)
		t.acting.Unlock()
		if errors.Is(err, session.ErrNotSaved) {
			t.complain(err)
			pause(ctx, time.Second)
		} else if err != nil {
			// The match moved on while the computer thought.
			pause(ctx, 10*time.Millisecond)
		}
	}
}

func (t *Table) computerIntent(ctx context.Context, v lockstep.View) (engine.Side, lockstep.Intent) {
	for side := range engine.Nobody {
		if !v.Here[side] || !t.player(v, side).Computer {
			continue
		}
		if v.CanAbort && !v.Linked && !t.Local() && (!v.Started() || v.Terms.Conditions.Time.Timed()) {
			return side, lockstep.Abort{}
		}
		for i, lane := range v.Lanes {
			for _, offer := range lane.Offers {
				// The computer plays every game out. A local takeback is an undo, which answers itself.
				if offer.By != side && (offer.Kind == lockstep.DrawOffer || !t.Local()) {
					return side, lockstep.Answer{Lane: lockstep.Lane(i), Kind: offer.Kind}
				}
			}
			if lane.CanClaimWin {
				return side, lockstep.ClaimWin{Lane: lockstep.Lane(i)}
			}
		}
		if lanes := Waiting(v, side); len(lanes) > 0 {
			return side, t.computerAct(ctx, v, mostUrgent(v, side, lanes), side)
		}
	}
	return engine.Nobody, nil
}

// mostUrgent is the lane with the least time, or with no clocks the one that is furthest behind.
func mostUrgent(v lockstep.View, side engine.Side, lanes []lockstep.Lane) lockstep.Lane {
	now := time.Now()
	return slices.MinFunc(lanes, func(a, b lockstep.Lane) int {
		return cmp.Or(cmp.Compare(v.Clock(a, side, now), v.Clock(b, side, now)), cmp.Compare(v.Lanes[a].Ply.Number, v.Lanes[b].Ply.Number))
	})
}

func (t *Table) computerAct(ctx context.Context, v lockstep.View, lane lockstep.Lane, side engine.Side) lockstep.Intent {
	thinking, pace := ctx, t.config.Pace
	if v.Terms.Conditions.Time.Timed() {
		// The other lanes' clocks run meanwhile.
		share := v.Clock(lane, side, time.Now()) / clockShare / time.Duration(len(v.Lanes))
		var cancel context.CancelFunc
		thinking, cancel = context.WithTimeout(ctx, share)
		defer cancel()
		pace = min(pace, share)
	}
	if pace > 0 && len(v.Lanes) == 1 {
		// The last step is still being shown, on nobody's clock.
		pace += v.Lanes[lane].Ply.Step.Pause
	}
	start := time.Now()
	action := t.think(thinking, v, lane, side, t.player(v, side).Level)
	if pause(ctx, pace-time.Since(start)); ctx.Err() != nil {
		return nil
	}
	return lockstep.Act{Lane: lane, Action: action, After: v.Lanes[lane].Ply}
}

// think stops early when the context ends or the lane moves on.
func (t *Table) think(ctx context.Context, v lockstep.View, lane lockstep.Lane, side engine.Side, level engine.Level) engine.Action {
	ply := v.Lanes[lane].Ply
	return t.Game.Choose(ply.Step.Next, engine.Brief{Side: side, Level: level, Seed: rand.Uint64(), Stop: func() bool {
		now := t.View()
		return ctx.Err() != nil || now.Lanes[lane].Ply != ply || now.Result.Over()
	}})
}

// Hint suggests an action to the person who is to move in a local match.
func (t *Table) Hint(ctx context.Context, v lockstep.View, lane lockstep.Lane) (engine.Action, error) {
	side := t.Speaker(v, lane)
	if !t.Local() || side == engine.Nobody || !v.Started() || !v.Lanes[lane].CanAct[side] {
		return "", errors.New("hints are for your own turn in a local match")
	}
	return t.think(ctx, v, lane, side, hintLevel), nil
}

func pause(ctx context.Context, d time.Duration) {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
}
