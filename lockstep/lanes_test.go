package lockstep

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/engine"
)

func toyMatch(options engine.Options) Conditions {
	return Conditions{Game: "toy", Options: options, Colour: HostIsWhite, Time: TimeControl{Base: 60_000}}
}

var hidden = toyMatch(engine.Options{"setup": "hidden"})

func (h *home) log() string { return h.lane().Ply.Step.Next.(toy).log }

func TestASealedChoiceWaitsOnItsDeviceAndSurvivesARestart(t *testing.T) {
	d := newDuel(t, hidden)
	d.black.refuses(Act{Action: "illegal"}, "illegal")
	d.black.must(Act{Action: "black-plan"})
	if len(d.black.outbox) > 0 {
		t.Fatal("Black sent something before White committed")
	}
	d.black.refuses(Act{Action: "another"}, "no choice to make")
	d.white.must(Act{Action: "white-plan"})
	d.white.deliverTo(d.black)
	for _, h := range d.both() {
		h.restart()
	}
	d.link()
	if d.white.log() != "white-plan;black-plan;" || d.black.log() != d.white.log() {
		t.Fatalf("the homes have %q and %q", d.white.log(), d.black.log())
	}
	d.white.refuses(Propose{Kind: TakebackOffer}, "no move to take back")
}

func TestACommitmentShowsNothingOfTheChoiceNotEvenItsLength(t *testing.T) {
	var lengths []int
	for _, choice := range []string{"qq", strings.Repeat("q", 300)} {
		d := newDuel(t, hidden)
		d.white.must(Act{Action: engine.Action(choice)})
		sent := slices.Concat(d.white.outbox...)
		lengths = append(lengths, len(sent))
		if len(sent) == 0 || bytes.Contains(sent, []byte(choice)) {
			t.Fatalf("sent %q", sent)
		}
	}
	if lengths[0] != lengths[1] {
		t.Errorf("the lengths are %v", lengths)
	}
}

func TestAFalseRevealForfeitsAndAWithheldOneCanBeClaimed(t *testing.T) {
	committed := func() *duel {
		d := newDuel(t, hidden)
		d.white.must(Act{Action: "plan"})
		d.black.must(Act{Action: "reply"})
		d.white.deliverTo(d.black)
		return d
	}
	d := committed()
	d.black.deliverTo(d.white)
	d.black.match.choices = map[sealedTurn]choice{}
	d.white.deliverTo(d.black)
	_ = d.white.receive(d.black.forge(entry{Kind: entryReveal, Action: "better-reply"}))
	d.deliver()
	d.want(Forfeit, engine.Win(engine.White, "forfeit"))

	d = committed()
	d.cut()
	d.wait(claimAfter)
	d.black.must(ClaimWin{})
	if got := d.black.view().Result; got.Standing != Claimed || got.Outcome.Winner != engine.Black {
		t.Errorf("%+v", got)
	}
}

func TestAChanceTurnRunsByItselfFromBothPlayersRandomness(t *testing.T) {
	logs := map[string]bool{}
	for _, secrets := range [][2]Secret{{{1}, {2}}, {{1}, {3}}, {{4}, {2}}} {
		d := newUnlinkedDuel(t, toyMatch(nil), secrets)
		d.link()
		d.play("roll")
		if d.white.log() != d.black.log() || !d.white.lane().CanAct[engine.White] {
			t.Fatalf("the homes have %q and %q", d.white.log(), d.black.log())
		}
		logs[d.white.log()] = true
	}
	if len(logs) != 3 {
		t.Errorf("one player's randomness made no difference: %v", logs)
	}
}

func TestLanesRunAtOnceAndAnEntryThatCrossesTheEndIsHarmless(t *testing.T) {
	d := newDuel(t, toyMatch(engine.Options{"lanes": "3"}))
	d.white.must(Act{Lane: 0, Action: "win"})
	d.white.must(Act{Lane: 2, Action: "a"})
	d.deliver()
	d.want(Unfinished, engine.Outcome{})
	d.white.must(Act{Lane: 1, Action: "win"})
	d.black.must(Act{Lane: 2, Action: "b"})
	d.deliver()
	d.want(Proved, engine.Win(engine.White, "toy"))
	if d.white.view().Lanes[2].Ply.Action != "b" {
		t.Error("the crossing entry was not kept")
	}
}

func TestNobodyCanLeaveALaneUnstartedAndLanesAreClaimedOneByOne(t *testing.T) {
	d := newDuel(t, toyMatch(engine.Options{"lanes": "3"}))
	d.play("a b")
	d.wait(abortAfter + 10*time.Second)
	d.black.restart()
	d.link()
	for _, h := range d.both() {
		if v := h.view(); v.Clock(0, engine.White, h.now.Wall) != 20*time.Second ||
			v.Clock(1, engine.White, h.now.Wall) != 50*time.Second {
			t.Fatalf("White has %v and %v", v.Clock(0, engine.White, h.now.Wall), v.Clock(1, engine.White, h.now.Wall))
		}
	}
	d.cut()
	d.wait(claimAfter)
	d.black.must(ClaimWin{Lane: 1})
	if v := d.black.view(); v.Result.Over() || !v.Lanes[1].Claimed[engine.Black] ||
		v.Lanes[1].CanClaimWin || !v.Lanes[2].CanClaimWin {
		t.Fatalf("%+v", v)
	}
	d.black.must(ClaimWin{Lane: 2})
	if got := d.black.view().Result; got.Standing != Claimed || got.Outcome.Winner != engine.Black {
		t.Errorf("%+v", got)
	}
}

func TestLanesThatNeverGotGoingAreAbortedAndNotClaimed(t *testing.T) {
	d := newDuel(t, toyMatch(engine.Options{"lanes": "3"}))
	d.cut()
	d.wait(claimAfter)
	d.black.refuses(ClaimWin{Lane: 1}, "can be claimed only")
	d.black.must(Abort{})

	d = newDuel(t, toyMatch(engine.Options{"lanes": "3"}))
	d.wait(abortAfter + time.Minute)
	d.deliver()
	d.want(Aborted, engine.Draw("aborted"))
}

func TestClaimsOfDifferentLanesAreNoDispute(t *testing.T) {
	slow := toyMatch(engine.Options{"lanes": "3"})
	slow.Time.Base *= 10
	d := newDuel(t, slow)
	d.play("a b c")
	d.cut()
	d.wait(claimAfter)
	d.white.must(ClaimWin{Lane: 0})
	d.black.must(ClaimWin{Lane: 1})
	d.link()
	d.want(Unfinished, engine.Outcome{})
	// Both were contested, which does not shield a player who then leaves.
	d.cut()
	d.white.closed = true
	d.wait(claimAfter)
	d.black.must(ClaimWin{Lane: 1})
	d.black.must(ClaimWin{Lane: 2})
	d.white.restart()
	d.link()
	d.want(Claimed, engine.Win(engine.Black, Abandonment))
}

func TestAStepsPauseIsOnNobodysClock(t *testing.T) {
	d := newDuel(t, toyMatch(nil))
	d.play("a shot")
	d.wait(7 * time.Second)
	d.play("b")
	if got := d.black.clock(engine.White); got != 58*time.Second {
		t.Errorf("White has %v", got)
	}
}
