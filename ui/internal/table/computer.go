package table

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/uci"
	"rookery/ui/internal/wait"
)

const (
	hintLevel engine.Level = 7
	// An outside engine has this long for a move if there is no clock, and never more than longestThought.
	untimedThought, longestThought = time.Second, 10 * time.Second
)

// takeoverWords are said for a seat whose terms were signed as a person's.
const takeoverWords = "A computer plays this seat from here on."

// A computer plays a table's seats that no person has.
type computer struct {
	*Table
	engines [2]*uci.Engine // by side; started when first needed
	restart wait.Signal
	acting  sync.Mutex // keeps it from moving in the middle of an undo
	owned   bool       // it has tried to own up to a takeover
}

// RestartEngines goes on after an EngineError.
func (t *Table) RestartEngines() { t.computer.restart.Fire() }

// run plays until the context ends.
func (c *computer) run(ctx context.Context) {
	defer c.dismissEngines()
	for ctx.Err() == nil {
		changed := c.Changed()
		side, intent, err := c.intent(ctx, c.View())
		switch {
		case ctx.Err() != nil:
		case err != nil:
			restarted := c.restart.Next()
			c.complain(EngineError{err})
			wait.For(ctx, restarted)
		case intent == nil:
			wait.For(ctx, changed)
		default:
			c.carryOut(ctx, side, intent)
		}
	}
}

func (c *computer) dismissEngines() {
	for side, outside := range c.engines {
		c.engines[side] = nil
		if outside != nil {
			outside.Close()
		}
	}
}

func (c *computer) carryOut(ctx context.Context, side engine.Side, intent lockstep.Intent) {
	c.acting.Lock()
	err := c.Do(side, intent)
	c.acting.Unlock()
	if errors.Is(err, session.ErrNotSaved) {
		c.complain(err)
		wait.Sleep(ctx, time.Second)
	} else if err != nil {
		// The match moved on while the computer thought.
		wait.Sleep(ctx, 10*time.Millisecond)
	}
}

func (c *computer) intent(ctx context.Context, v lockstep.View) (engine.Side, lockstep.Intent, error) {
	if v.Result.Over() {
		c.dismissEngines()
		return engine.Nobody, nil, nil
	}
	for side := range engine.Nobody {
		if !v.Here[side] || !c.Player(v, side).Computer {
			continue
		}
		if intent := c.formality(v, side); intent != nil {
			return side, intent, nil
		}
		if lanes := v.Waiting(side); len(lanes) > 0 {
			act, err := c.act(ctx, v, mostUrgent(v, side, lanes), side)
			return side, act, err
		}
	}
	return engine.Nobody, nil, nil
}

// formality is whatever is due that needs no thought, or nil.
func (c *computer) formality(v lockstep.View, side engine.Side) lockstep.Intent {
	if clock := v.Terms.Conditions.Time; v.CanAbort && !v.Linked && !c.Local() &&
		(!v.Started() && !clock.Slow() || clock.Timed()) {
		return lockstep.Abort{}
	}
	if v.Started() && !c.owned && !v.Players[side].Computer &&
		!slices.Contains(v.Chat, lockstep.Said{Side: side, Text: takeoverWords}) {
		c.owned = true
		return lockstep.Say{Text: takeoverWords}
	}
	for i, lane := range v.Lanes {
		for _, offer := range lane.Offers {
			// The computer plays every game out. A local takeback is an undo, which answers itself.
			if offer.By != side && (offer.Kind == lockstep.DrawOffer || !c.Local()) {
				return lockstep.Answer{Lane: lockstep.Lane(i), Kind: offer.Kind}
			}
		}
		if lane.CanClaimWin {
			return lockstep.ClaimWin{Lane: lockstep.Lane(i)}
		}
	}
	return nil
}

// mostUrgent is the lane with the least time, or with no clocks the one that is furthest behind.
func mostUrgent(v lockstep.View, side engine.Side, lanes []lockstep.Lane) lockstep.Lane {
	now := time.Now()
	return slices.MinFunc(lanes, func(a, b lockstep.Lane) int {
		return cmp.Or(cmp.Compare(v.Clock(a, side, now), v.Clock(b, side, now)),
			cmp.Compare(v.Lanes[a].Ply.Number, v.Lanes[b].Ply.Number))
	})
}

func (c *computer) act(
	ctx context.Context, v lockstep.View, lane lockstep.Lane, side engine.Side,
) (_ lockstep.Intent, err error) {
	player, ply, pace, start := c.Player(v, side), v.Lanes[lane].Ply, c.config.Pace, time.Now()
	thinking, cancel := c.whileAt(ctx, lane, ply)
	defer cancel()
	limit, hurried := untimedThought, thinking
	if clock := v.Terms.Conditions.Time; clock.Timed() {
		// The other lanes' clocks run meanwhile.
		limit = uci.Share(v.Clock(lane, side, start), clock.Increment.Duration(), 0) / time.Duration(len(v.Lanes))
		pace = min(pace, limit)
		hurried, cancel = context.WithTimeout(thinking, limit)
		defer cancel()
	}
	if pace > 0 && len(v.Lanes) == 1 {
		// The last step is still being shown, on nobody's clock.
		pace += ply.Step.Pause
	}
	act := lockstep.Act{Lane: lane, After: ply}
	if player.Engine == "" {
		act.Action = c.think(hurried, ply, side, player.Level)
	} else if act.Action, err = c.consult(thinking, player, ply, side,
		min(limit, longestThought)); errors.Is(err, context.Canceled) {
		err = nil
	}
	wait.Sleep(thinking, pace-time.Since(start))
	if thinking.Err() != nil || err != nil {
		return nil, err
	}
	return act, nil
}

func (c *computer) consult(
	ctx context.Context, player Player, ply *lockstep.Ply, side engine.Side, limit time.Duration,
) (engine.Action, error) {
	if c.engines[side] == nil {
		outside, err := uci.Start(ctx, player.Engine, uci.UsualPatience)
		if err != nil {
			return "", err
		}
		if err := outside.NewGame(ctx, c.Game.Name, ply.Line()[0].Step.Next, outside.AtLevel(player.Level)); err != nil {
			outside.Close()
			return "", err
		}
		c.engines[side] = outside
	}
	thought, err := c.engines[side].Think(ctx, ply, uci.Limit{Time: limit})
	if err != nil {
		c.engines[side].Close()
		c.engines[side] = nil
		return "", err
	}
	return thought.Line[0], nil
}

// whileAt ends when the lane moves on from a ply, or the match is over.
func (t *Table) whileAt(ctx context.Context, lane lockstep.Lane, ply *lockstep.Ply) (context.Context, context.CancelFunc) {
	return wait.While(ctx, t.Changed, func() bool {
		now := t.View()
		return now.Lanes[lane].Ply == ply && !now.Result.Over()
	})
}

func (t *Table) think(ctx context.Context, ply *lockstep.Ply, side engine.Side, level engine.Level) engine.Action {
	return t.Game.Choose(ply.Step.Next,
		engine.Brief{Side: side, Level: level, Seed: rand.Uint64(), Stop: wait.Ended(ctx)})
}

// Hint suggests an action to the person who is to move in a local match.
func (t *Table) Hint(ctx context.Context, v lockstep.View, lane lockstep.Lane) (engine.Action, error) {
	side := t.Speaker(v, lane)
	if !t.Local() || side == engine.Nobody || !v.Started() || !v.Lanes[lane].CanAct[side] {
		return "", message.Errorf("hints are for your own turn in a local match")
	}
	ctx, cancel := t.whileAt(ctx, lane, v.Lanes[lane].Ply)
	defer cancel()
	return t.think(ctx, v.Lanes[lane].Ply, side, hintLevel), nil
}
