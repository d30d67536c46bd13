package app

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/lockstep/matchtest"
	"rookery/lockstep/rating"
	"rookery/p2p"
)

var ratedChess = lockstep.Conditions{Game: "standard", Version: 1, Colour: lockstep.HostIsWhite, Rated: true, Time: lockstep.TimeControl{Base: 60_000}}

// madeUp is a match of random moves in which White chats, and then has the intent, alone and an hour later.
func madeUp(tb testing.TB, players [2]ed25519.PrivateKey, conditions lockstep.Conditions, date time.Time, plies int, last lockstep.Intent) *lockstep.Record {
	tb.Helper()
	terms := lockstep.Terms{Conditions: conditions, UnixMilli: date.UnixMilli(), Edition: lockstep.CurrentEdition}
	secrets := [2]lockstep.Secret{newSecret(), newSecret()}
	for seat, identity := range players {
		terms.Players[seat] = party(lockstep.KeyOf(identity), "Player", secrets[seat], Player{})
	}
	items, err := terms.Open([2]lockstep.Signature{terms.Sign(lockstep.Host, players[0]), terms.Sign(lockstep.Guest, players[1])}, secrets[:]...)
	check(tb, err)
	now := lockstep.Instant{Wall: date}
	m, _, err := lockstep.Resume(lockstep.Config{Catalogue: games.Lookup, Identities: players[:]}, items, now)
	check(tb, errors.Join(err, m.Do(engine.White, lockstep.Say{Text: "between us"}, now)))
	random := rand.New(rand.NewPCG(uint64(plies), 1))
	for ply := 0; ply < plies && !m.View(now).Result.Over(); ply++ {
		legal := States(m.View(now))[0].Legal(engine.Side(ply % 2))
		check(tb, m.Do(engine.Side(ply%2), lockstep.Act{Action: legal[random.IntN(len(legal))]}, now))
	}
	items = append(items, m.Drain().Store...)
	if !m.View(now).Result.Over() {
		items = append(items, matchtest.Alone(tb, games.Lookup, players[0], items, last)...)
	}
	record, err := lockstep.Replay(games.Lookup, items)
	check(tb, err)
	return record
}

func store(tb testing.TB, h *Home, record *lockstep.Record) lockstep.MatchID {
	tb.Helper()
	id := record.View().ID
	check(tb, h.archive.Create(id, archive.Stored{Items: record.Items(), Details: archive.Details{Settled: true}}))
	return id
}

func storeResigned(tb testing.TB, h *Home, players [2]*Home, conditions lockstep.Conditions, date time.Time) lockstep.MatchID {
	tb.Helper()
	return store(tb, h, madeUp(tb, [2]ed25519.PrivateKey{players[0].identity, players[1].identity}, conditions, date, 2, lockstep.Resign{}))
}

func ratingsOf(tb testing.TB, dir string) rating.Table {
	tb.Helper()
	ratings, err := OpenLibrary(dir).Ratings()
	check(tb, errors.Join(append(ratings.Damage, err)...))
	return ratings.Own
}

func TestARoomComesToOneLeaderboardWithClaimsAndWithoutChatOrCasualMatches(t *testing.T) {
	t.Parallel()
	var homes []*Home
	for range 4 {
		homes = append(homes, openHome(t, t.TempDir()))
	}
	const each = maxAsked + 5
	for i, h := range homes[:2] {
		for game := range each {
			storeResigned(t, h, [2]*Home{h, homes[2]}, ratedChess, time.UnixMilli(int64(2*game+i)))
		}
		storeResigned(t, h, [2]*Home{h, homes[2]}, casual, time.Now())
	}
	store(t, homes[0], madeUp(t, [2]ed25519.PrivateKey{homes[0].identity, homes[1].identity}, ratedChess, time.Now(), 3, lockstep.ClaimWin{}))
	// They form a line, so records must pass from hand to hand.
	var peers []string
	for _, h := range homes {
		peers = connect(t, h, peers...).Addrs()
	}
	for _, h := range homes {
		eventually(t, "a home has all the records", func() bool { return len(h.shelf().listings) == 2*each+1 })
		got := ratingsOf(t, h.Dir)
		if len(got) != 3 || !reflect.DeepEqual(got, ratingsOf(t, homes[0].Dir)) || len(got.Find("standard", homes[0].Key()).History) != each+1 {
			t.Errorf("the table is %+v", got)
		}
	}
	played, _ := homes[2].History()
	watched, _ := homes[3].History()
	all, _ := homes[3].All()
	if record, _, _ := homes[3].Record(all[0].ID); len(played) != 2*each || len(watched) != 0 || len(all) != 2*each+1 || len(record.View().Chat) > 0 {
		t.Errorf("History has %d and %d of %d", len(played), len(watched), len(all))
	}
}

// A peddler is a neighbour that lists a record and then hands over whatever it likes.
type peddler struct {
	p2p.Handler
	listed listing
	wares  []byte
	sold   chan struct{}
}

func (peddler) LobbyChanged()                          {}
func (peddler) LedgerDiffers(lockstep.Key, p2p.Ledger) {}

func (p peddler) serve(c *p2p.Call) {
	_, _ = p2p.Receive[ledgers](c, 4<<10)
	_ = p2p.Send(c, []listing{p.listed, p.listed})
	if _, err := p2p.Receive[[]order](c, 1<<10); err == nil {
		_, _ = p2p.Send(c, p.wares), p2p.Send(c, p.wares)
		c.AwaitEnd()
		select {
		case p.sold <- struct{}{}:
		default:
		}
	}
}

func TestOnlyTheListedRatedRecordIsKeptAndOnlyOnce(t *testing.T) {
	t.Parallel()
	n, players := online(t), [2]ed25519.PrivateKey{newIdentity(), newIdentity()}
	genuine, unrated := madeUp(t, players, ratedChess, time.Now(), 2, lockstep.Resign{}), madeUp(t, players, casual, time.Now(), 2, lockstep.Resign{})
	unfinished, forged := madeUp(t, players, ratedChess, time.Now(), 3, lockstep.Say{Text: "hello?"}), genuine.Export()
	future := madeUp(t, players, ratedChess, time.Now().AddDate(1, 0, 0), 2, lockstep.Resign{})
	forged[len(forged)-1]++
	for _, sale := range []struct {
		listed *lockstep.Record
		wares  []byte
		kept   int
	}{
		{genuine, forged, 0}, {genuine, make([]byte, 2*maxShared), 0}, {unrated, genuine.Export(), 0},
		{unrated, unrated.Export(), 0}, {unfinished, unfinished.Export(), 0}, {future, future.Export(), 0}, {genuine, genuine.Export(), 1},
	} {
		p := peddler{listed: listing{sale.listed.View().ID, sale.listed.View().Bearing.Gist}, wares: sale.wares, sold: make(chan struct{}, 1)}
		node, err := p2p.Start(p2p.Config{Identity: newIdentity(), Mode: p2p.Manual, Listen: []string{loopback}, Peers: n.Addrs(), Handler: p})
		check(t, err)
		node.Serve(recordsService, p.serve)
		node.Announce(p2p.Status{})
		node.SetLedger(p2p.Ledger{1})
		eventually(t, "the record is fetched", func() bool { return len(p.sold) > 0 })
		if all, _ := n.home.All(); node.Close() != nil || len(all) != sale.kept {
			t.Fatalf("%d records are kept, want %d", len(all), sale.kept)
		}
	}
}

func TestTheIndexGivesWhatAReplayDoesAndIsNeverTrustedOverAChangedFile(t *testing.T) {
	t.Parallel()
	h, other := openHome(t, t.TempDir()), openHome(t, t.TempDir())
	black := ratedChess
	black.Colour, black.Options = lockstep.HostIsBlack, nil
	ids := []lockstep.MatchID{store(t, h, madeUp(t, [2]ed25519.PrivateKey{h.identity, other.identity}, ratedChess, time.Now(), 3, lockstep.ClaimWin{}))}
	for range saveAfter {
		ids = append(ids, storeResigned(t, h, [2]*Home{h, other}, ratedChess, time.Now()))
	}
	_, err := h.NewLocal(t.Context(), black, Player{}, Computer(1))
	check(t, err)
	replayed, _ := h.All()
	indexed := OpenLibrary(h.Dir)
	if again, _ := indexed.All(); !reflect.DeepEqual(again, replayed) || indexed.index.unsaved > 0 || len(again) != saveAfter+2 {
		t.Fatalf("%d were replayed again, or differ", indexed.index.unsaved)
	}
	spoil := func(path string) {
		data, err := os.ReadFile(path)
		data[len(data)/2] ^= 1
		check(t, errors.Join(err, os.WriteFile(path, data, 0o600), os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute))))
	}
	spoil(filepath.Join(h.Dir, "index"))
	if again, _ := OpenLibrary(h.Dir).All(); !reflect.DeepEqual(again, replayed) {
		t.Error("a damaged index is believed")
	}
	spoil(h.archive.Path(ids[1]))
	if r, _ := OpenLibrary(h.Dir).Ratings(); len(r.Damage) != 1 {
		t.Errorf("the damage found is %v", r.Damage)
	}
}

func TestABackupMovesAnIdentityHoweverItWasSavedAndTheOldOneIsKept(t *testing.T) {
	old, device := openHome(t, t.TempDir()), openHome(t, t.TempDir())
	check(t, old.Change(func(s *Settings) { s.Name = "Zoë" }))
	data, err := old.Backup()
	check(t, err)
	text := string(data)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	var backup Backup
	for _, saved := range []string{
		"\ufeff" + text, utf16, strings.ReplaceAll(text, "\n", "\r\n"), "Here it is:\n" + text + "\nSent from my phone",
		strings.NewReplacer(` "`, "\u00a0“", `"`, "”").Replace(text), text,
	} {
		if backup, err = ReadBackup("backup", strings.NewReader(saved)); err != nil || backup.Known != (Known{old.Key(), "Zoë"}) {
			t.Fatalf("%q gives %+v, %v", saved, backup.Known, err)
		}
	}
	for bad, want := range map[string]string{"": "is not the backup", text[:60]: "backup:3", `{"version": 1}`: "holds no identity", strings.Replace(text, `"secret": "`, `"secret": "0`, 1): "damaged"} {
		_, err := ReadBackup("backup", strings.NewReader(bad))
		wantError(t, err, want)
	}
	storeResigned(t, device, [2]*Home{device, old}, casual, time.Now())
	if _, err := device.Restore(backup, false); !errors.Is(err, ErrHasPlayed) {
		t.Fatalf("%v", err)
	}
	keptIn, err := device.Restore(backup, true)
	kept, readErr := os.ReadFile(keptIn)
	check(t, errors.Join(err, readErr, device.Close()))
	moved := openHome(t, device.Dir)
	if before, err := ReadBackup("kept", bytes.NewReader(kept)); err != nil || before.Key != device.Key() || moved.Key() != old.Key() || moved.Name() != "Zoë" {
		t.Errorf("%v; the home is %s", err, moved.Name())
	}
}

func FuzzBackup(f *testing.F) {
	data, _ := formatJSON(fileOf(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := ReadBackup("backup", bytes.NewReader(data))
		if identity, whole := b.file.identity(); err == nil && (!whole || lockstep.KeyOf(identity) != b.Key) {
			t.Errorf("%+v is taken", b)
		}
	})
}

// The baseline is the same home without its index.
func BenchmarkOpening(b *testing.B) {
	var players []ed25519.PrivateKey
	for range 30 {
		players = append(players, newIdentity())
	}
	for _, size := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			h := openHome(b, b.TempDir())
			for i := range size {
				store(b, h, madeUp(b, [2]ed25519.PrivateKey{h.identity, players[i%len(players)]}, ratedChess, time.UnixMilli(int64(i)), 40+i%41, lockstep.Resign{}))
			}
			measure := func(open func(*Library) int) float64 {
				began := time.Now()
				if open(OpenLibrary(h.Dir)) == 0 {
					b.Fatal("nothing is listed")
				}
				return time.Since(began).Seconds() * 1000
			}
			history := func(l *Library) int { list, _ := l.History(); return len(list) }
			unindexed := measure(history)
			var spans [2][]float64
			for b.Loop() {
				spans[0] = append(spans[0], measure(history))
				spans[1] = append(spans[1], measure(func(l *Library) int { r, _ := l.Ratings(); return len(r.Own) }))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(unindexed, "unindexed-ms")
			for i, unit := range []string{"history-ms", "leaderboard-ms"} {
				slices.Sort(spans[i])
				b.ReportMetric(spans[i][len(spans[i])/2], unit)
			}
		})
	}
}

func TestAPrivateRecordThatHasAlreadySpreadIsNeitherCountedNorPassedOn(t *testing.T) {
	t.Parallel()
	private := ratedChess
	private.Private = true
	a, b, third := openHome(t, t.TempDir()), openHome(t, t.TempDir()), openHome(t, t.TempDir())
	record := madeUp(t, [2]ed25519.PrivateKey{a.identity, b.identity}, private, time.Now(), 2, lockstep.Resign{})
	store(t, a, record)
	_, err := third.adopt(record, true)
	check(t, err)
	for h, rows := range map[*Home]int{a: 2, third: 0} {
		ratings, err := h.Ratings()
		check(t, err)
		if len(ratings.Own) != rows || len(ratings.Public) > 0 || len(h.shelf().listings) > 0 {
			t.Errorf("%+v, and %d listings", ratings, len(h.shelf().listings))
		}
	}
}
