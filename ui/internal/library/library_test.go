package library_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/table"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestADamagedMatchIsListedWithItsProblemAndHidesNoOther(t *testing.T) {
	h := rig.OpenHome(t, t.TempDir())
	var ids []lockstep.MatchID
	for range 2 {
		tbl := rig.OpenLocal(t, h, table.Player{})
		rig.Act(t, tbl, engine.White, "e2e4")
		tbl.Close()
		ids = append(ids, tbl.View().ID)
	}
	data, err := os.ReadFile(h.Library.Archive.Path(ids[0]))
	rig.Check(t, err)
	data[len(data)/2] ^= 1
	rig.Check(t, os.WriteFile(h.Library.Archive.Path(ids[0]), data, 0o600))
	history, err := h.Library.History()
	rig.Check(t, err)
	if len(history) != 2 {
		t.Fatalf("%d matches", len(history))
	}
	for _, s := range history {
		if s.ID == ids[0] {
			rig.WantError(t, s.Problem, ids[0].String()+".match: it is damaged")
		} else if s.Problem != nil || s.Plies != 1 {
			t.Errorf("%+v", s)
		}
	}
}

func TestTheIndexGivesWhatAReplayDoesAndIsNeverTrustedOverAChangedFile(t *testing.T) {
	t.Parallel()
	h, other := rig.OpenHome(t, t.TempDir()), rig.OpenHome(t, t.TempDir())
	black := rig.RatedChess
	black.Colour, black.Options = lockstep.HostIsBlack, nil
	ids := []lockstep.MatchID{rig.Store(t, h, rig.MadeUp(t, [2]ed25519.PrivateKey{h.Identity, other.Identity},
		rig.RatedChess, time.Now(), 3, lockstep.ClaimWin{}))}
	for range library.SaveAfter {
		ids = append(ids, rig.StoreResigned(t, h, [2]*home.Home{h, other}, rig.RatedChess, time.Now()))
	}
	_, err := h.NewLocal(t.Context(), black, table.Player{}, table.Computer(1))
	rig.Check(t, err)
	replayed, _ := h.Library.All()
	indexed := home.OpenLibrary(h.Dir)
	if again, _ := indexed.All(); !reflect.DeepEqual(again, replayed) ||
		indexed.Replayed() > 0 || len(again) != library.SaveAfter+2 {
		t.Fatalf("%d were replayed again, or differ", indexed.Replayed())
	}
	spoil := func(path string) {
		data, err := os.ReadFile(path)
		data[len(data)/2] ^= 1
		rig.Check(t, errors.Join(err, os.WriteFile(path, data, 0o600),
			os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute))))
	}
	spoil(filepath.Join(h.Dir, "index"))
	if again, _ := home.OpenLibrary(h.Dir).All(); !reflect.DeepEqual(again, replayed) {
		t.Error("a damaged index is believed")
	}
	spoil(h.Library.Archive.Path(ids[1]))
	if r, _ := home.OpenLibrary(h.Dir).Ratings(); len(r.Damage) != 1 {
		t.Errorf("the damage found is %v", r.Damage)
	}
}

// An upgrade keeps the index, so whatever changes what a replay gives must also change the index's number.
func TestTheSummariesOfTheReleasedHomeArePinnedToTheIndexsNumber(t *testing.T) {
	const pinned = "Rookery index 4\ne8a72673fe53e4c5"
	dir := t.TempDir()
	rig.Check(t, os.CopyFS(dir, os.DirFS("../../term/testdata/released/0.1.0/home")))
	all, err := home.OpenLibrary(dir).All()
	if got := fmt.Sprintf("%s%.8x", library.IndexMagic, sha256.Sum256(canon.Encode(all))); err != nil || got != pinned {
		t.Errorf("raise the number, and then pin it here; it is now %q (%v)", got, err)
	}
}

func TestTheAftermathHasTheRatingChangeAndTheRunningScore(t *testing.T) {
	t.Parallel()
	a, b, rated := rig.Online(t), rig.Online(t), rig.Casual
	rated.Rated = true
	white, _ := rig.Finished(t, a, b, rated, false)
	if got := a.Home.Library.Aftermath(white.View()).Words(); got != "Rating 1258? (-242). Your score: 0–1." {
		t.Error(got)
	}
	rig.Finished(t, b, rig.Online(t), rig.Casual, false)
	white, _ = rig.Finished(t, b, a, rig.Casual, true)
	if got := b.Home.Library.Aftermath(white.View()).Words(); got != "Your score: 1½–½." {
		t.Error(got)
	}
	rig.StoreResigned(t, b.Home, [2]*home.Home{b.Home, a.Home}, rig.Casual, time.Now().Add(-library.SittingGap-time.Minute))
	if got := b.Home.Library.Aftermath(white.View()).Words(); got != "Your score: 1½–½, and 1½–1½ in all." {
		t.Error(got)
	}
}

// The baseline is the same home without its index.
func BenchmarkOpening(b *testing.B) {
	var players []ed25519.PrivateKey
	for range 30 {
		players = append(players, rig.NewIdentity())
	}
	for _, size := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			h := rig.OpenHome(b, b.TempDir())
			for i := range size {
				rig.Store(b, h, rig.MadeUp(b, [2]ed25519.PrivateKey{h.Identity, players[i%len(players)]},
					rig.RatedChess, time.UnixMilli(int64(i)), 40+i%41, lockstep.Resign{}))
			}
			measure := func(open func(*library.Library) int) float64 {
				began := time.Now()
				if open(home.OpenLibrary(h.Dir)) == 0 {
					b.Fatal("nothing is listed")
				}
				return time.Since(began).Seconds() * 1000
			}
			history := func(l *library.Library) int { list, _ := l.History(); return len(list) }
			unindexed := measure(history)
			var spans [2][]float64
			for b.Loop() {
				spans[0] = append(spans[0], measure(history))
				spans[1] = append(spans[1], measure(func(l *library.Library) int { r, _ := l.Ratings(); return len(r.Own) }))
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
