// Package rig sets up homes, matches and networks on loopback for the tests of the packages beside it.
// No program imports it.
package rig

import (
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
)

// Patience is how long a test waits for anything.
const Patience = 30 * time.Second

// Casual is chess with no clock, and the host as White.
var Casual = lockstep.Conditions{Game: "standard", Version: 1, Colour: lockstep.HostIsWhite}

// RatedChess has a minute on the clock.
var RatedChess = lockstep.Conditions{
	Game: "standard", Version: 1, Colour: lockstep.HostIsWhite, Rated: true, Time: lockstep.TimeControl{Base: 60_000},
}

// RatedRapid has ten.
var RatedRapid = lockstep.Conditions{
	Game: "standard", Version: 1, Colour: lockstep.HostIsWhite, Rated: true, Time: lockstep.TimeControl{Base: 600_000},
}

// Check fails at an error.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// WantError fails unless an error holds a text.
func WantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("%v, want %q", err, want)
	}
}

// Eventually waits for a condition.
func Eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never: %s", what)
		}
	}
}

// OpenHome closes the home at the end of the test.
func OpenHome(tb testing.TB, dir string) *home.Home {
	tb.Helper()
	h, err := home.Open(dir)
	Check(tb, err)
	tb.Cleanup(func() { _ = h.Close() })
	return h
}

// OpenLocal begins a match whose host is a person.
func OpenLocal(t *testing.T, h *home.Home, guest table.Player) *table.Table {
	t.Helper()
	id, err := h.NewLocal(t.Context(), Casual, table.Player{}, guest)
	Check(t, err)
	tbl, err := h.Matches.OpenLocal(id, table.Options{})
	Check(t, err)
	t.Cleanup(tbl.Close)
	return tbl
}

// A Feed is a match that is played or watched.
type Feed interface {
	Changed() <-chan struct{}
	View() lockstep.View
}

// Await waits for a started match to meet a condition.
func Await(tb testing.TB, t Feed, holds func(lockstep.View) bool) lockstep.View {
	tb.Helper()
	for timeout := time.After(Patience); ; {
		changed, v := t.Changed(), t.View()
		if v.Started() && holds(v) {
			return v
		}
		select {
		case <-changed:
		case <-timeout:
			tb.Fatalf("stuck at %+v", v)
		}
	}
}

// Act waits for the turn.
func Act(tb testing.TB, t *table.Table, side engine.Side, action engine.Action) {
	tb.Helper()
	Await(tb, t, func(v lockstep.View) bool { return v.Lanes[0].CanAct[side] })
	Check(tb, t.Do(side, lockstep.Act{Action: action}))
}
