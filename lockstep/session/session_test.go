package session_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/session"
)

// An end is one home: a disk that can fill up, one end of a link, and a screen.
type end struct {
	*session.Session
	signals chan session.Signal
	other   *end

	mu      sync.Mutex
	full    bool
	sent    int
	view    lockstep.View
	problem error
}

func (e *end) Signals() <-chan session.Signal { return e.signals }

func (e *end) Send(frame []byte) {
	e.locked(func() { e.sent++ })
	e.other.signals <- session.Signal{Frame: frame}
}

func (*end) Echo([]byte) {}

func (e *end) Append([]lockstep.Item) (err error) {
	e.locked(func() {
		if e.full {
			err = syscall.ENOSPC
		}
	})
	return err
}

func (e *end) locked(f func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	f()
}

func (e *end) notify(u session.Update) {
	e.locked(func() { e.view, e.problem = u.View, errors.Join(e.problem, u.Problem) })
}

func (e *end) last() (action engine.Action) {
	synctest.Wait()
	e.locked(func() { action = e.view.Lanes[0].Ply.Action })
	return action
}

func (e *end) play(t *testing.T, side engine.Side, action engine.Action) {
	t.Helper()
	if err := e.Do(side, lockstep.Act{Action: action}); err != nil {
		t.Fatal(err)
	}
	synctest.Wait()
}

func opening(
	tb testing.TB, control lockstep.TimeControl,
) (id lockstep.MatchID, keys [2]ed25519.PrivateKey, items []lockstep.Item) {
	tb.Helper()
	terms := lockstep.Terms{Conditions: lockstep.Conditions{
		Game: "standard", Version: 1, Colour: lockstep.HostIsWhite, Time: control,
	}}
	for seat := range keys {
		_, keys[seat], _ = ed25519.GenerateKey(nil)
		key := lockstep.KeyOf(keys[seat])
		terms.Players[seat] = lockstep.Player{Key: key, Commitment: lockstep.Secret{}.Commitment(key)}
	}
	items, err := terms.Open([2]lockstep.Signature{terms.Sign(0, keys[0]), terms.Sign(1, keys[1])}, lockstep.Secret{})
	if err != nil {
		tb.Fatal(err)
	}
	return terms.ID(), keys, items
}

func start(t *testing.T) (white, black *end) {
	t.Helper()
	_, keys, items := opening(t, lockstep.TimeControl{Base: 60_000})
	white, black = &end{signals: make(chan session.Signal, 100)}, &end{signals: make(chan session.Signal, 100)}
	white.other, black.other = black, white
	white.signals <- session.Signal{Kind: session.Up}
	black.signals <- session.Signal{Kind: session.Up}
	for seat, e := range []*end{white, black} {
		var err error
		e.Session, err = session.Start(session.Config{
			Match:  lockstep.Config{Catalogue: games.Lookup, Identities: keys[seat : seat+1], Random: rand.Reader},
			Stored: items, Store: e, Link: e, Notify: e.notify,
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(e.Close)
	}
	synctest.Wait()
	return white, black
}

func TestAFullDiskStopsAMoveBeforeItIsSentOrShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		white, black := start(t)
		sent := white.sent
		white.locked(func() { white.full = true })
		err := white.Do(engine.White, lockstep.Act{Action: "e2e4"})
		if !errors.Is(err, session.ErrNotSaved) || !errors.Is(err, syscall.ENOSPC) ||
			white.last() != "" || white.sent != sent {
			t.Fatalf("%v, with %q shown and %d frames sent", err, white.last(), white.sent-sent)
		}
		white.locked(func() { white.full = false })
		white.play(t, engine.White, "d2d4")
		if black.last() != "d2d4" || black.view.Result.Over() {
			t.Fatalf("Black has %q and %+v", black.last(), black.view.Result)
		}
	})
}

func TestAMoveThatCouldNotBeStoredIsFetchedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		white, black := start(t)
		black.locked(func() { black.full = true })
		white.play(t, engine.White, "e2e4")
		time.Sleep(10500 * time.Millisecond)
		if black.last() != "" || !errors.Is(black.problem, session.ErrNotSaved) || black.sent > 30 {
			t.Fatalf("Black shows %q and %v after %d frames", black.last(), black.problem, black.sent)
		}
		black.locked(func() { black.full = false })
		time.Sleep(time.Second)
		if black.last() != "e2e4" {
			t.Fatal("the move never came again")
		}
	})
}

func TestTheLoopSignsTheFlagOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		white, black := start(t)
		white.play(t, engine.White, "e2e4")
		black.play(t, engine.Black, "e7e5")
		time.Sleep(time.Minute)
		synctest.Wait()
		if got := black.view.Result; got.Standing != lockstep.Proved ||
			got.Outcome != engine.Win(engine.Black, engine.Timeout) {
			t.Fatalf("%+v", got)
		}
		white.Close()
		if err := white.Do(engine.White, lockstep.Resign{}); err == nil {
			t.Error("a closed session took an intent")
		}
	})
}
