package lockstep

import (
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep/canon"
)

func (d *duel) wantClocks(white, black time.Duration) {
	d.Helper()
	for _, h := range d.both() {
		if w, b := h.clock(engine.White), h.clock(engine.Black); w != white || b != black {
			d.Fatalf("seat %d shows %v and %v, want %v and %v", h.seat, w, b, white, black)
		}
	}
}

func TestClocksStartOnceBothHaveActedAndTheIncrementFollowsTheMove(t *testing.T) {
	d := newDuel(t, blitz)
	d.wait(10 * time.Second)
	d.play("e2e4")
	d.wait(10 * time.Second)
	d.play("e7e5")
	d.wait(5 * time.Second)
	d.wantClocks(175*time.Second, 180*time.Second)
	d.play("g1f3")
	d.wantClocks(177*time.Second, 180*time.Second)
}

// exchange plays moves that each take a second of thought and then lag on the way.
func (d *duel) exchange(lag time.Duration, actions ...engine.Action) {
	for i, action := range actions {
		d.wait(time.Second)
		d.both()[i%2].must(Act{Action: action})
		d.wait(lag)
		d.deliver()
	}
}

func TestLagWithinTheAllowanceCostsNothing(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	d.exchange(400*time.Millisecond, "g1f3", "b8c6", "f1c4", "f8c5")
	if lane := d.white.lane(); lane.Ply.Clocks != [2]time.Duration{182 * time.Second, 182 * time.Second} ||
		lane.Lag != [2]time.Duration{} {
		t.Errorf("clocks %v, lag %v", lane.Ply.Clocks, lane.Lag)
	}
}

func TestLagPastTheAllowanceIsReportedAndBringsTheClaimForward(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	d.exchange(10*time.Second, "g1f3")
	d.play("b8c6")
	if got := d.white.lane().Lag[engine.White]; got != 7*time.Second {
		t.Fatalf("White is warned of %v", got)
	}
	// White has 181 s by its own signature, less 7 s unforgiven, plus the least allowance of 3 s.
	d.wait(177*time.Second - time.Millisecond)
	if wait, _ := d.black.match.Deadline(d.now); wait != time.Millisecond {
		t.Errorf("Black's deadline is in %v", wait)
	}
	d.black.refuses(ClaimWin{}, "out of time")
	d.wait(time.Millisecond)
	d.black.must(ClaimWin{})
	if v := d.black.view(); v.Result.Outcome != engine.Win(engine.Black, engine.Timeout) ||
		d.black.clock(engine.White) != 0 {
		t.Errorf("%+v", v.Result)
	}
	// White was there, and had time by its own clock.
	d.deliver()
	d.want(Disputed, engine.Draw("disputed"))
}

func TestTheAllowanceIsCapped(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5 a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 f2f3 f7f6 g2g3 g7g6")
	if got := d.black.match.timers[0].allowance; got != 7*time.Second {
		t.Errorf("the allowance is %v", got)
	}
}

func TestAnHonestPeerSignsItsOwnFlagAndTheGameJudgesIt(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	for !d.white.view().Result.Over() {
		wait, _ := d.white.match.Deadline(d.now)
		d.wait(wait)
	}
	if got := d.now.Awake; got != 3*time.Minute {
		t.Errorf("the flag falls after %v", got)
	}
	d.deliver()
	d.want(Proved, engine.Win(engine.Black, engine.Timeout))
	d.wantClocks(0, 180*time.Second)

	bareKing := blitz
	bareKing.Position = "4k3/8/8/8/8/8/8/R3K3 w"
	d = newDuel(t, bareKing)
	d.play("a1a2 e8e7")
	d.now.Awake += time.Hour
	if err := d.white.do(Act{Action: "a2a3"}); err == nil {
		t.Error("a move was played after the flag fell")
	}
	d.deliver()
	d.want(Proved, engine.Draw(engine.TimeoutDraw))
}

func TestSleepAndRestartsCountButAClockSetBackDoesNot(t *testing.T) {
	for name, c := range map[string]struct {
		pass func(*duel)
		left time.Duration
	}{
		"sleep":    {func(d *duel) { d.now.Wall = d.now.Wall.Add(20 * time.Second) }, 157 * time.Second},
		"set back": {func(d *duel) { d.now.Wall = d.now.Wall.Add(-time.Hour) }, 177 * time.Second},
		"restart": {func(d *duel) {
			d.wait(20 * time.Second)
			d.white.restart()
			d.link()
		}, 157 * time.Second},
	} {
		d := newDuel(t, blitz)
		d.play("e2e4 e7e5")
		d.wait(5 * time.Second)
		c.pass(d)
		d.play("g1f3")
		if got := d.black.clock(engine.White); got != c.left {
			t.Errorf("%s: White has %v, want %v", name, got, c.left)
		}
	}
}

func TestOurOwnDowntimeIsNotHeldAgainstTheOpponent(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	d.cut()
	d.white.must(Act{Action: "g1f3"})
	d.wait(10 * time.Minute)
	d.white.restart()
	d.white.refuses(ClaimWin{}, "out of time")
	d.link()
	d.white.refuses(ClaimWin{}, "out of time")
	d.play("b8c6 f1c4")
	if got := d.black.lane().Lag[engine.Black]; got != 0 {
		t.Errorf("Black is charged %v", got)
	}
}

func TestATurnThatBeganInAnOutageIsChargedOnlyToAMoverWhoseOutageItWas(t *testing.T) {
	for offline, left := range map[bool]time.Duration{false: 180 * time.Second, true: 160 * time.Second} {
		d := newDuel(t, blitz)
		d.play("e2e4 e7e5")
		d.cut()
		d.white.must(Act{Action: "g1f3"})
		d.wait(4 * time.Second)
		d.black.setOffline(offline)
		d.wait(16 * time.Second)
		d.link()
		d.wantClocks(182*time.Second, left)
	}
}

func TestAnOpponentCannotStallForEverBySayingThatItLacksTheMove(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	lacking := canon.Encode(frame{Holds: d.black.match.record.holdings()})
	d.white.must(Act{Action: "g1f3"})
	for range 20 {
		d.wait(10 * time.Second)
		_ = d.white.receive(lacking)
	}
	d.white.must(ClaimWin{})
}

func TestAnOpponentThatNeverSaysWhatItHoldsCountsAsGone(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	d.black.restart()
	for range 2 {
		d.black.refuses(ClaimWin{}, "gone for")
		d.black.match.Unlinked(d.now)
		d.black.match.Linked(d.now)
		d.wait(claimAfter / 2)
	}
	d.black.must(ClaimWin{})
}

func TestTimeControlsAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"3+2": "3+2", "3 + 2\t": "3+2", "3|2": "3+2", "10": "10+0", "0.5+0": "0.5+0",
		"0,5+0": "0.5+0", ".25+.5": "0.25+0.5", "None": "none",
		"": "", "0+0": "", "0+2": "", "-1+0": "", "3+": "", "1e3+0": "", "1441+0": "", "3+3601": "", "3+2+1": "",
	} {
		if got, err := ParseTimeControl(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q reads as %v (%v), want %q", text, got, err, want)
		}
	}
}

func FuzzParseTimeControl(f *testing.F) {
	f.Add("3+2")
	f.Add("0.0167+0.001")
	f.Fuzz(func(t *testing.T, text string) {
		if control, err := ParseTimeControl(text); err == nil {
			if again, err := ParseTimeControl(control.String()); again != control {
				t.Fatalf("%q is written %v, which reads as %v (%v)", text, control, again, err)
			}
		}
	})
}
