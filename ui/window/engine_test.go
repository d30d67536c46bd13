package window

import (
	"slices"
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/uci/ucitest"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// seatedWithEngine has an outside engine play Black online. It answers the first move, and then thinks for ever.
func (d *desk) seatedWithEngine() (white, owner *user) {
	program := ucitest.Fake(d, `[ -n "$moved" ] || echo bestmove e7e5; moved=1`)
	white, owner = d.pair()
	owner.change(func(s *home.Settings) { s.Engine = program })
	owner.choice.EngineSeated = true
	white.starts("Nearby", "White")
	owner.goTo(nav.Lobby)
	owner.press("Take seat")
	white.moves("e2e4")
	owner.wantScore("e4 e5")
	return white, owner
}

// The engine answers offers and claims at once, so the screen is handed the views that it could catch sight of.
func TestAPersonWhoseEnginePlaysIsAskedNothing(t *testing.T) {
	_, owner := newDesk(t).seatedWithEngine()
	played := owner.match().View
	show := func(words string, change func(*lockstep.View, *lockstep.LaneView)) {
		t.Helper()
		view := played
		view.Lanes = slices.Clone(played.Lanes)
		change(&view, &view.Lanes[0])
		owner.restage(view)
		owner.sees(words)
		if owner.underWay() && len(within[*look.Button](owner.match().Frame.Panel.Box)) > 0 {
			t.Errorf("there are buttons to press:\n%s", owner.words())
		}
	}
	for _, kind := range []lockstep.OfferKind{lockstep.DrawOffer, lockstep.TakebackOffer} {
		show("White has offered a "+kind.String(), func(_ *lockstep.View, lane *lockstep.LaneView) {
			lane.Offers = []lockstep.Offer{{By: engine.White, Kind: kind}}
		})
	}
	show("Reconnecting", func(v *lockstep.View, lane *lockstep.LaneView) { v.Linked, lane.CanClaimWin = false, true })
	show("White to move", func(v *lockstep.View, _ *lockstep.LaneView) { v.CanAbort = true })
	show("Waiting for the opponent", func(v *lockstep.View, _ *lockstep.LaneView) { v.Lanes, v.CanAbort = nil, true })
	drawn := func(reason engine.Reason) engine.Outcome {
		return engine.Outcome{Winner: engine.Nobody, Reason: reason}
	}
	endings := map[lockstep.Standing][]engine.Outcome{
		lockstep.Proved: {
			drawn(engine.Stalemate), drawn(engine.TimeoutDraw), drawn(lockstep.Agreement), drawn(lockstep.Resignation),
		},
		lockstep.Forfeit:  {drawn("forfeit")},
		lockstep.Aborted:  {drawn("aborted")},
		lockstep.Disputed: {drawn("disputed")},
	}
	for winner := range engine.Nobody {
		endings[lockstep.Proved] = append(endings[lockstep.Proved],
			engine.Win(winner, engine.Checkmate), engine.Win(winner, lockstep.Resignation))
		endings[lockstep.Claimed] = append(endings[lockstep.Claimed],
			engine.Win(winner, engine.Timeout), engine.Win(winner, lockstep.Abandonment))
		endings[lockstep.Forfeit] = append(endings[lockstep.Forfeit], engine.Win(winner, "forfeit"))
	}
	for standing, outcomes := range endings {
		for _, outcome := range outcomes {
			show(describe.Outcome(outcome), func(v *lockstep.View, _ *lockstep.LaneView) {
				v.Result = lockstep.Result{Standing: standing, Outcome: outcome}
			})
			owner.sees("[Review]")
		}
	}
}

func TestAPersonWhoseEnginePlaysSitsOnItsSideChatsAndSeesTheEnd(t *testing.T) {
	white, owner := newDesk(t).seatedWithEngine()
	if owner.match().Bottom() != engine.Black {
		t.Error("the engine's side is at the top")
	}
	owner.says("it is my own")
	white.sees(": it is my own")
	white.press("Draw", "Draw?")
	white.sees("declined")
	white.press("Resign", "Resign?")
	owner.sees("Black wins by resignation")
	owner.sees("Your score: 1–0.")
}
