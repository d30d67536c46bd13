package table

import (
	"context"
	"slices"
	"sync"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/session"
	"rookery/p2p"
	"rookery/ui/internal/wait"
)

// A progress is the part of a match that the rest of the home follows.
type progress struct {
	linked, started, delivered bool
	unsent                     bool // the opponent may lack a move of this home's, in a match with no clock that is not by post
	toBegin                    bool // the player here has yet to make a first move, and could
	result                     lockstep.Result
	bearing                    lockstep.Bearing
	report                     string
	glance                     lockstep.Glance
}

func (p progress) after(u session.Update) progress {
	v := u.View
	moved := slices.ContainsFunc(v.Lanes, func(lane lockstep.LaneView) bool { return lane.Kept != nil }) ||
		slices.ContainsFunc(u.Events, func(e lockstep.Event) bool {
			acted, is := e.(lockstep.Acted)
			return is && acted.Ply.Side != engine.Nobody && v.Here[acted.Ply.Side]
		})
	unsent := (p.unsent || moved) && (!v.Linked || !v.Levelled || v.Stalled) && !v.Terms.Conditions.Time.Timed()
	now := progress{v.Linked, v.Started(), v.Delivered, unsent, owesFirstMove(v), v.Result, v.Bearing, v.Report, p.glance}
	if v.Terms.ByPost() {
		now.unsent, now.glance = false, v.Glance()
	}
	return now
}

func (p progress) errand() p2p.Errand {
	switch {
	case p.delivered:
		return p2p.ToTalk
	case p.result.Over() || p.unsent:
		return p2p.ToDeliver
	}
	return p2p.ToPlay
}

// owesFirstMove does not count a setup, which has a countdown of its own.
func owesFirstMove(v lockstep.View) (owes bool) {
	for _, lane := range v.Lanes {
		for ply := lane.Ply; ply.Previous != nil; ply = ply.Previous {
			if ply.Side != engine.Nobody && v.Here[ply.Side] && engine.SetupTime(ply.Previous.Step.Next) == 0 {
				return false
			}
		}
		owes = owes || lane.CanAct != [2]bool{} && engine.SetupTime(lane.Ply.Step.Next) == 0
	}
	return owes
}

// A tracker wakes only when the progress changes, so that a move need not wake it.
type tracker struct {
	moved wait.Signal

	mu  sync.Mutex
	now progress
}

func (t *tracker) note(u session.Update) (moved bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := t.now
	t.now = before.after(u)
	return t.now != before
}

func (t *tracker) read() progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.now
}

// OwesFirstMove reports that the player here has yet to make a move, and could.
func (t *Table) OwesFirstMove() bool { return t.tracker.read().toBegin }

// track stores the opponent's addresses when a stream opens, tells the owner when the match starts and ends,
// and writes the report when the programs disagree.
func (t *Table) track(ctx context.Context) {
	last := progress{result: t.opened.Result, bearing: t.opened.Bearing}
	update := func() {
		now, addrs := t.tracker.read(), t.link.Addrs()
		t.notes.revise(func(d *archive.Details) {
			d.Unsent = now.unsent
			if now.linked && len(addrs) > 0 {
				d.Opponent = addrs
			}
		})
		t.link.SetErrand(now.errand())
		t.config.Owner.Progressed(t.View(), now.result != last.result || now.bearing != last.bearing)
		if now.report != last.report {
			if err := archive.WriteFile(t.ReportPath, []byte(now.report)); err != nil {
				t.complain(message.Errorf("the report could not be saved: %w", err))
			}
		}
		last = now
	}
	wait.Follow(ctx, t.tracker.moved.Next, update)
	update()
}
