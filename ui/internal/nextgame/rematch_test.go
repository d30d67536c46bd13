package nextgame_test

import (
	"testing"
	"time"

	"go.uber.org/goleak"

	"rookery/engine"
	"rookery/lockstep/rematch"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A talker is a rematch with its home.
type talker struct {
	*nextgame.Rematch
	network *services.Online
}

func talk(t *testing.T, drawn bool, lasts time.Duration) (host, guest talker) {
	t.Helper()
	t.Parallel()
	a, b := rig.Online(t), rig.Online(t)
	white, black := rig.Finished(t, a, b, rig.Casual, drawn)
	return talker{a.Rematches.Lasting(white, lasts), a}, talker{b.Rematches.Lasting(black, lasts), b}
}

func reaches(t *testing.T, r talker, step rematch.Step) rematch.State {
	t.Helper()
	rig.Eventually(t, "the step "+string(step), func() bool { return r.State().Step == step })
	return r.State()
}

func TestTheWinnerProposesTheSameMatchWithTheColoursSwapped(t *testing.T) {
	loser, winner := talk(t, false, rematch.StepLasts)
	rig.WantError(t, loser.Propose(loser.Usual()), "not for you")
	rig.WantError(t, loser.Accept(), "nothing is proposed")
	if left := time.Until(reaches(t, winner, rematch.YouChoose).Deadline); left > 105*time.Second ||
		rematch.StepLasts != 105*time.Second {
		t.Errorf("the step lasts %v", left)
	}
	rig.Check(t, winner.Propose(winner.Usual()))
	if reaches(t, loser, rematch.TheyProposed).Changed {
		t.Error("the usual rematch counts as changed")
	}
	rig.Check(t, loser.Accept())
	id := reaches(t, winner, rematch.Agreed).Match
	rig.Open(t, loser.network, reaches(t, loser, rematch.Agreed).Match)
	rig.Act(t, rig.Open(t, winner.network, id), engine.White, "d2d4")
}

func TestTheLoserMayAskToChooseAndChangedRulesAreMarked(t *testing.T) {
	loser, winner := talk(t, false, rematch.StepLasts)
	first := winner.State().Deadline
	rig.Check(t, loser.Pass())
	rig.Eventually(t, "the winner is asked", func() bool { return winner.State().Asked })
	if s := winner.State(); s.Step != rematch.YouChoose || !s.Deadline.After(first) || loser.Pass() == nil {
		t.Errorf("%+v", s)
	}
	rig.Check(t, winner.Pass())
	reaches(t, loser, rematch.YouChoose)
	rig.WantError(t, loser.Pass(), "cannot change hands")
	other := loser.Usual()
	other.Game = "atomic"
	rig.Check(t, loser.Propose(other))
	if s := reaches(t, winner, rematch.TheyProposed); !s.Changed || s.Proposal.Game != "atomic" {
		t.Errorf("%+v", s)
	}
	winner.Leave()
	rig.WantError(t, reaches(t, loser, rematch.Closed).Why, "has left")
}

func TestAfterADrawTheHostProposesAndSilenceAcceptsNothing(t *testing.T) {
	host, guest := talk(t, true, 2*time.Second)
	rig.Check(t, host.Propose(host.Usual()))
	for _, r := range []talker{host, guest} {
		rig.WantError(t, reaches(t, r, rematch.Closed).Why, "run out")
		if history, _ := r.network.Home.Library.History(); len(history) != 1 || r.Accept() == nil {
			t.Errorf("there are %d matches", len(history))
		}
	}
}

func TestAnOpponentWhoJustStopsEndsTheTalk(t *testing.T) {
	loser, winner := talk(t, false, rematch.StepLasts)
	winner.network.Close()
	rig.WantError(t, reaches(t, loser, rematch.Closed).Why, "has left")
}

func TestTheLosersWishIsGrantedWithNoSecondPressButChangedRulesAreNot(t *testing.T) {
	for game, want := range map[string]rematch.Step{"standard": rematch.Agreed, "atomic": rematch.TheyProposed} {
		t.Run(game, func(t *testing.T) {
			loser, winner := talk(t, false, rematch.StepLasts)
			rig.WantError(t, winner.Wish(), "nobody to ask")
			rig.Check(t, loser.Wish())
			rig.Eventually(t, "the winner hears of it", func() bool { return winner.State().Wished })
			next := winner.Usual()
			next.Game = game
			rig.Check(t, winner.Propose(next))
			if s := reaches(t, loser, want); s.Granted() {
				t.Errorf("%+v", s)
			}
		})
	}
}
