package rig

import (
	"crypto/ed25519"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/matchtest"
	"rookery/lockstep/rating"
	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
)

// MadeUp is a match of random moves in which White chats, and then has the intent, alone and an hour later.
func MadeUp(
	tb testing.TB, players [2]ed25519.PrivateKey, conditions lockstep.Conditions,
	date time.Time, plies int, last lockstep.Intent,
) *lockstep.Record {
	tb.Helper()
	terms := lockstep.Terms{Conditions: conditions, UnixMilli: date.UnixMilli(), Edition: lockstep.CurrentEdition}
	secrets := [2]lockstep.Secret{home.NewSecret(), home.NewSecret()}
	for seat, identity := range players {
		terms.Players[seat] = home.Party(lockstep.KeyOf(identity), "Player", secrets[seat], table.Player{})
	}
	items, err := terms.Open([2]lockstep.Signature{
		terms.Sign(lockstep.Host, players[0]), terms.Sign(lockstep.Guest, players[1]),
	}, secrets[:]...)
	Check(tb, err)
	now := lockstep.Instant{Wall: date}
	m, _, err := lockstep.Resume(lockstep.Config{Catalogue: games.Lookup, Identities: players[:]}, items, now)
	Check(tb, errors.Join(err, m.Do(engine.White, lockstep.Say{Text: "between us"}, now)))
	random := rand.New(rand.NewPCG(uint64(plies), 1))
	for ply := 0; ply < plies && !m.View(now).Result.Over(); ply++ {
		legal := m.View(now).States()[0].Legal(engine.Side(ply % 2))
		Check(tb, m.Do(engine.Side(ply%2), lockstep.Act{Action: legal[random.IntN(len(legal))]}, now))
	}
	items = append(items, m.Drain().Store...)
	if !m.View(now).Result.Over() {
		items = append(items, matchtest.Alone(tb, games.Lookup, players[0], items, last)...)
	}
	record, err := lockstep.Replay(games.Lookup, items)
	Check(tb, err)
	return record
}

// Store puts a record in a home as a settled match of its own.
func Store(tb testing.TB, h *home.Home, record *lockstep.Record) lockstep.MatchID {
	tb.Helper()
	id := record.View().ID
	Check(tb, h.Library.Archive.Create(id, archive.Stored{Items: record.Items(), Details: archive.Details{Settled: true}}))
	return id
}

// StoreResigned stores a short match that White has lost.
func StoreResigned(
	tb testing.TB, h *home.Home, players [2]*home.Home, conditions lockstep.Conditions, date time.Time,
) lockstep.MatchID {
	tb.Helper()
	return Store(tb, h, MadeUp(tb, [2]ed25519.PrivateKey{players[0].Identity, players[1].Identity},
		conditions, date, 2, lockstep.Resign{}))
}

// RatingsOf reads a home as another program would.
func RatingsOf(tb testing.TB, dir string) rating.Table {
	tb.Helper()
	ratings, err := home.OpenLibrary(dir).Ratings()
	Check(tb, errors.Join(append(ratings.Damage, err)...))
	return ratings.Own
}

// AppendTo adds items to a closed match.
func AppendTo(t *testing.T, h *home.Home, id lockstep.MatchID, more func(stored []lockstep.Item) []lockstep.Item) {
	t.Helper()
	log, stored, err := h.Library.Archive.Open(id)
	Check(t, err)
	Check(t, errors.Join(log.Append(more(stored.Items)), log.Close()))
}

// ClaimAlone has a player claim a closed match.
func ClaimAlone(t *testing.T, h *home.Home, id lockstep.MatchID) {
	t.Helper()
	AppendTo(t, h, id, func(stored []lockstep.Item) []lockstep.Item {
		return matchtest.Alone(t, games.Lookup, h.Identity, stored, lockstep.ClaimWin{})
	})
}

// AwaitResult waits until each home has a result.
func AwaitResult(t *testing.T, id lockstep.MatchID, what string, holds func(lockstep.Result) bool, homes ...*home.Home) {
	t.Helper()
	for _, h := range homes {
		Eventually(t, what, func() bool {
			s, err := h.Library.Summary(id)
			return err == nil && holds(s.Result)
		})
	}
}

// NewIdentity belongs to no home.
func NewIdentity() ed25519.PrivateKey {
	seed := home.NewSecret()
	return ed25519.NewKeyFromSeed(seed[:])
}
