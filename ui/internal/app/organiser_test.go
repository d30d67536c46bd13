package app

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/matchtest"
	"rookery/lockstep/tourney"
)

func hasRounds(rounds int) func(*tourney.Tournament) bool {
	return func(s *tourney.Tournament) bool { return len(s.Played) == rounds }
}

func resumeIn(t *testing.T, n *Network) *Tournament {
	t.Helper()
	stored, found := n.home.InterruptedTournament()
	if !found {
		t.Fatal("no tournament is interrupted")
	}
	resumed, err := n.Attend(stored.ID, stored.Organiser)
	check(t, err)
	return resumed
}

// sit gives the tables of two players who are paired, by side.
func sit(t *testing.T, players ...*Tournament) (tables [2]*Table) {
	t.Helper()
	ids := make(chan lockstep.MatchID, len(players))
	for _, p := range players {
		go func() {
			id, _ := p.NextMatch(t.Context())
			ids <- id
		}()
	}
	id, _ := <-ids, <-ids
	for _, p := range players {
		g, _ := p.OwnGame()
		tables[g.SideOf(p.network.home.Key())] = open(t, p.network, id)
	}
	return tables
}

func TestAnOrganiserWhoHasLostEntriesGetsThemBackFromThePlayers(t *testing.T) {
	t.Parallel()
	cutTo := func(length int) func(tournamentDir) error {
		return func(d tournamentDir) (err error) {
			for _, name := range d.entryNames()[length:] {
				err = errors.Join(err, os.Remove(filepath.Join(string(d), name)))
			}
			return err
		}
	}
	for name, c := range map[string]struct {
		spoil func(tournamentDir) error
		forks bool
	}{
		"an early backup":               {spoil: cutTo(1)},
		"a backup from before the draw": {spoil: cutTo(3)},
		"an empty entry":                {spoil: func(d tournamentDir) error { return os.Truncate(d.entryPath(1), 0) }},
		"an empty charter":              {spoil: func(d tournamentDir) error { return os.Truncate(d.entryPath(0), 0) }},
		"a backup that has signed on":   {spoil: cutTo(2), forks: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			all := gathering(t, 3)
			held := organise(t, all[0], tourney.Swiss, 2, 600_000)
			players := []*Tournament{enter(t, all[1], held), enter(t, all[2], held)}
			for _, own := range players {
				awaitState(t, own, "it starts", hasRounds(1))
			}
			drawn, dir := held.State(), held.dir
			all[0].Close()
			check(t, c.spoil(dir))
			if c.forks {
				short, _, err := dir.read(2)
				check(t, errors.Join(err, dir.write(2, short.Sign(all[0].home.identity, tourney.Decision{Withdraw: &short.Field[0].Key}))))
			}
			held = resumeIn(t, connect(t, all[0].home))
			awaitState(t, held, "the chain is back", func(s *tourney.Tournament) bool { return s.Head == drawn.Head })
			for _, own := range players {
				compete(t, own)
			}
			final := awaitState(t, held, "it ends", isOver)
			if stored, err := all[0].home.ReadTournament(held.ID); err != nil || stored.Head != final.Head || scores(final) != "1–0" {
				t.Errorf("%s (%v)", scores(final), err)
			}
		})
	}
}

func TestAPlayerWhoHoldsAShorterForkGivesItUp(t *testing.T) {
	t.Parallel()
	all := gathering(t, 3)
	held := organise(t, all[0], tourney.Swiss, 0, 600_000)
	own := enter(t, all[1], held)
	short := own.State()
	all[1].Close()
	check(t, own.dir.write(short.Length, short.Sign(all[0].home.identity, tourney.Decision{Withdraw: &short.Field[0].Key})))
	enter(t, all[2], held)
	check(t, held.Start())
	awaitState(t, resumeIn(t, connect(t, all[1].home, all[0].Addrs()...)), "it follows the organiser", hasRounds(1))
}

func TestAPlayerWhoIsReadyAndNeverMovesLosesAfterTheWait(t *testing.T) {
	t.Parallel()
	for moves, want := range []string{"0–1 (no-show)", "1–0 (no-show)"} {
		all := gathering(t, 3)
		held := organise(t, all[0], tourney.Swiss, 2, 4_000)
		tables := sit(t, enter(t, all[1], held), enter(t, all[2], held))
		if moves == 1 {
			act(t, tables[engine.White], engine.White, "e2e4")
		}
		if got := scores(awaitState(t, held, "it ends", isOver)); got != want {
			t.Errorf("after %d moves: %s", moves, got)
		}
	}
}

func TestAContestedGameIsReplayedAndOneThatIsOverruledIsRatedNowhere(t *testing.T) {
	t.Parallel()
	all := gathering(t, 4)
	held, err := all[0].Organise(tourney.Charter{Conditions: ratedRapid, Format: tourney.Swiss, Players: 2, Wait: 600_000})
	check(t, err)
	players, bystander := []*Tournament{enter(t, all[1], held), enter(t, all[2], held)}, all[3].home
	tables := sit(t, players...)
	for ply, action := range []engine.Action{"e2e4", "e7e5", "g1f3"} {
		act(t, tables[ply%2], engine.Side(ply%2), action)
	}
	id := await(t, tables[engine.Black], func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] }).ID

	// White hands the organiser a false claim, and tells Black nothing.
	white := tables[engine.White].network
	stored, err := white.home.archive.Read(id)
	check(t, err)
	forged := lockstep.Share(append(stored.Items, matchtest.Alone(t, games.Lookup, white.home.identity, stored.Items, lockstep.ClaimWin{})...))
	if b, _ := held.receive(t.Context(), white.home.Key(), visit{Record: forged}); b.Refusal != 0 {
		t.Fatal(b.Refusal)
	}
	eventually(t, "it is contested", func() bool { return len(held.AwaitingRulings()) == 1 })
	c := held.AwaitingRulings()[0]
	if words := ReachWords(c); c.Result.Standing != lockstep.Disputed || strings.Count(words, "all the time") != 2 {
		t.Errorf("%s: %s", c.Result.Standing, words)
	}
	for _, table := range tables {
		table.Close()
	}

	check(t, held.Replay(c.Board))
	for _, own := range players {
		awaitState(t, own, "the replay is known", func(s *tourney.Tournament) bool { return s.Current().Games[0].Open() })
		compete(t, own)
	}
	awaitState(t, held, "it ends", isOver)
	homes := []*Home{all[0].home, all[1].home, all[2].home, bystander}
	rated := func(players int) {
		t.Helper()
		for _, h := range homes {
			eventually(t, "the leaderboards agree", func() bool {
				table := ratingsOf(t, h.Dir)
				return len(table) == players && reflect.DeepEqual(table, ratingsOf(t, bystander.Dir))
			})
		}
	}
	rated(2)
	check(t, held.Rule(c.Board, tourney.BlackWins))
	rated(0)
	check(t, held.Rule(c.Board, tourney.Undecided))
	rated(2)
}

func TestTheOrganiserCountsHowLongEachPlayerWasOutOfReach(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := tourney.Game{Board: tourney.Board{Round: 1, Number: 1}, Players: [2]lockstep.Key{{1}, {2}}}
		state, d := &tourney.Tournament{Played: []tourney.Round{{Games: []tourney.Game{g}}}}, newDesk(false)
		for second := range 100 {
			for side, key := range g.Players {
				if side == int(engine.White) || second <= 20 || second > 90 {
					d.contacts[key] = contact{at: time.Now(), attendance: atTheBoard}
				}
			}
			d.observe(state, g, false)
			time.Sleep(time.Second)
		}
		state.Played[0].Games[0].Record, state.Played[0].Games[0].Result.Standing = []byte{1}, lockstep.Disputed
		if got := ReachWords(d.cases(state)[0]); got != "You could reach White all the time. Black was out of your reach for 1:10." {
			t.Error(got)
		}
	})
}
