// Package matchtest makes up stored matches for the tests of the packages above lockstep. No program imports it.
package matchtest

import (
	"crypto/ed25519"
	"slices"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep"
)

// Alone gives what a player stores who meets the opponent, is restarted, waits alone for an hour, and then has an intent.
func Alone(
	tb testing.TB, catalogue lockstep.Catalogue, identity ed25519.PrivateKey, stored []lockstep.Item, intent lockstep.Intent,
) []lockstep.Item {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	record, err := lockstep.Replay(catalogue, stored)
	check(err)
	now := lockstep.Instant{Wall: record.View().Terms.Date()}
	config := lockstep.Config{Catalogue: catalogue, Identities: []ed25519.PrivateKey{identity}}
	own, _, err := lockstep.Resume(config, stored, now)
	check(err)
	// The opponent only has to say what it holds.
	other, _, err := lockstep.Resume(lockstep.Config{Catalogue: catalogue}, stored, now)
	check(err)
	own.Linked(now)
	other.Linked(now)
	asked := own.Drain()
	for _, frame := range asked.Send {
		check(other.Receive(frame, now))
	}
	for _, frame := range other.Drain().Send {
		check(own.Receive(frame, now))
	}
	answered := own.Drain()
	// After a restart it signs no flag, so its own clock may have run out.
	met := slices.Concat(asked.Store, answered.Store)
	own, _, err = lockstep.Resume(config, slices.Concat(stored, met), now)
	check(err)
	here := own.View(now).Here
	check(own.Do(engine.Side(slices.Index(here[:], true)), intent,
		lockstep.Instant{Wall: now.Wall.Add(time.Hour), Awake: time.Hour}))
	return append(met, own.Drain().Store...)
}
