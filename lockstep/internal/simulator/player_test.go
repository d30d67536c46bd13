package simulator

import (
	"fmt"
	"time"

	"rookery/engine"
	"rookery/lockstep"
)

// ponder has the player look at the screen now and then, for as long as the program runs.
func (h *home) ponder() {
	run := h.driver
	h.after(h.upTo(2*time.Second), func() {
		if !h.playing || h.driver != run {
			return
		}
		if !h.asleep {
			h.decide()
		}
		if h.driver == run {
			h.ponder()
		}
	})
}

func (h *home) side() engine.Side {
	if h.view.Here[engine.White] {
		return engine.White
	}
	return engine.Black
}

func (h *home) decide() {
	intent := h.intent()
	if intent == nil {
		return
	}
	h.plan.intents--
	h.tell("%s wants %T%+v", h.name, intent, intent)
	h.step(func() {
		// The screen may be behind the clock, so a refusal is no fault.
		if err := h.driver.Do(h.side(), intent); err != nil {
			h.tell("%s is refused: %v", h.name, err)
		}
	})
}

// intent is what an honest player does about the screen, or nil to wait.
func (h *home) intent() lockstep.Intent {
	v, side := h.view, h.side()
	switch {
	case h.plan.scripted:
		return h.scriptedIntent()
	case v.CanAbort && h.plan.claims && h.oneIn(40):
		return lockstep.Abort{}
	case !v.Started() || v.Result.Over():
		return nil
	case h.oneIn(900):
		return lockstep.Resign{}
	case h.oneIn(120):
		return lockstep.Say{Text: fmt.Sprintf("%s at %v", h.name, h.now)}
	}
	for _, lane := range h.random.Perm(len(v.Lanes)) {
		if intent := h.intentIn(lockstep.Lane(lane), v.Lanes[lane], side); intent != nil {
			return intent
		}
	}
	return nil
}

func (h *home) intentIn(lane lockstep.Lane, l lockstep.LaneView, side engine.Side) lockstep.Intent {
	for _, offer := range l.Offers {
		if offer.By != side && h.oneIn(2) {
			return lockstep.Answer{Lane: lane, Kind: offer.Kind, Accept: h.oneIn(2)}
		}
	}
	game := l.Ply.Step.Next
	switch {
	case l.CanClaimWin && h.plan.claims && h.oneIn(3):
		return lockstep.ClaimWin{Lane: lane}
	case l.Outcome.Over():
		return nil
	case h.oneIn(100 * len(h.view.Lanes)):
		return lockstep.Propose{Lane: lane, Kind: lockstep.DrawOffer}
	case l.CanTakeBack[side] && h.oneIn(40*len(h.view.Lanes)):
		return lockstep.Propose{Lane: lane, Kind: lockstep.TakebackOffer}
	case !l.CanAct[side]:
		return nil
	case len(game.Claims()) > 0 && h.oneIn(2):
		return lockstep.ClaimDraw{Lane: lane}
	}
	return h.move(lane, game)
}

// A mood is what a player does in a scene.
type mood struct {
	idle, claims bool
	barred       bool // the home must not be offered a claim
}

func (h *home) scriptedIntent() lockstep.Intent {
	if h.view.Result.Over() {
		return nil
	}
	for _, lane := range h.random.Perm(len(h.view.Lanes)) {
		switch l := h.view.Lanes[lane]; {
		case l.CanClaimWin && h.claims:
			return lockstep.ClaimWin{Lane: lockstep.Lane(lane)}
		case l.CanAct[h.side()] && !h.idle:
			return h.move(lockstep.Lane(lane), l.Ply.Step.Next)
		}
	}
	return nil
}

func (h *home) move(lane lockstep.Lane, game engine.Game) lockstep.Act {
	action, known := h.plan.book[h.plan.game.Position(game)]
	if !known || h.oneIn(25) {
		action = h.plan.game.Choose(game, engine.Brief{Side: h.side(), Seed: h.random.Uint64()})
	}
	return lockstep.Act{Lane: lane, Action: action}
}
