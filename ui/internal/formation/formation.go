// Package formation is a flick army that a person is arranging, for both front ends' flick boards. It knows no screen.
package formation

import (
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/lockstep"
	"rookery/ui/internal/table"
)

// A Draft is a flick formation that a person is arranging. It is stored at each change.
type Draft struct {
	flick.Formation
	table   *table.Table      // nil outside a match
	earlier []flick.Formation // as it was before each change
	offered int               // the ready-made formation that it last was
	limit   time.Duration     // 0 if there is none
	since   time.Time         // zero while it is covered
}

// InHand gives the formation that a person here has to arrange now, or nil. It is the one in hand if that is still wanted.
func InHand(t *table.Table, v lockstep.View, inHand *Draft) *Draft {
	side := t.Speaker(v, 0)
	if side == engine.Nobody || !v.Started() || v.Result.Over() {
		return nil
	}
	lane := v.Lanes[0]
	game, isFlick := lane.Ply.Step.Next.(*flick.Game)
	switch {
	case !isFlick || game.SetupTime() == 0 || !lane.CanAct[side]:
		return nil
	case inHand != nil && inHand.Side() == side:
		return inHand
	}
	d := &Draft{Formation: flick.Formations(side)[0], table: t}
	// By post nobody waits at the board.
	if clock := v.Terms.Conditions.Time; clock.Timed() || !t.Local() && !clock.Slow() && (v.Linked || !v.Terms.ByPost()) {
		d.limit = game.SetupTime()
	}
	d.restore()
	// On one device, neither a secret nor a countdown may begin before the right player has it.
	if !t.Shared() || game.Turn() != engine.TurnBoth && d.limit == 0 {
		d.Ready()
	}
	return d
}

// Alone is a draft that belongs to no match, and begins as a setup says.
func Alone(side engine.Side, setup string) (*Draft, error) {
	f, err := flick.ParseFormation(side, setup)
	return &Draft{Formation: f, since: time.Now()}, err
}

// Usual is Alone with the first of the ready-made formations.
func Usual(side engine.Side) *Draft {
	return &Draft{Formation: flick.Formations(side)[0], since: time.Now()}
}

func (d *Draft) restore() {
	setup, since := d.table.Draft()
	stored, err := flick.ParseFormation(d.Side(), string(setup))
	if err != nil {
		return
	}
	d.Formation, d.offered = stored, max(0, slices.Index(flick.Formations(d.Side()), stored))
	// A local match stands still while it is closed.
	if !d.table.Local() {
		d.since = time.Now().Add(-max(0, time.Since(since)))
	}
}

func (d *Draft) store() {
	if d.table != nil {
		d.table.KeepDraft(d.Action(), d.since)
	}
}

// Covered reports that the draft waits for its player to be Ready.
func (d *Draft) Covered() bool { return d.since.IsZero() }

// Ready uncovers the draft and begins the countdown.
func (d *Draft) Ready() {
	if d.Covered() {
		d.since = time.Now()
		d.store()
	}
}

// Limited reports that a countdown is running.
func (d *Draft) Limited() bool { return d.limit > 0 && !d.Covered() }

// Left is what remains of the countdown.
func (d *Draft) Left() time.Duration { return max(0, d.limit-time.Since(d.since)) }

// Expired reports that the formation must stand as it is.
func (d *Draft) Expired() bool { return d.Limited() && d.Left() == 0 }

func (d *Draft) change(to flick.Formation) {
	// Copies of the draft share the old list.
	d.earlier, d.Formation = append(slices.Clip(d.earlier), d.Formation), to
	d.store()
}

// Shuffle steps to the next ready-made formation.
func (d *Draft) Shuffle() {
	all := flick.Formations(d.Side())
	d.offered = (d.offered + 1) % len(all)
	d.change(all[d.offered])
}

// CanUndo reports that it has been changed.
func (d *Draft) CanUndo() bool { return len(d.earlier) > 0 }

// Undo takes the last change back, if there was one.
func (d *Draft) Undo() {
	if last := len(d.earlier) - 1; last >= 0 {
		d.Formation, d.earlier = d.earlier[last], d.earlier[:last]
		if made := slices.Index(flick.Formations(d.Side()), d.Formation); made >= 0 {
			d.offered = made
		}
		d.store()
	}
}

// Shift moves one piece, if the rules allow.
func (d *Draft) Shift(from, to flick.Square) error {
	moved, err := d.Move(from, to)
	if err == nil {
		d.change(moved)
	}
	return err
}
