package tournament_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/matchtest"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
)

func inFirstRound(s *tourney.Tournament) bool { return len(s.Played) == 1 }

func resumeIn(t *testing.T, n *services.Online) *tournament.Tournament {
	t.Helper()
	stored, found := tournament.Interrupted(n.Home.Dir)
	if !found {
		t.Fatal("no tournament is interrupted")
	}
	resumed, err := n.Tournaments.Attend(stored.ID, stored.Organiser)
	rig.Check(t, err)
	return resumed
}

// sit gives the tables of two players who are paired, by side.
func sit(t *testing.T, players ...*tournament.Tournament) (tables [2]*table.Table) {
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
		tables[g.SideOf(p.Network().Home.Key())] = openAt(t, p, id)
	}
	return tables
}

func TestAnOrganiserWhoHasLostEntriesGetsThemBackFromThePlayers(t *testing.T) {
	t.Parallel()
	cutTo := func(length int) func(tournament.Folder) error {
		return func(d tournament.Folder) (err error) {
			for _, name := range d.EntryNames()[length:] {
				err = errors.Join(err, os.Remove(filepath.Join(string(d), name)))
			}
			return err
		}
	}
	for name, c := range map[string]struct {
		spoil func(tournament.Folder) error
		forks bool
	}{
		"an early backup":               {spoil: cutTo(1)},
		"a backup from before the draw": {spoil: cutTo(3)},
		"an empty entry":                {spoil: func(d tournament.Folder) error { return os.Truncate(d.EntryPath(1), 0) }},
		"an empty charter":              {spoil: func(d tournament.Folder) error { return os.Truncate(d.EntryPath(0), 0) }},
		"a backup that has signed on":   {spoil: cutTo(2), forks: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			all := rig.Gathering(t, 3)
			held := organise(t, all[0], tourney.Swiss, 2, 600_000)
			players := []*tournament.Tournament{enter(t, all[1], held), enter(t, all[2], held)}
			for _, own := range players {
				awaitState(t, own, "it starts", inFirstRound)
			}
			drawn, dir := held.State(), tournament.FolderOf(all[0].Home.Dir, held.ID)
			all[0].Close()
			rig.Check(t, c.spoil(dir))
			if c.forks {
				short, _, err := dir.Read(2)
				rig.Check(t, errors.Join(err,
					dir.Write(2, short.Sign(all[0].Home.Identity, tourney.Decision{Withdraw: &short.Field[0].Key}))))
			}
			held = resumeIn(t, rig.Connect(t, all[0].Home))
			awaitState(t, held, "the chain is back", func(s *tourney.Tournament) bool { return s.Head == drawn.Head })
			for _, own := range players {
				compete(t, own)
			}
			final := awaitState(t, held, "it ends", isOver)
			if stored, err := tournament.Read(all[0].Home.Dir, held.ID); err != nil ||
				stored.Head != final.Head || scores(final) != "1–0" {
				t.Errorf("%s (%v)", scores(final), err)
			}
		})
	}
}

func TestAPlayerWhoHoldsAShorterForkGivesItUp(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 3)
	held := organise(t, all[0], tourney.Swiss, 0, 600_000)
	own := enter(t, all[1], held)
	short := own.State()
	all[1].Close()
	rig.Check(t, tournament.FolderOf(all[1].Home.Dir, own.ID).Write(short.Length,
		short.Sign(all[0].Home.Identity, tourney.Decision{Withdraw: &short.Field[0].Key})))
	enter(t, all[2], held)
	rig.Check(t, controls(t, held).Start())
	awaitState(t, resumeIn(t, rig.Connect(t, all[1].Home, all[0].Node.Addrs()...)), "it follows the organiser", inFirstRound)
}

func TestAPlayerWhoIsReadyAndNeverMovesLosesAfterTheWait(t *testing.T) {
	t.Parallel()
	for moves, want := range []string{"0–1 (no-show)", "1–0 (no-show)"} {
		all := rig.Gathering(t, 3)
		held := organise(t, all[0], tourney.Swiss, 2, 4_000)
		tables := sit(t, enter(t, all[1], held), enter(t, all[2], held))
		if moves == 1 {
			rig.Act(t, tables[engine.White], engine.White, "e2e4")
		}
		if got := scores(awaitState(t, held, "it ends", isOver)); got != want {
			t.Errorf("after %d moves: %s", moves, got)
		}
	}
}

func TestAContestedGameIsReplayedAndOneThatIsOverruledIsRatedNowhere(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 4)
	held, err := all[0].Tournaments.Organise(tourney.Charter{
		Conditions: rig.RatedRapid, Format: tourney.Swiss, Players: 2, Wait: 600_000,
	}, tourney.Controls{})
	rig.Check(t, err)
	players, bystander := []*tournament.Tournament{enter(t, all[1], held), enter(t, all[2], held)}, all[3].Home
	tables := sit(t, players...)
	for ply, action := range []engine.Action{"e2e4", "e7e5", "g1f3"} {
		rig.Act(t, tables[ply%2], engine.Side(ply%2), action)
	}
	id := rig.Await(t, tables[engine.Black], func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] }).ID

	// White hands the organiser a false claim, and tells Black nothing.
	white := all[1]
	if tables[engine.White].View().Players[engine.White].Key != white.Home.Key() {
		white = all[2]
	}
	stored, err := white.Home.Library.Archive.Read(id)
	rig.Check(t, err)
	forged := lockstep.Share(append(stored.Items,
		matchtest.Alone(t, games.Lookup, white.Home.Identity, stored.Items, lockstep.ClaimWin{})...))
	if b, _ := controls(t, held).Receive(t.Context(), white.Home.Key(), attend.Visit{Record: forged}); b.Refusal != 0 {
		t.Fatal(b.Refusal)
	}
	rig.Eventually(t, "it is contested", func() bool { return len(controls(t, held).AwaitingRulings()) == 1 })
	c := controls(t, held).AwaitingRulings()[0]
	if words := describe.Reach(c); c.Result.Standing != lockstep.Disputed || strings.Count(words, "all the time") != 2 {
		t.Errorf("%s: %s", c.Result.Standing, words)
	}
	for _, tbl := range tables {
		tbl.Close()
	}

	rig.Check(t, controls(t, held).Replay(c.Board))
	for _, own := range players {
		awaitState(t, own, "the replay is known", func(s *tourney.Tournament) bool { return s.Current().Games[0].Open() })
		compete(t, own)
	}
	awaitState(t, held, "it ends", isOver)
	homes := []*home.Home{all[0].Home, all[1].Home, all[2].Home, bystander}
	rated := func(players int) {
		t.Helper()
		for _, h := range homes {
			rig.Eventually(t, "the leaderboards agree", func() bool {
				tbl := rig.RatingsOf(t, h.Dir)
				return len(tbl) == players && reflect.DeepEqual(tbl, rig.RatingsOf(t, bystander.Dir))
			})
		}
	}
	rated(2)
	rig.Check(t, controls(t, held).Rule(c.Board, tourney.BlackWins))
	rated(0)
	rig.Check(t, controls(t, held).Rule(c.Board, tourney.Undecided))
	rated(2)
}

func openAt(t *testing.T, p *tournament.Tournament, id lockstep.MatchID) *table.Table {
	t.Helper()
	opened, err := p.Network().Open(id, table.Options{})
	rig.Check(t, err)
	return opened
}

func TestANewIdentityDoesNotGoBackToTheOldOnesTournament(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 2)
	enter(t, all[1], organise(t, all[0], tourney.Swiss, 2, 600_000))
	for _, n := range all {
		rig.Eventually(t, "it is noted", func() bool { _, found := tournament.Interrupted(n.Home.Dir); return found })
		n.Close()
		rig.Check(t, n.Home.Close())
		_, _, err := home.NewIdentityIn(n.Home.Dir, true)
		rig.Check(t, err)
		if _, found := tournament.Interrupted(n.Home.Dir); found || len(tournament.List(n.Home.Dir)) != 1 {
			t.Errorf("it is attended: %v", found)
		}
	}
}
