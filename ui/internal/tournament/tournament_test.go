package tournament_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/csv"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/export"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func organise(
	t *testing.T, n *services.Online, format tourney.Format, players int, wait lockstep.Millis,
) *tournament.Tournament {
	t.Helper()
	held, err := n.Tournaments.Organise(tourney.Charter{
		Conditions: rig.Casual, Format: format, Players: players, Wait: wait,
	}, tourney.Controls{})
	rig.Check(t, err)
	return held
}

// enter waits for the place, so that the order of entry is known.
func enter(t *testing.T, n *services.Online, held *tournament.Tournament) *tournament.Tournament {
	t.Helper()
	own, err := n.Tournaments.Attend(held.ID, held.State().Organiser)
	rig.Check(t, err)
	own.Enter(table.Player{})
	rig.Eventually(t, "the organiser answers", func() bool { return !own.Asking() })
	return own
}

func awaitState(
	t *testing.T, own *tournament.Tournament, what string, holds func(*tourney.Tournament) bool,
) *tourney.Tournament {
	t.Helper()
	rig.Eventually(t, what, func() bool { return own.State() != nil && holds(own.State()) })
	return own.State()
}

func isOver(t *tourney.Tournament) bool { return t.Over }

// compete plays until the tournament ends. White plays e4 and Black resigns.
func compete(t *testing.T, own *tournament.Tournament) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	t.Cleanup(func() {
		cancel()
		<-stopped
	})
	go func() {
		defer close(stopped)
		for id, err := own.NextMatch(ctx); err == nil; id, err = own.NextMatch(ctx) {
			tbl, err := own.Network().Open(id, table.Options{})
			if err != nil {
				return
			}
			for changed := tbl.Changed(); !tbl.View().Result.Over() && ctx.Err() == nil; changed = tbl.Changed() {
				if v := tbl.View(); len(v.Waiting(engine.White)) > 0 {
					_ = tbl.Do(engine.White, lockstep.Act{Action: "e2e4"}) // a failure shows in the standings
				} else if len(v.Waiting(engine.Black)) > 0 {
					_ = tbl.Do(engine.Black, lockstep.Resign{})
				}
				select {
				case <-changed:
				case <-ctx.Done():
				}
			}
			tbl.Close()
		}
	}()
}

func scores(t *tourney.Tournament) string {
	var all []string
	for _, round := range t.Played {
		for _, g := range round.Games {
			all = append(all, describe.Score(g))
		}
	}
	return strings.Join(all, ", ")
}

func TestARoundRobinWithAByeAndAPlayingOrganiserEndsTheSameEverywhereAndExports(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 4)
	for i, name := range []string{`=HYPERLINK("x")`, "Zoë, \"the\"", "a;@b"} {
		rig.Check(t, all[i].Home.Settings.Change(func(s *home.Settings) { s.Name = name }))
	}
	held := organise(t, all[0], tourney.RoundRobin, 3, 60_000)
	watcher, err := all[3].Tournaments.Attend(held.ID, held.State().Organiser)
	rig.Check(t, err)
	attending := []*tournament.Tournament{watcher}
	for _, n := range all[:3] {
		attending = append(attending, enter(t, n, held))
		compete(t, attending[len(attending)-1])
	}
	final := awaitState(t, held, "it ends", isOver)
	for _, own := range attending {
		awaitState(t, own, "the end is known", isOver)
		if stored, err := tournament.Read(own.Network().Home.Dir, held.ID); err != nil ||
			!reflect.DeepEqual(stored.Standings(), final.Standings()) {
			t.Errorf("the standings differ: %v", err)
		}
		rig.Eventually(t, "it no longer reopens", func() bool {
			_, found := tournament.Interrupted(own.Network().Home.Dir)
			return !found
		})
	}
	_, err = watcher.Organiser()
	rig.WantError(t, err, "only the organiser")
	exported, marked := bytes.CutPrefix(export.TournamentCSV(final), []byte("\ufeff"))
	rows, err := csv.NewReader(bytes.NewReader(exported)).ReadAll()
	rig.Check(t, err)
	if !marked || rows[1][2] != `'=HYPERLINK("x")` || rows[2][2] != "Zoë, \"the\"" || rows[3][2] != "a;'@b" ||
		strings.Join(rows[1][4:], "|") != "1|2|1|1|false|bye|lost as Black against 3|won as White against 2" {
		t.Errorf("%q", rows)
	}
	text, err := export.TournamentPGN(final)
	rig.Check(t, err)
	var read []string
	for g, err := range pgn.Read(bytes.NewReader(text)) {
		rig.Check(t, err)
		read = append(read, g.Tag("Round")+" "+string(g.Actions()[0])+" "+string(g.Result))
	}
	if !slices.Equal(read, []string{"1.1 e2e4 1-0", "2.1 e2e4 1-0", "3.1 e2e4 1-0"}) {
		t.Errorf("%q", read)
	}
}

func TestANoShowLosesAndIsWithdrawnAndALatecomerIsPaired(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 4)
	held := organise(t, all[0], tourney.Swiss, 0, 2_000)
	rig.WantError(t, controls(t, held).Start(), "at least two")
	compete(t, enter(t, all[1], held))
	absent := enter(t, all[2], held)
	rig.Check(t, controls(t, held).Start())
	compete(t, enter(t, all[3], held))
	final := awaitState(t, held, "it ends", isOver)
	if got := scores(final); got != "1–0 (no-show), 1–0" || !final.Field[1].Withdrawn ||
		final.Current().Games[0].SideOf(all[3].Home.Key()) == engine.Nobody {
		t.Errorf("%s in %+v", got, final.Field)
	}
	awaitState(t, absent, "the no-show hears of it", isOver)
	if text, err := export.TournamentPGN(final); err != nil || !bytes.Contains(text, []byte(`[Standing "no-show"]`)) {
		t.Errorf("%s, %v", text, err)
	}
}

func TestAWithdrawalForfeitsAtOnceAndABlockedPlayerIsRefused(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 4)
	rig.Check(t, all[0].Home.Settings.Change(func(s *home.Settings) {
		person.Mark(&s.Blocked, person.Known{Key: all[3].Home.Key()}, true)
	}))
	held := organise(t, all[0], tourney.Swiss, 2, 600_000)
	refused := enter(t, all[3], held)
	_, problem := refused.Link()
	_, err := refused.NextMatch(t.Context())
	rig.WantError(t, errors.Join(err, problem), "not in the tournament\nthe organiser refused: you cannot enter")
	leaver := enter(t, all[1], held)
	enter(t, all[2], held)
	awaitState(t, leaver, "it starts", func(s *tourney.Tournament) bool { return len(s.Played) == 1 })
	leaver.Withdraw()
	if scores(awaitState(t, held, "it ends", isOver)) != "0–1 (no-show)" {
		t.Error(scores(held.State()))
	}
}

func TestAGameIsPlayedWhileTheOrganiserIsDownAndHandedInByARestartedPlayer(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 3)
	held := organise(t, all[1], tourney.Swiss, 2, 600_000)
	players := []*tournament.Tournament{enter(t, all[0], held), enter(t, all[2], held)}
	for _, own := range players {
		awaitState(t, own, "it starts", func(s *tourney.Tournament) bool { return len(s.Played) == 1 })
	}
	all[1].Close()
	for _, own := range players {
		compete(t, own)
	}
	rig.Eventually(t, "the game is played", func() bool {
		history, _ := all[0].Home.Library.History()
		return len(history) == 1 && history[0].Details.Settled
	})
	all[0].Close()
	all[2].Close()

	// A player's damaged copy is fetched again.
	err := os.Truncate(tournament.FolderOf(all[0].Home.Dir, held.ID).EntryPath(1), 50)
	rig.Check(t, err)
	organiser := rig.Connect(t, all[1].Home)
	for _, n := range []*services.Online{organiser, rig.Connect(t, all[0].Home, organiser.Node.Addrs()...)} {
		stored, found := tournament.Interrupted(n.Home.Dir)
		if held, err = n.Tournaments.Attend(stored.ID, stored.Organiser); !found || err != nil {
			t.Fatalf("found: %v (%v)", found, err)
		}
	}
	if got := scores(awaitState(t, held, "it ends", isOver)); got != "1–0" {
		t.Error(got)
	}
}

func TestAGameThatKeepsBeingAbortedWaitsForARulingAndFalseVisitsChangeNothing(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 4)
	held := organise(t, all[0], tourney.Swiss, 2, 600_000)
	own := []*tournament.Tournament{enter(t, all[1], held), enter(t, all[2], held)}
	state := awaitState(t, held, "it starts", func(s *tourney.Tournament) bool { return len(s.Played) == 1 })
	stranger := rig.MadeUp(t, [2]ed25519.PrivateKey{all[1].Home.Identity, all[2].Home.Identity},
		rig.Casual, time.Now(), 2, lockstep.Resign{})
	for _, v := range []attend.Visit{
		{Record: stranger.Export()}, {Record: []byte("junk")}, {Length: 99},
		{Length: 1}, {Record: make([]byte, 2*tourney.MaxEntry)},
	} {
		c, err := all[3].Node.Call(t.Context(), held.State().Organiser, nil, tournament.Protocol)
		rig.Check(t, err)
		v.Tournament = held.ID
		_ = p2p.Send(c, v) // it may be cut off
		if b, err := p2p.Receive[tournament.Bulletin](c, 1<<20); err == nil && b.Refusal == 0 && b.Differs == nil ||
			held.State() != state {
			t.Errorf("a false visit is taken: %+v", b)
		}
		c.Close()
	}

	for range 3 {
		ids := make(chan lockstep.MatchID, 2)
		for _, player := range own {
			go func() {
				id, _ := player.NextMatch(t.Context())
				ids <- id
			}()
		}
		id := <-ids
		if other := <-ids; other != id {
			t.Fatal("the players sit at different matches")
		}
		abort(t, all[1].Home, id)
		own[0].Poke()
		tbl := rig.Open(t, all[2], id)
		rig.Await(t, tbl, func(v lockstep.View) bool { return v.Result.Over() })
		tbl.Close()
	}
	rig.Eventually(t, "a ruling is wanted", func() bool { return len(controls(t, held).AwaitingRulings()) == 1 })
	rig.WantError(t, controls(t, held).Rule(tourney.Board{Round: 1, Number: 2}, tourney.Drawn), "has no board 2")
	rig.Check(t, controls(t, held).Rule(tourney.Board{Round: 1, Number: 1}, tourney.Drawn))
	if got := scores(awaitState(t, own[1], "it ends", isOver)); got != "½–½ (ruled)" {
		t.Error(got)
	}
}

// abort does what a player could after waiting.
func abort(t *testing.T, h *home.Home, id lockstep.MatchID) {
	t.Helper()
	log, stored, err := h.Library.Archive.Open(id)
	rig.Check(t, err)
	m, _, err := lockstep.Resume(lockstep.Config{Catalogue: games.Lookup, Identities: []ed25519.PrivateKey{h.Identity}},
		stored.Items, lockstep.Instant{})
	rig.Check(t, errors.Join(err, m.Do(engine.White, lockstep.Abort{}, lockstep.Instant{Awake: time.Hour})))
	rig.Check(t, errors.Join(log.Append(m.Drain().Store), log.Close()))
}

func controls(t *testing.T, held *tournament.Tournament) *tournament.Organiser {
	t.Helper()
	organiser, err := held.Organiser()
	rig.Check(t, err)
	return organiser
}

func TestAChangedNameReachesEveryTableAndIsStored(t *testing.T) {
	t.Parallel()
	hub := rig.Online(t)
	held, player := organise(t, hub, tourney.Swiss, 0, 60_000), rig.Online(t, hub.Node.Addrs()...)
	own := enter(t, player, held)
	rig.Check(t, player.Home.Settings.Change(func(s *home.Settings) { s.Name = "Renamed" }))
	renamed := func(s *tourney.Tournament) bool { return len(s.Field) == 1 && s.Standings()[0].Name == "Renamed" }
	awaitState(t, held, "the organiser has the name", renamed)
	awaitState(t, own, "the player has it", renamed)
	rig.Check(t, player.Home.Settings.Change(func(s *home.Settings) { s.Name = "" }))
	// A restarted player enters again, and may have been given no name this time.
	own.Enter(table.Player{})
	rig.Eventually(t, "the organiser answers", func() bool { return !own.Asking() })
	time.Sleep(time.Second) // for the visit after that
	if stored, err := tournament.Read(hub.Home.Dir, held.ID); err != nil || !renamed(stored) || stored.Length != 3 {
		t.Errorf("%+v, %v", stored, err)
	}
}
