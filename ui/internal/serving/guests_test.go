package serving_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/online"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/wait"
)

func newGuest(tb testing.TB, url string) *services.Online {
	tb.Helper()
	return rig.Guest(tb, rig.OpenHome(tb, tb.TempDir()), url)
}

func awaitLobby(tb testing.TB, all ...*services.Online) {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), rig.Patience)
	defer cancel()
	for _, n := range all {
		if !wait.Until(ctx, n.Changed, func() bool { return len(n.Lobby.Peers()) == len(all)-1 }) {
			tb.Fatalf("one sees %d of the %d others", len(n.Lobby.Peers()), len(all)-1)
		}
	}
}

func begin(t *testing.T, host, guest *services.Online) (white, black *table.Table) {
	t.Helper()
	_, id := rig.Seat(t, host, guest, rig.Casual)
	white, black = rig.Open(t, host, id), rig.Open(t, guest, id)
	rig.Act(t, white, engine.White, "e2e4")
	rig.Act(t, black, engine.Black, "e7e5")
	rig.Await(t, white, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.White] })
	return white, black
}

func TestAGuestPlaysTheDesktopItsNeighbourAndTheGuestsOfBoth(t *testing.T) {
	desktops := rig.Gathering(t, 2)
	url := rig.Serve(t, desktops[0])
	guest := newGuest(t, url)
	others := []*services.Online{desktops[0], desktops[1], newGuest(t, url), newGuest(t, rig.Serve(t, desktops[1]))}
	awaitLobby(t, append(others, guest)...)
	for _, other := range others {
		for _, pair := range [][2]*services.Online{{guest, other}, {other, guest}} {
			white, black := rig.Finished(t, pair[0], pair[1], rig.Casual, false)
			if got := white.View().Result; got != black.View().Result || got.Outcome.Winner != engine.Black {
				t.Errorf("%+v", got)
			}
			white.Close()
			black.Close()
		}
	}
}

func TestAGuestChallengesAndWatchesAndIsChallenged(t *testing.T) {
	desktops := rig.Gathering(t, 2)
	url := rig.Serve(t, desktops[0])
	guest, spectator := newGuest(t, url), newGuest(t, url)
	awaitLobby(t, desktops[0], desktops[1], guest, spectator)
	for _, pair := range [][2]*services.Online{{guest, desktops[1]}, {desktops[1], guest}} {
		ctx, withdraw := context.WithCancel(t.Context())
		// It is withdrawn.
		go func() { _, _ = pair[0].Challenges.Send(ctx, pair[1].Home.Key(), rig.Casual, table.Player{}) }()
		rig.Eventually(t, "the challenge arrives", func() bool { return len(pair[1].Challenges.Waiting()) == 1 })
		withdraw()
	}
	begin(t, guest, desktops[1])
	var live []online.LiveMatch
	rig.Eventually(t, "the match is listed", func() bool {
		live = online.LiveMatches(spectator.Lobby.Peers())
		return len(live) == 1
	})
	watched, err := spectator.Spectating.Watch(t.Context(), live[0])
	rig.Check(t, err)
	defer watched.Close()
	rig.Await(t, watched, func(v lockstep.View) bool { return v.Lanes[0].Ply.Number == 2 })
}

func TestWhenTheDesktopClosesTheOutageIsTheGuestsAndAfterItThePlayGoesOn(t *testing.T) {
	desktops := rig.Gathering(t, 2)
	guest := newGuest(t, rig.Serve(t, desktops[0]))
	awaitLobby(t, desktops[0], desktops[1], guest)
	white, black := begin(t, desktops[1], guest)
	addrs := guest.Node.Addrs()

	desktops[0].Close()
	rig.Await(t, black, func(v lockstep.View) bool { return v.Offline })
	if rig.Await(t, white, func(v lockstep.View) bool { return !v.Linked }).Offline {
		t.Error("the opponent is offline too")
	}
	rig.Act(t, white, engine.White, "g1f3")
	rig.Serve(t, rig.Connect(t, desktops[0].Home, desktops[1].Node.Addrs()...))
	rig.Act(t, black, engine.Black, "b8c6")
	rig.Await(t, white, func(v lockstep.View) bool { return v.Lanes[0].Ply.Number == 4 })
	if now := guest.Node.Addrs(); !slices.Equal(now, addrs) {
		t.Errorf("the guest has moved from %v to %v", addrs, now)
	}
}

func TestADesktopThatShutsItsOpponentOutIsTheOneThatIsOffline(t *testing.T) {
	desktop := rig.Online(t)
	guest := newGuest(t, rig.Serve(t, desktop))
	awaitLobby(t, desktop, guest)
	white, black := begin(t, desktop, guest)
	rig.Check(t, desktop.Serving.TurnOff())
	rig.Await(t, white, func(v lockstep.View) bool { return v.Offline })
	rig.Await(t, black, func(v lockstep.View) bool { return !v.Linked })
	time.Sleep(2 * time.Second) // for its verdict
	if black.View().Offline {
		t.Error("the guest is offline too")
	}
	// Nor does it help to open the match anew.
	rig.Await(t, rig.Open(t, desktop, white.View().ID), func(v lockstep.View) bool { return v.Offline })
}

// BenchmarkThirtyGuests times a move between two guests of a desktop that has 30, by turns with one between two desktops.
// The guests are the real program without its window, all in this process.
func BenchmarkThirtyGuests(b *testing.B) {
	all := []*services.Online{rig.Online(b)}
	for url := rig.Serve(b, all[0]); len(all) <= 30; {
		all = append(all, newGuest(b, url))
	}
	awaitLobby(b, all...)
	tunnelled, direct := rig.MoveTimer(b, all[1], all[2]), rig.MoveTimer(b, rig.Online(b), rig.Online(b))
	var ours, baseline []time.Duration
	for b.Loop() {
		ours, baseline = append(ours, tunnelled()), append(baseline, direct())
		// Nobody moves as fast as a guest may send.
		time.Sleep(10 * time.Millisecond)
	}
	awaitLobby(b, all...)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rig.Median(ours), "µs")
	b.ReportMetric(rig.Median(baseline), "baseline-µs")
	b.ReportMetric(rig.Median(ours)-rig.Median(baseline), "added-µs")
}
