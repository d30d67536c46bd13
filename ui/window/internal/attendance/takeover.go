package attendance

import (
	"context"

	"rookery/lockstep"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/thread"
)

// reclaim goes on with a tournament that this identity ran on another device, as soon as a player brings it.
func (a *Attendance) reclaim(ctx context.Context, run *thread.Thread, network *services.Online, claim tournament.Claim) {
	t, err := network.Tournaments.Reclaim(ctx, claim)
	if t == nil && ctx.Err() != nil {
		return
	}
	if err == nil {
		if own, _ := t.State().At(a.Home.Key()); !own.Withdrawn {
			t.Enter(table.Player{})
		}
	}
	run.Post(func() {
		a.Report(err)
		if err == nil {
			a.visited = t.ID
			a.follow(t)
			a.Opened()
		}
	})
}

// TakeBack also lets the players on other networks look this device up, until one has come or it is cancelled.
func (a *Attendance) TakeBack() {
	a.Search.Run(words.Say("Waiting for the players of your tournament…"),
		func(ctx context.Context, network *services.Online, _ table.Player) (lockstep.MatchID, error) {
			a.reclaim(ctx, a.Thread, network, tournament.Claim{Asked: true})
			return lockstep.MatchID{}, context.Canceled // no match is opened
		})
}

// TakeOver asks for the chair. The tournament's screen changes once it has come.
func (a *Attendance) TakeOver() {
	if a.current.MayTakeOver() {
		a.Report(a.current.TakeOver())
		a.Opened()
	}
}
