package lockstep

import (
	"slices"
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep/canon"
)

// White cheats in these tests. Entries that a replay refuses outright are in result_test.go.

var ratedBlitz = Conditions{Game: "standard", Version: 1, Colour: HostIsWhite, Time: blitz.Time, Rated: true}

func (h *home) takes(data []byte) {
	h.Helper()
	if err := h.receive(data); err != nil {
		h.Fatal(err)
	}
	h.deliver()
}

func (h *home) rejects(data []byte, want string) {
	h.Helper()
	before := len(h.disk)
	if err := h.receive(data); err == nil || !strings.Contains(err.Error(), want) || len(h.disk) != before {
		h.Fatalf("%v with %d items stored, want %q", err, len(h.disk)-before, want)
	}
}

// twoMatches have the same players, conditions and moves.
func twoMatches(t *testing.T) (earlier, current *duel) {
	t.Helper()
	earlier, current = newUnlinkedDuel(t, blitz, [2]Secret{{3}, {4}}), newDuel(t, blitz)
	earlier.link()
	earlier.play("e2e4 e7e5")
	current.play("e2e4 e7e5")
	return earlier, current
}

func TestNothingFromAnotherMatchCanBeReplayed(t *testing.T) {
	earlier, d := twoMatches(t)
	earlier.play("g1f3")
	earlier.black.must(Resign{})
	for _, held := range earlier.black.match.record.messages {
		d.black.rejects(canon.Encode(frame{Message: &held.envelope}), "not signed")

		spliced := *d.white.match.record
		spliced.messages = append(slices.Clip(spliced.messages), held)
		if _, err := Verify(catalogue, spliced.Export()); err == nil {
			t.Errorf("a record verifies with the %s of another match", purposes[held.Kind])
		}
	}
	d.want(Unfinished, engine.Outcome{})
}

func TestAnEntryFromAnotherMatchFitsNowhereEvenIfItIsSignedAgain(t *testing.T) {
	earlier, d := twoMatches(t)
	first, err := canon.Decode[entry](earlier.white.match.record.messages[4].Body)
	if err != nil || first.Number != 1 {
		t.Fatalf("%+v, %v", first, err)
	}
	again := sign(identity(Host), d.white.match.record.id, Host, kindEntry, first)
	d.black.rejects(canon.Encode(frame{Message: &again}), "out of order")
	d.want(Unfinished, engine.Outcome{})
}

func TestAcceptingADrawThatWasOfferedInAnotherMatchForfeits(t *testing.T) {
	earlier, d := twoMatches(t)
	earlier.black.must(Propose{Kind: DrawOffer})
	offer, _ := earlier.black.match.record.openOffer(earlier.black.match.record.head(0), engine.Black, DrawOffer)
	d.black.takes(d.white.forge(entry{Kind: entryAgree, Offer: offer.signed}))
	d.want(Forfeit, engine.Win(engine.Black, "forfeit"))
}

func TestSigningTimeWhenNoClockRunsForfeits(t *testing.T) {
	for _, conditions := range []Conditions{casual, blitz} {
		for _, e := range []entry{{Action: "e2e4", Used: 1}, {Kind: entryFlag}} {
			d := newDuel(t, conditions)
			d.black.takes(d.white.forge(e))
			d.want(Forfeit, engine.Win(engine.Black, "forfeit"))
		}
	}
}

func TestSigningNoTimeGainsOnlyTheAllowanceAndThenCanBeClaimed(t *testing.T) {
	d := newDuel(t, ratedBlitz)
	d.play("e2e4 e7e5")
	for _, moves := range [][2]engine.Action{{"g1f3", "b8c6"}, {"f1c4", "f8c5"}} {
		d.wait(time.Minute)
		lie := d.white.forge(entry{Action: moves[0]})
		d.white.takes(lie)
		d.black.takes(lie)
		d.black.must(Act{Action: moves[1]})
		d.deliver()
	}
	d.wantClocks(184*time.Second, 184*time.Second)
	d.wait(184*time.Second - 2*time.Minute + lagStart + lagRefill + lagStart - time.Millisecond)
	d.black.refuses(ClaimWin{}, "out of time")
	d.wait(time.Millisecond)
	d.black.must(ClaimWin{})
	if v := d.black.view(); v.Result.Outcome != engine.Win(engine.Black, engine.Timeout) || !v.Bearing.Counts {
		t.Errorf("%+v", v.Result)
	}
}

func TestAFalseReportOfLagTakesNothingFromTheOpponentsClock(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	d.black.takes(d.white.forge(entry{Action: "g1f3", Lag: 1 << 62}))
	d.wait(179 * time.Second)
	d.black.must(Act{Action: "b8c6"})
	if v := d.black.view(); v.Result.Over() || v.Lanes[0].Ply.Clocks[engine.Black] != 3*time.Second {
		t.Errorf("%+v with %v", v.Result, v.Lanes[0].Ply.Clocks)
	}
}

func TestAnEarlyClaimIsContestedAtOnce(t *testing.T) {
	for _, gone := range []bool{false, true} {
		d := newDuel(t, ratedBlitz)
		d.play("e2e4 e7e5 g1f3")
		d.black.takes(d.white.forgeNote(note{Kind: noteClaim, Head: d.white.match.record.head(0).id, Gone: gone}))
		d.want(Disputed, engine.Draw("disputed"))
		d.wantRated("unrated")
	}
}

func TestAClaimForWhichTheOpponentsCopyHasNoRoomDoesNotWin(t *testing.T) {
	d := newDuel(t, ratedBlitz)
	d.play("e2e4 e7e5 g1f3")
	head := d.white.match.record.head(0).id
	aside := d.white.copyWith(d.white.forgeNote(note{Kind: noteClaim, Head: head, Gone: true}))
	for serial := range uint16(maxEndings) {
		d.black.takes(d.white.forgeNote(note{Kind: noteAbort, Serial: serial}))
	}
	d.black.merge(aside)
	aside.Merge(d.black.match.record)
	if aside.View().Bearing.Counts {
		t.Errorf("a third home has %+v", aside.Result())
	}
}

func TestAClaimIsRefusedUnlessTheOpponentsClockRuns(t *testing.T) {
	d := newDuel(t, blitz)
	for _, move := range []string{"e2e4", "e7e5"} {
		d.play(move)
		d.black.rejects(d.white.forgeNote(note{Kind: noteClaim, Head: d.white.match.record.head(0).id}),
			"only the waiting player")
	}
	d.want(Unfinished, engine.Outcome{})
}

func TestAClaimCannotUndoLaterMovesOrAMate(t *testing.T) {
	d := newDuel(t, ratedBlitz)
	claim := func() []byte {
		return d.white.forgeNote(note{Kind: noteClaim, Head: d.white.match.record.head(0).id})
	}
	d.play("f2f3 e7e6 a2a3")
	backdated := claim()
	d.play("a7a6 g2g4")
	beforeTheMate := claim()
	d.black.takes(backdated)
	d.want(Unfinished, engine.Outcome{})
	d.play("d8h4")
	d.black.takes(beforeTheMate)
	d.want(Proved, engine.Win(engine.Black, engine.Checkmate))
	d.wantRated("black")
}

func TestAnAbortIsRefusedOnceBothHaveActed(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4 e7e5")
	d.black.rejects(d.white.forgeNote(note{Kind: noteAbort, Heads: d.white.match.record.heads()}), "cannot be aborted")
	d.want(Unfinished, engine.Outcome{})
}
