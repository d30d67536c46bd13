package app

import (
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep"
)

// finished is a match that Black, the guest, has won or drawn, with both tables still open.
func finished(t *testing.T, host, guest *Network, conditions lockstep.Conditions, drawn bool) (white, black *Table) {
	t.Helper()
	_, id := seat(t, host, guest, conditions)
	white, black = open(t, host, id), open(t, guest, id)
	act(t, white, engine.White, "e2e4")
	act(t, black, engine.Black, "e7e5")
	await(t, white, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.White] })
	if drawn {
		check(t, white.Do(engine.White, lockstep.Propose{}))
		await(t, black, func(v lockstep.View) bool { return len(v.Lanes[0].Offers) > 0 })
		check(t, black.Do(engine.Black, lockstep.Propose{}))
	} else {
		check(t, white.Do(engine.White, lockstep.Resign{}))
	}
	for _, table := range []*Table{white, black} {
		await(t, table, func(v lockstep.View) bool { return v.Delivered })
	}
	return white, black
}

func talk(t *testing.T, drawn bool, lasts time.Duration) (host, guest *Rematch) {
	t.Helper()
	t.Parallel()
	white, black := finished(t, online(t), online(t), casual, drawn)
	return white.rematch(lasts), black.rematch(lasts)
}

func reaches(t *testing.T, r *Rematch, step RematchStep) RematchState {
	t.Helper()
	eventually(t, "the step "+string(step), func() bool { return r.State().Step == step })
	return r.State()
}

func TestTheWinnerProposesTheSameMatchWithTheColoursSwapped(t *testing.T) {
	loser, winner := talk(t, false, stepLasts)
	wantError(t, loser.Propose(loser.Usual()), "not for you")
	wantError(t, loser.Accept(), "nothing is proposed")
	if left := time.Until(reaches(t, winner, YouChoose).Deadline); left > 105*time.Second || stepLasts != 105*time.Second {
		t.Errorf("the step lasts %v", left)
	}
	check(t, winner.Propose(winner.Usual()))
	if reaches(t, loser, TheyProposed).Changed {
		t.Error("the usual rematch counts as changed")
	}
	check(t, loser.Accept())
	id := reaches(t, winner, Agreed).Match
	open(t, loser.table.network, reaches(t, loser, Agreed).Match)
	act(t, open(t, winner.table.network, id), engine.White, "d2d4")
}

func TestTheLoserMayAskToChooseAndChangedRulesAreMarked(t *testing.T) {
	loser, winner := talk(t, false, stepLasts)
	first := winner.State().Deadline
	check(t, loser.Pass())
	eventually(t, "the winner is asked", func() bool { return winner.State().Asked })
	if s := winner.State(); s.Step != YouChoose || !s.Deadline.After(first) || loser.Pass() == nil {
		t.Errorf("%+v", s)
	}
	check(t, winner.Pass())
	reaches(t, loser, YouChoose)
	wantError(t, loser.Pass(), "cannot change hands")
	other := loser.Usual()
	other.Game = "atomic"
	check(t, loser.Propose(other))
	if s := reaches(t, winner, TheyProposed); !s.Changed || s.Proposal.Game != "atomic" {
		t.Errorf("%+v", s)
	}
	winner.Leave()
	wantError(t, reaches(t, loser, Closed).Why, "has left")
}

func TestAfterADrawTheHostProposesAndSilenceAcceptsNothing(t *testing.T) {
	host, guest := talk(t, true, 2*time.Second)
	check(t, host.Propose(host.Usual()))
	for _, r := range []*Rematch{host, guest} {
		wantError(t, reaches(t, r, Closed).Why, "run out")
		if history, _ := r.table.network.home.History(); len(history) != 1 || r.Accept() == nil {
			t.Errorf("there are %d matches", len(history))
		}
	}
}

func TestAnOpponentWhoJustStopsEndsTheTalk(t *testing.T) {
	loser, winner := talk(t, false, stepLasts)
	winner.table.network.Close()
	wantError(t, reaches(t, loser, Closed).Why, "has left")
}

func TestTheAftermathHasTheRatingChangeAndTheRunningScore(t *testing.T) {
	t.Parallel()
	a, b, rated := online(t), online(t), casual
	rated.Rated = true
	white, _ := finished(t, a, b, rated, false)
	if got := a.home.Aftermath(white.View()).Words(); got != "Rating 1258? (-242). Your score: 0–1." {
		t.Error(got)
	}
	finished(t, b, online(t), casual, false)
	white, _ = finished(t, b, a, casual, true)
	if got := b.home.Aftermath(white.View()).Words(); got != "Your score: 1½–½." {
		t.Error(got)
	}
	storeResigned(t, b.home, [2]*Home{b.home, a.home}, casual, time.Now().Add(-sittingGap-time.Minute))
	if got := b.home.Aftermath(white.View()).Words(); got != "Your score: 1½–½, and 1½–1½ in all." {
		t.Error(got)
	}
}
