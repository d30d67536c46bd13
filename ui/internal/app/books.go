package app

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/session"
	"rookery/p2p"
)

// PutAside keeps an unfinished match from reopening by itself at the next start.
func (t *Table) PutAside() {
	if !t.Watching() {
		t.revise(func(d *archive.Details) { d.PutAside = true })
	}
}

// revise stores a change to the details. They only save work or waiting, so a failure is left for the next move to report.
func (t *Table) revise(change func(*archive.Details)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	details := t.details
	change(&details)
	if !reflect.DeepEqual(details, t.details) {
		t.details = details
		_ = t.log.SetDetails(details)
	}
}

// A ledger is the part of a match that the rest of the home follows.
type ledger struct {
	linked, started, delivered bool
	unsent                     bool // the opponent may lack a move of this home's, in a match with no clock
	toBegin                    bool // the player here has yet to make a first move, and could
	result                     lockstep.Result
	bearing                    lockstep.Bearing
	report                     string
}

func (l ledger) after(u session.Update) ledger {
	v := u.View
	moved := slices.ContainsFunc(v.Lanes, func(lane lockstep.LaneView) bool { return lane.Kept != nil }) || slices.ContainsFunc(u.Events, func(e lockstep.Event) bool {
		acted, is := e.(lockstep.Acted)
		return is && acted.Ply.Side != engine.Nobody && v.Here[acted.Ply.Side]
	})
	unsent := (l.unsent || moved) && (!v.Linked || !v.Levelled || v.Stalled) && !v.Terms.Conditions.Time.Timed()
	return ledger{v.Linked, v.Started(), v.Delivered, unsent, owesFirstMove(v), v.Result, v.Bearing, v.Report}
}

func (l ledger) errand() p2p.Errand {
	switch {
	case l.delivered:
		return p2p.ToTalk
	case l.result.Over() || l.unsent:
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

// keepBooks stores the opponent's addresses when a stream opens, tells the lobby when the match starts and ends,
// and writes the report when the programs disagree.
func (t *Table) keepBooks(ctx context.Context) {
	last := ledger{result: t.opened.Result, bearing: t.opened.Bearing}
	for closing := false; ; {
		changed := t.books.Next()
		t.mu.Lock()
		now := t.ledger
		t.mu.Unlock()
		addrs := t.link.Addrs()
		t.revise(func(d *archive.Details) {
			d.Unsent = now.unsent
			if now.linked && len(addrs) > 0 {
				d.Opponent = addrs
			}
		})
		t.link.SetErrand(now.errand())
		if now.result != last.result || now.bearing != last.bearing {
			t.network.recordChanged(t.opened.ID, t.opened.Terms, now.bearing)
		}
		t.network.Announce()
		if now.report != last.report {
			if err := archive.WriteFile(t.ReportPath, []byte(now.report)); err != nil {
				t.complain(fmt.Errorf("the report could not be saved: %w", err))
			}
		}
		last = now
		if closing {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			closing = true
		}
	}
}

// OwesFirstMove reports that the player here has yet to make a move, and could.
func (t *Table) OwesFirstMove() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.ledger.toBegin
}
