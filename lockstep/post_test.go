package lockstep

import (
	"slices"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep/canon"
)

var threeDays = Conditions{Game: "standard", Version: 1, Colour: HostIsWhite, Time: TimeControl{Days: 3}}

func slowly(c Conditions) Conditions {
	c.Time = threeDays.Time
	return c
}

// apart is a match that has started, and whose players will not meet again.
func apart(tb testing.TB, c Conditions, actions string) *duel {
	tb.Helper()
	d := newDuel(tb, c)
	d.play(actions)
	d.cut()
	return d
}

func (h *home) write(way Way) Letter {
	h.Helper()
	l, err := h.match.Write(way, h.now)
	if err != nil {
		h.Fatal(err)
	}
	h.match.Posted(l, way, h.now)
	h.flush()
	return l
}

func (h *home) read(l Letter, a Arrival) {
	h.Helper()
	if _, err := h.match.Read(l, a, h.now); err != nil {
		h.Fatal(err)
	}
	h.flush()
}

func (h *home) sendTo(other *home) { other.read(h.write(ByHand), Arrival{}) }

func (h *home) wantDelivery(want Delivery) {
	h.Helper()
	h.restart()
	if got := h.view().Post.Delivery; got != want {
		h.Fatalf("the move is %v, want %v", got, want)
	}
}

func TestAMoveIsWaitingThenAtAMailboxThenDelivered(t *testing.T) {
	d := apart(t, threeDays, "")
	d.white.wantDelivery(Delivered)
	d.white.must(Act{Action: "e2e4"})
	d.white.wantDelivery(WaitingHere)
	d.white.write(ByHand)
	d.white.wantDelivery(WaitingHere)
	stale, l := d.black.write(ByHand), d.white.write(ByMailbox)
	d.white.wantDelivery(AtMailbox)
	d.black.read(l, Arrival{Way: ByMailbox})
	d.wait(time.Second)
	d.black.sendTo(d.white)
	d.white.wantDelivery(Delivered)
	d.white.read(stale, Arrival{})
	d.white.wantDelivery(Delivered)
}

func TestTheOpponentsDaysBeginWhenTheMoveLeaves(t *testing.T) {
	d := apart(t, threeDays, "e2e4 e7e5")
	d.white.must(Act{Action: "g1f3"})
	d.wait(30 * day)
	d.white.refuses(ClaimWin{}, "when your move leaves")
	d.white.write(ByMailbox)
	d.wait(3*day - time.Second)
	d.white.write(ByMailbox)
	d.white.restart()
	d.white.refuses(ClaimWin{}, "days have run out")
	d.wait(time.Second)
	d.white.must(ClaimWin{})
}

func TestAClaimIsConcededOnlyForDaysThatThePlayerHad(t *testing.T) {
	for name, c := range map[string]struct {
		arrival  Arrival
		conceded bool
	}{
		"it lay at the mailbox while the player was away": {Arrival{Way: ByMailbox, Away: 5 * day}, true},
		"the player asked daily, and it was not there":    {Arrival{Way: ByMailbox, Held: 9 * day, Away: day}, false},
		"the letter was passed on late":                   {Arrival{Way: ByHand, Away: 5 * day}, false},
	} {
		d := apart(t, threeDays, "e2e4 e7e5")
		d.white.must(Act{Action: "g1f3"})
		d.white.write(ByMailbox)
		d.wait(4 * day)
		d.white.must(ClaimWin{})
		d.black.read(d.white.write(c.arrival.Way), c.arrival)
		d.black.sendTo(d.white)
		if got := d.white.view().Result; got.Conceded != c.conceded || got.Over() != c.conceded {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestWithNoClockALateLetterIsNoAbsenceEither(t *testing.T) {
	rated := casual
	rated.Rated = true
	for way, conceded := range map[Way]bool{ByHand: false, ByMailbox: true} {
		d := apart(t, rated, "e2e4 e7e5")
		d.black.closed = true
		d.white.must(Act{Action: "g1f3"})
		d.wait(idleLimit)
		d.white.must(ClaimWin{})
		d.black.restart()
		d.black.read(d.white.write(way), Arrival{Way: way})
		if got := d.black.view().Result; got.Conceded != conceded || got.Over() != conceded {
			t.Errorf("by way %d: %+v", way, got)
		}
	}
}

func TestTheSameHoldsForAClaimThatComesOverTheLink(t *testing.T) {
	d := apart(t, threeDays, "e2e4 e7e5")
	d.black.closed, d.black.config.LastOnline = true, d.now.Wall
	d.white.must(Act{Action: "g1f3"})
	d.white.write(ByMailbox)
	d.wait(4 * day)
	d.white.must(ClaimWin{})
	d.black.restart()
	d.link()
	if got := d.white.view().Result; !got.Conceded {
		t.Errorf("%+v", got)
	}
}

func TestAMoveInTimeUndoesAClaimThatAnotherDeviceHasConceded(t *testing.T) {
	for _, thought := range []time.Duration{3*day - time.Second, 3 * day} {
		d := apart(t, threeDays, "e2e4 e7e5 g1f3")
		twin := *d.black
		twin.disk = slices.Clone(twin.disk)
		d.wait(thought)
		d.black.must(Act{Action: "b8c6"})
		slow := d.black.write(ByHand)
		d.wait(day)
		d.white.must(ClaimWin{})
		twin.restart()
		d.white.sendTo(&twin)
		twin.sendTo(d.white)
		if !d.white.view().Result.Conceded {
			t.Fatal("the idle device does not concede")
		}
		d.white.read(slow, Arrival{})
		if over := d.white.view().Result.Over(); over != (thought == 3*day) {
			t.Errorf("after a move in %v the match is over: %t", thought, over)
		}
	}
}

func TestABackupThatIsRestoredAtEveryMoveForfeitsNothing(t *testing.T) {
	for _, days := range []Days{0, 3} {
		c := toyMatch(nil)
		c.Time = TimeControl{Days: days}
		d := apart(t, c, "")
		for range 3 * maxForks {
			backup := slices.Clone(d.white.disk)
			d.white.must(Act{Action: "first"})
			d.white.sendTo(d.black)
			d.white.disk = backup
			d.wait(time.Minute)
			d.white.restart()
			d.white.must(Act{Action: "second"})
			d.white.sendTo(d.black)
			d.black.must(Act{Action: "reply"})
			d.black.sendTo(d.white)
		}
		d.want(Unfinished, engine.Outcome{})
		if got := d.white.lane().Ply.Previous.Action; got != "first" {
			t.Errorf("the move that stands is %q", got)
		}
	}
}

func TestAHiddenSetupTakesTwoTripsAndOutlivesABackup(t *testing.T) {
	d := apart(t, slowly(flickMatch("hidden")), "")
	backup := slices.Clone(d.white.disk)
	d.black.must(army(engine.Black, 2))
	if d.black.write(ByHand).HasNews() {
		t.Fatal("Black shows its army before White is bound")
	}
	d.white.must(army(engine.White, 1))
	d.white.sendTo(d.black)
	if line := d.black.lane().Ply.Line(); len(line) != 2 || line[1].Side != engine.Black {
		t.Fatalf("Black sees %d plies", len(line)-1)
	}
	d.white.disk = backup
	d.white.restart()
	for range 2 {
		d.wait(time.Second)
		d.black.sendTo(d.white)
		d.white.sendTo(d.black)
	}
	if got := d.black.lane().Ply; got.Action != army(engine.White, 1).Action || !d.white.lane().CanAct[engine.White] {
		t.Errorf("White has revealed %q", got.Action)
	}
}

func TestAChanceTurnAddsNoTrip(t *testing.T) {
	d := apart(t, slowly(toyMatch(nil)), "a")
	outcomes := map[engine.Hash]bool{}
	for range 3 {
		d.black.must(Act{Action: "roll"})
		if d.black.lane().Ply.Action != "roll" {
			t.Fatal("the mover knows the outcome before the opponent has the move")
		}
		d.black.sendTo(d.white)
		drawn := d.white.lane().Ply
		if drawn.Side != engine.Nobody || outcomes[d.white.match.record.head(0).pledges[engine.White]] {
			t.Fatal("nothing is drawn, or a secret is used twice")
		}
		outcomes[d.white.match.record.head(0).pledges[engine.White]] = true
		d.white.must(Act{Action: "b"})
		d.white.sendTo(d.black)
	}
	d.want(Unfinished, engine.Outcome{})
}

func TestAKeeperWhoRevealsAnotherSecretForfeits(t *testing.T) {
	d := apart(t, slowly(toyMatch(nil)), "")
	d.white.must(Act{Action: "roll"})
	d.white.sendTo(d.black)
	// White holds Black's share, and tries a secret that suits it better.
	d.white.match.record.Merge(d.black.match.record)
	if err := d.black.receive(d.white.forge(entry{Kind: entryReveal, Seal: [32]byte{7}})); err != nil {
		t.Fatal(err)
	}
	if got := d.black.view().Result; got.Standing != Forfeit || got.Outcome.Winner != engine.Black {
		t.Errorf("%+v", got)
	}
}

func TestDaysAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]Days{"3d": 3, " 14 D": 14, "1 day": 1, "7days": 7, "0d": 0, "15d": 0, "1,5d": 0} {
		got, err := ParseTimeControl(text)
		back, _ := canon.Decode[TimeControl](canon.Encode(got))
		if got.Days != want || (err == nil) != (want > 0) || back != got {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	d := apart(f, slowly(flickMatch("hidden")), "")
	d.white.must(army(engine.White, 1))
	f.Add(canon.Encode(d.white.write(ByHand)))
	f.Add(canon.Encode(d.white.write(ByMailbox)))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := canon.Read[Letter](data)
		if err != nil {
			return
		}
		m, _, _ := Resume(d.black.config, d.black.disk, d.now)
		_, _ = m.Read(l, Arrival{Way: ByMailbox, Away: day}, d.now)
		if _, err := m.Write(ByHand, d.now); err != nil || m.record.Result().Over() {
			t.Errorf("a letter that nobody signed gives %v, %+v", err, m.record.Result())
		}
	})
}
