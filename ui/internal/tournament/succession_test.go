package tournament_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
)

// spareDevice has another home's identity, and nothing else.
func spareDevice(t *testing.T, old *home.Home, peers ...string) *services.Online {
	t.Helper()
	dir := t.TempDir()
	identity, err := os.ReadFile(filepath.Join(old.Dir, "identity.json"))
	rig.Check(t, errors.Join(err, os.WriteFile(filepath.Join(dir, "identity.json"), identity, 0o600)))
	return rig.Connect(t, rig.OpenHome(t, dir), peers...)
}

// evening has the second of some homes organise, and those after it enter. The first keeps them in touch.
func evening(t *testing.T, players int, format tourney.Format) (
	all []*services.Online, held *tournament.Tournament, own []*tournament.Tournament,
) {
	t.Helper()
	all = rig.Gathering(t, players+2)
	held = organise(t, all[1], format, 0, 600_000)
	for _, n := range all[2:] {
		own = append(own, enter(t, n, held))
	}
	return all, held, own
}

func wantSameEnd(t *testing.T, games int, all ...*tournament.Tournament) {
	t.Helper()
	final := awaitState(t, all[0], "it ends", isOver)
	for _, own := range all {
		awaitState(t, own, "the chains agree", func(s *tourney.Tournament) bool { return s.Head == final.Head })
	}
	for _, round := range final.Played {
		for _, g := range round.Games {
			if g.Basis() == string(lockstep.Proved) {
				games--
			}
		}
	}
	if games != 0 {
		t.Errorf("the games are %s", scores(final))
	}
}

func TestAnIdentityOnAnotherDeviceTakesItsTournamentBackFromThePlayers(t *testing.T) {
	t.Parallel()
	all, held, own := evening(t, 3, tourney.RoundRobin)
	rig.Check(t, controls(t, held).Start())
	for _, player := range own {
		awaitState(t, player, "it starts", inFirstRound)
	}
	all[1].Close()
	for _, player := range own {
		compete(t, player)
	}
	back, err := spareDevice(t, all[1].Home, all[0].Node.Addrs()...).Tournaments.Reclaim(t.Context(), tournament.Claim{})
	rig.Check(t, err)
	wantSameEnd(t, 3, append(own, back)...)
}

func nameDeputy(t *testing.T, held, deputy *tournament.Tournament, others ...*tournament.Tournament) {
	t.Helper()
	key := deputy.Network().Home.Key()
	rig.Check(t, controls(t, held).NameDeputy(key))
	for _, own := range append(others, deputy) {
		awaitState(t, own, "the deputy is known", func(s *tourney.Tournament) bool { return s.Deputy == key })
	}
}

func TestWhenBothOfficersHaveDrawnARoundEveryHomeSettlesOnOneDraw(t *testing.T) {
	t.Parallel()
	all, held, own := evening(t, 4, tourney.Knockout)
	nameDeputy(t, held, own[0], own[1:]...)
	rig.WantError(t, own[1].TakeOver(), "only the deputy")

	// The organiser's draw reaches one player before both go.
	state := held.State()
	all[1].Close()
	all[5].Close()
	draw, _ := state.NextDraw()
	draw = draw.Swapped(draw.Pairs[0][1], draw.Pairs[1][1])
	for _, n := range []*services.Online{all[1], all[5]} {
		rig.Check(t, tournament.FolderOf(n.Home.Dir, held.ID).Write(state.Length,
			state.Sign(all[1].Home.Identity, tourney.Decision{Pair: &draw})))
	}

	own[0].GoOn()
	rig.Eventually(t, "the deputy has the chair", own[0].Organising)
	rig.Check(t, controls(t, own[0]).Start())
	deputys := own[0].State().Current().Games
	if deputys[0].Players == draw.Pairs[0] || own[0].Code() == "" && own[0].Invite() == "" {
		t.Fatal("the draws are the same, or nobody can join")
	}
	held = resumeIn(t, rig.Connect(t, all[1].Home, all[0].Node.Addrs()...))
	own[3] = resumeIn(t, rig.Connect(t, all[5].Home, all[0].Node.Addrs()...))
	for _, home := range append(own, held) {
		awaitState(t, home, "the deputy's draw holds", func(s *tourney.Tournament) bool {
			return reflect.DeepEqual(s.Current().Games, deputys)
		})
	}
	held.GoOn()
	rig.Eventually(t, "the organiser has the chair back", func() bool { return held.Organising() && !own[0].Organising() })
	for _, player := range own {
		compete(t, player)
	}
	wantSameEnd(t, 3, append(own, held)...)
}

func TestADeputyWhoResumesLeavesTheChairToAnOrganiserWhoIsThere(t *testing.T) {
	t.Parallel()
	_, held, own := evening(t, 2, tourney.DoubleRoundRobin)
	nameDeputy(t, held, own[0])
	own[0].GoOn()
	rig.Check(t, controls(t, held).Start())
	for _, player := range own {
		compete(t, player)
	}
	wantSameEnd(t, 2, append(own, held)...)
	if held.State().Terms != 0 {
		t.Error("the chair has changed hands")
	}
}

func TestAPlayerGoesOnAtASpareDeviceThatCameByInviteWhileTheOpponentWaitsAtTheBoard(t *testing.T) {
	t.Parallel()
	all, held, own := evening(t, 2, tourney.Swiss)
	rig.Check(t, controls(t, held).Start())
	tables := sit(t, own...)
	all[2].Close()

	n := rig.Online(t)
	invitation, err := p2p.ParseInvitation(held.Invite())
	rig.Check(t, err)
	to, err := n.Node.Follow(t.Context(), invitation)
	rig.Check(t, err)
	spare, err := rig.Online(t, all[0].Node.Addrs()...).Tournaments.Attend(to.Poster.ID, to.Invite.Host)
	rig.Check(t, err)
	spare.EnterAs(all[2].Home.Key(), table.Player{})
	rig.Eventually(t, "the organiser is asked", spare.AwaitsApproval)
	rig.Check(t, controls(t, held).Admit(controls(t, held).Applicants()[0]))
	rig.Eventually(t, "the old match no longer matters", func() bool { return own[1].Overruled(tables[0].View()) })
	for _, tbl := range tables {
		tbl.Close()
	}
	compete(t, spare)
	compete(t, own[1])
	wantSameEnd(t, 1, held, spare, own[1])
	if first := held.State().Standings()[0]; first.Key != all[2].Home.Key() || len(held.State().Field) != 2 {
		t.Errorf("%+v wins", first)
	}
}

func TestASilencedChatTakesNoLineInTheLobbyOrAtTheBoard(t *testing.T) {
	t.Parallel()
	all, held, own := evening(t, 2, tourney.Swiss)
	rig.Check(t, controls(t, held).Start())
	white := sit(t, own...)[0]
	for _, silent := range []bool{true, false} {
		rig.Check(t, controls(t, held).Control(func(c *tourney.Controls) { c.Silent = silent }))
		awaitState(t, own[0], "it is known", func(s *tourney.Tournament) bool { return s.Silent == silent })
		for _, err := range []error{all[2].Lobby.Say("hello"), white.Do(0, lockstep.Say{Text: "hello"})} {
			if errors.Is(err, table.ErrSilenced) != silent {
				t.Errorf("silent: %v, and %v", silent, err)
			}
		}
	}
}

func TestAnotherOrganisersTournamentIsTakenUpOnlyByItsID(t *testing.T) {
	t.Parallel()
	all, held, own := evening(t, 2, tourney.Swiss)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	rig.Check(t, controls(t, held).NameDeputy(all[0].Home.Key()))
	if _, err := all[0].Tournaments.Reclaim(ctx, tournament.Claim{Asked: true}); err == nil ||
		tournament.List(all[0].Home.Dir) != nil {
		t.Fatal("it is taken up")
	}
	asked, err := all[0].Tournaments.Reclaim(t.Context(), tournament.Claim{Asked: true, ID: held.ID.Short()})
	if err != nil || asked.ID != own[0].ID {
		t.Error(err)
	}
}

func TestAFieldIsSeededByTheRatingsThatItsPlayersBring(t *testing.T) {
	t.Parallel()
	all := rig.Gathering(t, 3)
	rig.Finished(t, all[2], all[1], rig.RatedRapid, false)
	held := organise(t, all[0], tourney.Swiss, 2, 600_000)
	rig.Eventually(t, "it is rated", func() bool { return len(all[1].Records.Ratings()) == 2 })
	enter(t, all[1], held)
	enter(t, all[2], held)
	seeds := awaitState(t, held, "it starts", inFirstRound).Seeds()
	if rated := rig.RatingsOf(t, all[2].Home.Dir); seeds[0].Key != rated[0].Key || seeds[0].Rating <= seeds[1].Rating {
		t.Errorf("%+v", seeds)
	}
}

func TestALatecomerFindsADeputyWhoIsNamedOnlyLateInALongChain(t *testing.T) {
	t.Parallel()
	all, held, own := evening(t, 2, tourney.Swiss)
	state := awaitState(t, own[0], "the deputy has it all", func(s *tourney.Tournament) bool {
		return s.Head == held.State().Head
	})
	all[1].Close()
	all[2].Close()
	deputy, filler := all[2].Home.Key(), tourney.Announcement{Text: strings.Repeat("♞", tourney.MaxAnnouncement)}
	for _, d := range append(slices.Repeat([]tourney.Decision{{Announce: &filler}}, 400), tourney.Decision{Deputy: &deputy}) {
		e := state.Sign(all[1].Home.Identity, d)
		rig.Check(t, tournament.FolderOf(all[2].Home.Dir, held.ID).Write(state.Length, e))
		next, err := state.Apply(e)
		rig.Check(t, err)
		state = next
	}
	taken := resumeIn(t, rig.Connect(t, all[2].Home, all[0].Node.Addrs()...))
	rig.Check(t, taken.TakeOver())
	late, err := all[0].Tournaments.Attend(held.ID, deputy)
	rig.Check(t, err)
	for _, follower := range []*tournament.Tournament{late, own[1]} {
		awaitState(t, follower, "it follows the deputy", func(s *tourney.Tournament) bool { return s.Chair == deputy })
	}
}
