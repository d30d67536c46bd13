package exchange_test

import (
	"crypto/ed25519"
	"reflect"
	"testing"
	"time"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
	"rookery/ui/internal/exchange"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/internal/rig"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestARoomComesToOneLeaderboardWithClaimsAndWithoutChatOrCasualMatches(t *testing.T) {
	t.Parallel()
	var homes []*home.Home
	for range 4 {
		homes = append(homes, rig.OpenHome(t, t.TempDir()))
	}
	const each = exchange.MaxAsked + 5
	for i, h := range homes[:2] {
		for game := range each {
			rig.StoreResigned(t, h, [2]*home.Home{h, homes[2]}, rig.RatedChess, time.UnixMilli(int64(2*game+i)))
		}
		rig.StoreResigned(t, h, [2]*home.Home{h, homes[2]}, rig.Casual, time.Now())
	}
	rig.Store(t, homes[0], rig.MadeUp(t, [2]ed25519.PrivateKey{homes[0].Identity, homes[1].Identity},
		rig.RatedChess, time.Now(), 3, lockstep.ClaimWin{}))
	// They form a line, so records must pass from hand to hand.
	var peers []string
	for _, h := range homes {
		peers = rig.Connect(t, h, peers...).Node.Addrs()
	}
	for _, h := range homes {
		rig.Eventually(t, "a home has all the records", func() bool { return exchange.Listed(h) == 2*each+1 })
		got := rig.RatingsOf(t, h.Dir)
		if len(got) != 3 || !reflect.DeepEqual(got, rig.RatingsOf(t, homes[0].Dir)) ||
			len(got.Find("standard", homes[0].Key()).History) != each+1 {
			t.Errorf("the tbl is %+v", got)
		}
	}
	played, _ := homes[2].Library.History()
	watched, _ := homes[3].Library.History()
	all, _ := homes[3].Library.All()
	if record, _, _ := homes[3].Library.Record(all[0].ID); len(played) != 2*each ||
		len(watched) != 0 || len(all) != 2*each+1 || len(record.View().Chat) > 0 {
		t.Errorf("History has %d and %d of %d", len(played), len(watched), len(all))
	}
}

// A peddler is a neighbour that lists a record and then hands over whatever it likes.
type peddler struct {
	p2p.Handler
	listed exchange.Listing
	wares  []byte
	sold   chan struct{}
}

func (peddler) LobbyChanged() {}

func (peddler) LedgerDiffers(lockstep.Key, p2p.Ledger) {}

func (p peddler) serve(c *p2p.Call) {
	_, _ = p2p.Receive[exchange.Ledgers](c, 4<<10)
	_ = p2p.Send(c, []exchange.Listing{p.listed, p.listed})
	if _, err := p2p.Receive[[]exchange.Order](c, 1<<10); err == nil {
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
	n, players := rig.Online(t), [2]ed25519.PrivateKey{rig.NewIdentity(), rig.NewIdentity()}
	genuine := rig.MadeUp(t, players, rig.RatedChess, time.Now(), 2, lockstep.Resign{})
	unrated := rig.MadeUp(t, players, rig.Casual, time.Now(), 2, lockstep.Resign{})
	unfinished := rig.MadeUp(t, players, rig.RatedChess, time.Now(), 3, lockstep.Say{Text: "hello?"})
	forged := genuine.Export()
	future := rig.MadeUp(t, players, rig.RatedChess, time.Now().AddDate(1, 0, 0), 2, lockstep.Resign{})
	forged[len(forged)-1]++
	for _, sale := range []struct {
		listed *lockstep.Record
		wares  []byte
		kept   int
	}{
		{genuine, forged, 0}, {genuine, make([]byte, 2*exchange.MaxShared), 0}, {unrated, genuine.Export(), 0},
		{unrated, unrated.Export(), 0}, {unfinished, unfinished.Export(), 0},
		{future, future.Export(), 0}, {genuine, genuine.Export(), 1},
	} {
		p := peddler{
			listed: exchange.Listing{Match: sale.listed.View().ID, Gist: sale.listed.View().Bearing.Gist},
			wares:  sale.wares, sold: make(chan struct{}, 1),
		}
		node, err := p2p.Start(p2p.Config{
			Identity: rig.NewIdentity(), Mode: p2p.Manual, Listen: []string{rig.Loopback}, Peers: n.Node.Addrs(), Handler: p,
		})
		rig.Check(t, err)
		node.Serve(exchange.Service, p.serve)
		node.Announce(p2p.Status{})
		node.SetLedger(p2p.Ledger{1})
		rig.Eventually(t, "the record is fetched", func() bool { return len(p.sold) > 0 })
		if all, _ := n.Home.Library.All(); node.Close() != nil || len(all) != sale.kept {
			t.Fatalf("%d records are kept, want %d", len(all), sale.kept)
		}
	}
}

func TestAPrivateRecordThatHasAlreadySpreadIsNeitherCountedNorPassedOn(t *testing.T) {
	t.Parallel()
	private := rig.RatedChess
	private.Private = true
	a, b, third := rig.OpenHome(t, t.TempDir()), rig.OpenHome(t, t.TempDir()), rig.OpenHome(t, t.TempDir())
	record := rig.MadeUp(t, [2]ed25519.PrivateKey{a.Identity, b.Identity}, private, time.Now(), 2, lockstep.Resign{})
	rig.Store(t, a, record)
	_, err := third.Library.Adopt(record, true)
	rig.Check(t, err)
	for h, rows := range map[*home.Home]int{a: 2, third: 0} {
		ratings, err := h.Library.Ratings()
		rig.Check(t, err)
		if len(ratings.Own) != rows || len(ratings.Public) > 0 || exchange.Listed(h) > 0 {
			t.Errorf("%+v, and %d listings", ratings, exchange.Listed(h))
		}
	}
}

// awayForAnHour leaves in a home's file what a program that was closed all that time would.
func awayForAnHour(t *testing.T, h *home.Home, id lockstep.MatchID) {
	t.Helper()
	rig.AppendTo(t, h, id, func(stored []lockstep.Item) []lockstep.Item {
		m, _, err := lockstep.Resume(h.Matches.Config(archive.Details{}),
			stored, lockstep.Instant{Wall: time.Now().Add(time.Hour)})
		rig.Check(t, err)
		return m.Drain().Store
	})
}

func TestAClaimCountsForAThirdHomeUntilTheAccusedMeetsItThereAndAnswers(t *testing.T) {
	t.Parallel()
	for _, wasAway := range []bool{true, false} {
		white, black, id := rig.Adjourned(t, rig.RatedRapid)
		rig.ClaimAlone(t, white, id)
		if wasAway {
			awayForAnHour(t, black, id)
		}
		third := rig.Online(t)
		claimant := rig.Connect(t, white, third.Node.Addrs()...)
		rig.AwaitResult(t, id, "the claim spreads",
			func(r lockstep.Result) bool { return r.Standing == lockstep.Claimed }, third.Home)
		if tbl := rig.RatingsOf(t, third.Home.Dir); len(tbl) != 2 || !reflect.DeepEqual(tbl, rig.RatingsOf(t, white.Dir)) {
			t.Fatalf("the third home has %+v", tbl)
		}
		claimant.Close()
		answered := func(r lockstep.Result) bool {
			return wasAway && r.Conceded || !wasAway && r.Standing == lockstep.Disputed
		}
		accused := rig.Connect(t, black, third.Node.Addrs()...)
		rig.AwaitResult(t, id, "the answer spreads", answered, black, third.Home)
		accused.Close()
		rig.Connect(t, white, third.Node.Addrs()...)
		rig.AwaitResult(t, id, "the claimant hears it", answered, white)
		for _, h := range []*home.Home{white, black} {
			if tbl := rig.RatingsOf(t, h.Dir); (len(tbl) == 2) != wasAway ||
				!reflect.DeepEqual(tbl, rig.RatingsOf(t, third.Home.Dir)) {
				t.Errorf("away: %v; a player's home has %+v", wasAway, tbl)
			}
		}
	}
}

func TestAProgramEndsWhileItsOpponentStaysOnTheResultAndAThirdIsInTheLobby(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 3)
	// The third never fetches the record, which is what leaving waits for.
	rig.Check(t, all[0].Home.Settings.Change(func(s *home.Settings) {
		person.Mark(&s.Blocked, person.Known{Key: all[2].Home.Key()}, true)
	}))
	_, id := rig.Seat(t, all[0], all[1], rig.RatedRapid)
	leaver, stayer := rig.Open(t, all[0], id), rig.Open(t, all[1], id)
	rig.Act(t, leaver, engine.White, "e2e4")
	rig.Check(t, leaver.Do(engine.White, lockstep.Resign{}))
	rig.Await(t, stayer, func(v lockstep.View) bool { return v.Delivered })
	leaver.Close()
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		all[0].Close()
	}()
	select {
	case <-closed:
	case <-time.After(rig.Patience):
		t.Fatal("the network never closes")
	}
}
