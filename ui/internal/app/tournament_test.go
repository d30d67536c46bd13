package app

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

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/pgn"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/p2p"
)

func organise(t *testing.T, n *Network, format tourney.Format, players int, wait lockstep.Millis) *Tournament {
	t.Helper()
	held, err := n.Organise(tourney.Charter{Conditions: casual, Format: format, Players: players, Wait: wait})
	check(t, err)
	return held
}

// enter waits for the place, so that the order of entry is known.
func enter(t *testing.T, n *Network, held *Tournament) *Tournament {
	t.Helper()
	own, err := n.Attend(held.ID, held.organiser)
	check(t, err)
	own.Enter(Player{})
	eventually(t, "the organiser answers", func() bool { return !own.Asking() })
	return own
}

func awaitState(t *testing.T, own *Tournament, what string, holds func(*tourney.Tournament) bool) *tourney.Tournament {
	t.Helper()
	eventually(t, what, func() bool { return own.State() != nil && holds(own.State()) })
	return own.State()
}

func isOver(t *tourney.Tournament) bool { return t.Over }

// compete plays until the tournament ends. White plays e4 and Black resigns.
func compete(t *testing.T, own *Tournament) {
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
			table, err := own.network.Open(id, TableConfig{})
			if err != nil {
				return
			}
			for changed := table.Changed(); !table.View().Result.Over() && ctx.Err() == nil; changed = table.Changed() {
				if v := table.View(); len(Waiting(v, engine.White)) > 0 {
					_ = table.Do(engine.White, lockstep.Act{Action: "e2e4"}) // a failure shows in the standings
				} else if len(Waiting(v, engine.Black)) > 0 {
					_ = table.Do(engine.Black, lockstep.Resign{})
				}
				select {
				case <-changed:
				case <-ctx.Done():
				}
			}
			table.Close()
		}
	}()
}

func scores(t *tourney.Tournament) string {
	var all []string
	for _, round := range t.Played {
		for _, g := range round.Games {
			all = append(all, ScoreWords(g))
		}
	}
	return strings.Join(all, ", ")
}

func TestARoundRobinWithAByeAndAPlayingOrganiserEndsTheSameEverywhereAndExports(t *testing.T) {
	t.Parallel()
	all := gathering(t, 4)
	for i, name := range []string{`=HYPERLINK("x")`, "Zoë, \"the\"", "a;@b"} {
		all[i].config.Name = name
	}
	held := organise(t, all[0], tourney.RoundRobin, 3, 60_000)
	watcher, err := all[3].Attend(held.ID, held.organiser)
	check(t, err)
	attending := []*Tournament{watcher}
	for _, n := range all[:3] {
		attending = append(attending, enter(t, n, held))
		compete(t, attending[len(attending)-1])
	}
	final := awaitState(t, held, "it ends", isOver)
	for _, own := range attending {
		awaitState(t, own, "the end is known", isOver)
		if stored, err := own.network.home.ReadTournament(held.ID); err != nil || !reflect.DeepEqual(stored.Standings(), final.Standings()) {
			t.Errorf("the standings differ: %v", err)
		}
		eventually(t, "it no longer reopens", func() bool { _, found := own.network.home.InterruptedTournament(); return !found })
	}
	wantError(t, watcher.Finish(), "only the organiser")
	exported, marked := bytes.CutPrefix(TournamentCSV(final), []byte("\ufeff"))
	rows, err := csv.NewReader(bytes.NewReader(exported)).ReadAll()
	check(t, err)
	if !marked || rows[1][2] != `'=HYPERLINK("x")` || rows[2][2] != "Zoë, \"the\"" || rows[3][2] != "a;'@b" ||
		strings.Join(rows[1][4:], "|") != "1|2|1|1|false|bye|lost as Black against 3|won as White against 2" {
		t.Errorf("%q", rows)
	}
	text, err := TournamentPGN(final)
	check(t, err)
	var read []string
	for g, err := range pgn.Read(bytes.NewReader(text)) {
		check(t, err)
		read = append(read, g.Tag("Round")+" "+string(g.Actions()[0])+" "+string(g.Result))
	}
	if !slices.Equal(read, []string{"1.1 e2e4 1-0", "2.1 e2e4 1-0", "3.1 e2e4 1-0"}) {
		t.Errorf("%q", read)
	}
}

func TestWhatLooksLikeAFormulaStaysText(t *testing.T) {
	for name, want := range map[string]string{"=1+1": "'=1+1", "+1": "'+1", "-x": "'-x", "@a": "'@a", "＝1": "'＝1", `"=1`: `'"=1`, "a; =1": "a;' =1", "Anne-Marie": "Anne-Marie", "": ""} {
		if got := asText(name); got != want {
			t.Errorf("%q becomes %q", name, got)
		}
	}
}

func TestANoShowLosesAndIsWithdrawnAndALatecomerIsPaired(t *testing.T) {
	t.Parallel()
	all := gathering(t, 4)
	held := organise(t, all[0], tourney.Swiss, 0, 2_000)
	wantError(t, held.Start(), "at least two")
	compete(t, enter(t, all[1], held))
	absent := enter(t, all[2], held)
	check(t, held.Start())
	compete(t, enter(t, all[3], held))
	final := awaitState(t, held, "it ends", isOver)
	if got := scores(final); got != "1–0 (no-show), 1–0" || !final.Field[1].Withdrawn || final.Current().Games[0].SideOf(all[3].home.Key()) == engine.Nobody {
		t.Errorf("%s in %+v", got, final.Field)
	}
	awaitState(t, absent, "the no-show hears of it", isOver)
	if text, err := TournamentPGN(final); err != nil || !bytes.Contains(text, []byte(`[Standing "no-show"]`)) {
		t.Errorf("%s, %v", text, err)
	}
}

func TestAWithdrawalForfeitsAtOnceAndABlockedPlayerIsRefused(t *testing.T) {
	t.Parallel()
	all := gathering(t, 4)
	check(t, all[0].home.Change(func(s *Settings) { Mark(&s.Blocked, all[3].known(), true) }))
	held := organise(t, all[0], tourney.Swiss, 2, 600_000)
	refused := enter(t, all[3], held)
	_, problem := refused.Link()
	_, err := refused.NextMatch(t.Context())
	wantError(t, errors.Join(err, problem), "not in the tournament\nthe organiser refused: you cannot enter")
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
	all := gathering(t, 3)
	held := organise(t, all[1], tourney.Swiss, 2, 600_000)
	players := []*Tournament{enter(t, all[0], held), enter(t, all[2], held)}
	for _, own := range players {
		awaitState(t, own, "it starts", func(s *tourney.Tournament) bool { return len(s.Played) == 1 })
	}
	all[1].Close()
	for _, own := range players {
		compete(t, own)
	}
	eventually(t, "the game is played", func() bool {
		history, _ := all[0].home.History()
		return len(history) == 1 && history[0].Details.Settled
	})
	all[0].Close()
	all[2].Close()

	// A player's damaged copy is fetched again.
	err := os.Truncate(all[0].home.tournamentDir(held.ID).entryPath(1), 50)
	check(t, err)
	organiser := connect(t, all[1].home)
	for _, n := range []*Network{organiser, connect(t, all[0].home, organiser.Addrs()...)} {
		stored, found := n.home.InterruptedTournament()
		if held, err = n.Attend(stored.ID, stored.Organiser); !found || err != nil {
			t.Fatalf("found: %v (%v)", found, err)
		}
	}
	if got := scores(awaitState(t, held, "it ends", isOver)); got != "1–0" {
		t.Error(got)
	}
}

func TestAGameThatKeepsBeingAbortedWaitsForARulingAndFalseVisitsChangeNothing(t *testing.T) {
	t.Parallel()
	all := gathering(t, 4)
	held := organise(t, all[0], tourney.Swiss, 2, 600_000)
	own := []*Tournament{enter(t, all[1], held), enter(t, all[2], held)}
	state := awaitState(t, held, "it starts", func(s *tourney.Tournament) bool { return len(s.Played) == 1 })
	stranger := madeUp(t, [2]ed25519.PrivateKey{all[1].home.identity, all[2].home.identity}, casual, time.Now(), 2, lockstep.Resign{})
	for _, v := range []visit{{Record: stranger.Export()}, {Record: []byte("junk")}, {Length: 99}, {Length: 1}, {Record: make([]byte, 2*tourney.MaxEntry)}} {
		c, err := all[3].node.Call(t.Context(), held.organiser, nil, tourneyService)
		check(t, err)
		v.Tournament = held.ID
		_ = p2p.Send(c, v) // it may be cut off
		if b, err := p2p.Receive[bulletin](c, 1<<20); err == nil && b.Refusal == 0 && !b.Differs || held.State() != state {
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
		abort(t, all[1].home, id)
		all[1].Announce()
		table := open(t, all[2], id)
		await(t, table, func(v lockstep.View) bool { return v.Result.Over() })
		table.Close()
	}
	eventually(t, "a ruling is wanted", func() bool { return len(held.AwaitingRulings()) == 1 })
	wantError(t, held.Rule(tourney.Board{Round: 1, Number: 2}, tourney.Drawn), "has no board 2")
	check(t, held.Rule(tourney.Board{Round: 1, Number: 1}, tourney.Drawn))
	if got := scores(awaitState(t, own[1], "it ends", isOver)); got != "½–½ (ruled)" {
		t.Error(got)
	}
}

// abort does what a player could after waiting.
func abort(t *testing.T, h *Home, id lockstep.MatchID) {
	t.Helper()
	log, stored, err := h.archive.Open(id)
	check(t, err)
	m, _, err := lockstep.Resume(lockstep.Config{Catalogue: games.Lookup, Identities: []ed25519.PrivateKey{h.identity}}, stored.Items, lockstep.Instant{})
	check(t, errors.Join(err, m.Do(engine.White, lockstep.Abort{}, lockstep.Instant{Awake: time.Hour})))
	check(t, errors.Join(log.Append(m.Drain().Store), log.Close()))
}
