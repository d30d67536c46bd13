package lockstep_test

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"log"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Two players at one device play a match. Anybody can then replay what was stored, and reaches the same result.
func ExampleMatch() {
	now := lockstep.Instant{Wall: time.Date(2026, time.May, 1, 12, 0, 0, 0, time.UTC)}
	terms := lockstep.Terms{
		Conditions: lockstep.Conditions{Game: "standard", Version: 1, Colour: lockstep.HostIsWhite},
		UnixMilli:  now.Wall.UnixMilli(), Edition: lockstep.CurrentEdition,
	}
	// Real identities and secrets are random.
	var identities []ed25519.PrivateKey
	secrets := []lockstep.Secret{{1}, {2}}
	for seat, name := range []string{"Ann", "Bob"} {
		identity := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(seat)}, ed25519.SeedSize))
		key := lockstep.KeyOf(identity)
		terms.Players[seat] = lockstep.Player{Key: key, Name: name, Commitment: secrets[seat].Commitment(key)}
		identities = append(identities, identity)
	}
	signatures := [2]lockstep.Signature{
		terms.Sign(lockstep.Host, identities[lockstep.Host]), terms.Sign(lockstep.Guest, identities[lockstep.Guest]),
	}
	stored, err := terms.Open(signatures, secrets...)
	must(err)

	match, _, err := lockstep.Resume(lockstep.Config{Catalogue: games.Lookup, Identities: identities}, stored, now)
	must(err)
	must(match.Do(engine.White, lockstep.Act{Action: "e2e4"}, now))
	fmt.Println(match.Do(engine.White, lockstep.Act{Action: "d2d4"}, now))
	must(match.Do(engine.Black, lockstep.Resign{}, now))
	// A match does no I/O. It says what to store, and online what to send once that is stored.
	stored = append(stored, match.Drain().Store...)

	record, err := lockstep.Replay(games.Lookup, stored)
	must(err)
	result := record.Result()
	fmt.Printf("%s: %v wins by %s\n", result.Standing, result.Outcome.Winner, result.Outcome.Reason)
	// Output:
	// it is Black's turn
	// proved: white wins by resignation
}
