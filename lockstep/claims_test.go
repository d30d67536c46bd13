package lockstep

import (
	"slices"
	"testing"
	"time"

	"rookery/engine"
)

var (
	ratedRapid = Conditions{
		Game: "standard", Version: 1, Colour: HostIsWhite, Rated: true, Time: TimeControl{Base: 600_000},
	}
	ratedUntimed = Conditions{Game: "standard", Version: 1, Colour: HostIsWhite, Rated: true}
)

func (h *home) setOffline(offline bool) {
	h.match.SetOffline(offline, h.now)
	h.flush()
}

func (h *home) merge(other *Record) {
	h.match.Merge(other, h.now)
	h.flush()
}

// copyWith is the home's record as a third peer would hold it, with some more frames.
func (h *home) copyWith(frames ...[]byte) *Record {
	h.Helper()
	items := h.match.record.Items()
	for _, f := range frames {
		items = append(items, f)
	}
	record, err := Replay(catalogue, items)
	if err != nil {
		h.Fatal(err)
	}
	return record
}

// apartAfterTwoMoves leaves White to move, and the link dead.
func apartAfterTwoMoves(t *testing.T, c Conditions) *duel {
	t.Helper()
	d := newDuel(t, c)
	d.play("e2e4 e7e5")
	d.cut()
	return d
}

func (d *duel) wantConceded(winner engine.Side, why engine.Reason) {
	d.Helper()
	d.want(Claimed, engine.Win(winner, why))
	d.wantRated(winner.String())
	if !d.white.view().Result.Conceded {
		d.Error("the claim is not conceded")
	}
}

func TestAClaimCountsAtOnceAndTheQuitterConcedesOnItsReturn(t *testing.T) {
	d := apartAfterTwoMoves(t, ratedRapid)
	d.white.closed = true
	d.wait(claimAfter)
	d.black.must(ClaimWin{})
	if v := d.black.copyWith().View(); !v.Bearing.Counts || v.Result.Conceded || !v.Bearing.Accused[engine.White] {
		t.Fatalf("a third home has %+v, bearing %+v", v.Result, v.Bearing)
	}
	d.wait(72 * time.Hour)
	d.white.restart()
	d.link()
	d.wantConceded(engine.Black, Abandonment)
}

func TestAPlayerWhoIsOfflineIsOfferedNoClaimNorAfterARestart(t *testing.T) {
	d := apartAfterTwoMoves(t, ratedRapid)
	d.white.must(Act{Action: "g1f3"})
	d.wait(4 * time.Second)
	d.black.setOffline(true)
	d.wait(2 * claimAfter)
	d.black.refuses(ClaimWin{}, "you are offline")
	if v := d.black.view(); !v.Offline || d.black.clock(engine.White) != 10*time.Minute {
		t.Errorf("Black charges White %v", 10*time.Minute-d.black.clock(engine.White))
	}
	d.black.restart()
	d.wait(2 * claimAfter)
	d.black.refuses(ClaimWin{}, "you have been away")
	d.white.must(ClaimWin{})
	d.link()
	d.wantConceded(engine.White, Abandonment)
}

func TestAFrozenPlayerLosesItsOwnTimeAndNotTheOpponents(t *testing.T) {
	bullet := ratedRapid
	bullet.Time.Base = 30_000
	for _, claims := range []bool{false, true} {
		d := newDuel(t, bullet)
		d.play("e2e4 e7e5")
		d.black.closed = true
		d.wait(time.Second)
		d.white.must(Act{Action: "g1f3"})
		d.wait(2 * time.Second)
		d.white.match.Unlinked(d.now)
		d.wait(37 * time.Second)
		if claims {
			d.white.must(ClaimWin{})
		}
		d.black.match.Missed(d.now)
		d.black.flush()
		d.black.refuses(ClaimWin{}, "can be claimed only")
		d.link()
		if claims {
			d.wantConceded(engine.White, engine.Timeout)
		} else {
			d.want(Proved, engine.Win(engine.White, engine.Timeout))
		}
	}
}

func TestWhereNobodyCanTellWhoseLinkFailedAClaimIsContested(t *testing.T) {
	for _, both := range []bool{false, true} {
		d := apartAfterTwoMoves(t, ratedRapid)
		d.white.must(Act{Action: "g1f3"})
		d.wait(claimAfter)
		d.black.must(ClaimWin{})
		if both {
			d.white.must(ClaimWin{})
		}
		d.white.closed = true
		d.wait(72 * time.Hour)
		d.white.restart()
		d.link()
		d.want(Disputed, engine.Draw("disputed"))
		d.wantRated("unrated")
	}
}

func TestAConcessionGoesBeforeTheClaimThatItsAuthorMadeAndAContestBeforeAConcession(t *testing.T) {
	d := apartAfterTwoMoves(t, ratedRapid)
	first := d.white.match.record.head(0).id
	d.white.must(Act{Action: "g1f3"})
	d.wait(claimAfter)
	d.white.must(ClaimWin{})
	claim := d.black.forgeNote(note{Kind: noteClaim, Head: first, Gone: true})
	concession := d.white.forgeNote(note{Kind: noteConcede, Head: first})
	for _, c := range []struct {
		frames [][]byte
		want   engine.Outcome
	}{
		{[][]byte{claim}, engine.Draw("disputed")},
		{[][]byte{concession, claim}, engine.Win(engine.Black, Abandonment)},
		{[][]byte{claim, d.white.forgeNote(note{Kind: noteContest, Head: first}), concession}, engine.Draw("disputed")},
	} {
		if got := d.white.copyWith(c.frames...).Result().Outcome; got != c.want {
			t.Errorf("%v, want %v", got, c.want)
		}
	}
}

func TestHoldingsFromBeforeASleepDoNotWipeTheAlibi(t *testing.T) {
	d := newDuel(t, ratedRapid)
	d.play("e2e4 e7e5")
	d.black.match.Linked(d.now)
	d.black.flush()
	stale := d.black.outbox[0]
	d.black.match.Unlinked(d.now)
	d.white.closed = true
	d.wait(claimAfter)
	d.black.must(ClaimWin{})
	d.white.match.Missed(d.now)
	_ = d.white.receive(stale)
	d.link()
	d.wantConceded(engine.Black, Abandonment)
}

func TestAClockSetBackIsNoAlibi(t *testing.T) {
	d := apartAfterTwoMoves(t, ratedRapid)
	d.white.closed = true
	d.wait(claimAfter)
	d.black.must(ClaimWin{})
	d.now.Wall = d.now.Wall.Add(-time.Hour)
	d.white.restart()
	d.link()
	d.wantConceded(engine.Black, Abandonment)
}

func TestAMoveMadeBeforeTheOpponentIsReachedIsKeptAndSentLater(t *testing.T) {
	d := apartAfterTwoMoves(t, ratedRapid)
	d.white.restart()
	d.wait(5 * time.Second)
	d.white.refuses(Act{Action: "e4e6"}, "cannot go to e6")
	d.white.must(Act{Action: "g1f3"})
	d.white.refuses(Act{Action: "b1c3"}, "your move is saved")
	d.wait(20 * time.Second)
	d.white.restart()
	if l := d.white.lane(); l.Kept == nil || l.Kept.Action != "g1f3" || l.CanAct[engine.White] || l.Ply.Action != "e7e5" {
		t.Fatalf("%+v", l)
	}
	d.link()
	d.wantClocks(595*time.Second, 600*time.Second)
	if d.black.lane().Ply.Action != "g1f3" || d.white.lane().Kept != nil {
		t.Errorf("Black has %q", d.black.lane().Ply.Action)
	}
}

func TestAPlayerWhoseMoveIsKeptMayClaim(t *testing.T) {
	d := apartAfterTwoMoves(t, ratedRapid)
	d.black.closed = true
	d.white.restart()
	d.wait(2 * claimAfter)
	d.white.must(Act{Action: "g1f3"})
	d.wait(claimAfter - time.Millisecond)
	d.white.refuses(ClaimWin{}, "gone for")
	d.wait(time.Millisecond)
	d.white.must(ClaimWin{})
	d.black.restart()
	d.link()
	d.wantConceded(engine.White, Abandonment)
}

func TestARatedMatchWithNoClockIsClaimedAfterFourteenDays(t *testing.T) {
	d := newDuel(t, ratedUntimed)
	d.play("e2e4 e7e5")
	d.wait(idleLimit - time.Second)
	d.black.refuses(ClaimWin{}, "after 14 days")
	d.wait(time.Second)
	d.black.must(ClaimWin{})
	d.deliver()
	d.wantConceded(engine.Black, Abandonment)
}

func TestWithNoClockAClaimAgainstAPlayerWhoHadMovedLapsesAndTheDaysBeginAnew(t *testing.T) {
	d := apartAfterTwoMoves(t, ratedUntimed)
	d.black.closed = true
	d.white.must(Act{Action: "g1f3"})
	d.wait(idleLimit)
	d.black.restart()
	d.black.refuses(ClaimWin{}, "after 14 days")
	d.wait(claimAfter)
	d.black.must(ClaimWin{})
	d.link()
	d.want(Unfinished, engine.Outcome{})
	if gist := d.white.view().Bearing.Gist; gist == (Gist{}) {
		t.Error("a home that holds only the claim would never hear that it has lapsed")
	}
	d.white.refuses(ClaimWin{}, "after 14 days")
	d.play("b8c6")
}

func TestAPlayerWhoHasLostItsSealedChoiceConcedes(t *testing.T) {
	slow := hidden
	slow.Time.Base *= 10
	d := newDuel(t, slow)
	backup := slices.Clone(d.black.disk)
	d.white.must(Act{Action: "plan"})
	d.black.must(Act{Action: "reply"})
	d.white.deliverTo(d.black)
	d.black.deliverTo(d.white)
	d.black.disk = backup
	d.black.restart()
	d.link()
	d.wait(claimAfter)
	d.white.must(ClaimWin{})
	d.deliver()
	d.want(Claimed, engine.Win(engine.White, Abandonment))
}

func TestOnlyTheArbitersLatestRulingOnThisPairingStopsARating(t *testing.T) {
	arbiter, secrets := identity(7), [2]Secret{{1}, {2}}
	terms := newTerms(ratedRapid, secrets)
	terms.Pairing, terms.Arbiter = []byte("board 1"), KeyOf(arbiter)
	d := newDuelOnTerms(t, terms, secrets)
	d.link()
	d.play(foolsMate)
	record, all := d.white.copyWith(), [3]bool{true, true, true}
	for _, forged := range []SignedRuling{
		Ruling{Pairing: terms.Pairing, Overrules: all}.Sign(identity(Host)),
		Ruling{Pairing: []byte("board 2"), Overrules: all}.Sign(arbiter), nil,
	} {
		if _, err := record.AddRuling(forged); err == nil {
			t.Error("a false ruling is taken")
		}
	}
	for _, c := range []struct {
		serial    uint32
		overrules [3]bool
		rated     string
	}{{2, all, "unrated"}, {1, [3]bool{}, "unrated"}, {3, [3]bool{engine.White: true, engine.Nobody: true}, "black"}} {
		if _, err := record.AddRuling(
			Ruling{Pairing: terms.Pairing, Serial: c.serial, Overrules: c.overrules}.Sign(arbiter)); err != nil {
			t.Fatal(err)
		}
		d.white.merge(record)
		d.deliver()
		d.want(Proved, engine.Win(engine.Black, engine.Checkmate))
		d.wantRated(c.rated)
	}
}

func TestWithNoClockAClosedMatchIsAbsenceOnlyIfTheProgramWasAwayToo(t *testing.T) {
	for lastOnline, want := range map[time.Duration]Standing{24 * time.Hour: Unfinished, idleLimit: Claimed} {
		d := apartAfterTwoMoves(t, ratedUntimed)
		d.black.closed = true
		d.wait(idleLimit)
		d.black.config.LastOnline = d.now.Wall.Add(-lastOnline)
		d.black.restart()
		d.black.merge(d.white.copyWith(d.white.forgeNote(note{
			Kind: noteClaim, Head: d.white.match.record.head(0).id, Gone: true, Kept: true,
		})))
		d.black.wantStanding(want)
	}
}

func TestWithNoClockAPlayerWhoHasWaitedFourteenDaysItselfDoesNotConcede(t *testing.T) {
	d := apartAfterTwoMoves(t, ratedUntimed)
	d.white.restart()
	d.white.setOffline(true)
	d.white.must(Act{Action: "g1f3"})
	d.white.closed, d.black.closed = true, true
	d.wait(idleLimit)
	for _, h := range d.both() {
		h.restart()
		d.wait(claimAfter)
		h.must(ClaimWin{})
	}
	d.link()
	d.want(Unfinished, engine.Outcome{})
}

func TestARestartDoesNotHideAnOutage(t *testing.T) {
	d := apartAfterTwoMoves(t, ratedRapid)
	d.wait(3 * time.Second)
	d.black.setOffline(true)
	d.white.must(Act{Action: "g1f3"})
	d.wait(time.Second)
	d.black.restart()
	d.wait(claimAfter)
	if d.black.lane().CanClaimWin {
		t.Error("the player who was offline may claim")
	}
	d.white.must(ClaimWin{})
	d.link()
	d.wantConceded(engine.White, Abandonment)
}
