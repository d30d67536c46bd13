package lockstep

import (
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/lockstep/canon"
)

const foolsMate = "f2f3 e7e5 g2g4 d8h4"

func TestAnEndingInTheChainIsProvedAndDelivered(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("f2f3 e7e5 g2g4")
	d.black.must(Act{Action: "d8h4"})
	if d.black.view().Delivered {
		t.Error("delivered before the opponent has it")
	}
	d.deliver()
	d.want(Proved, engine.Win(engine.Black, engine.Checkmate))
	if v := d.black.view(); !v.Delivered || !d.white.view().Delivered || v.Result.Hash != v.Lanes[0].Ply.Hash {
		t.Errorf("%+v", v)
	}
	d.white.refuses(Resign{}, "over")
}

func TestAResignationBeatsTheMateThatItCrosses(t *testing.T) {
	d := newDuel(t, casual)
	d.play("f2f3 e7e5 g2g4")
	d.black.must(Act{Action: "d8h4"})
	d.white.must(Resign{})
	d.deliver()
	d.want(Proved, engine.Win(engine.Black, Resignation))
}

func TestIfBothResignNobodyWins(t *testing.T) {
	d := newDuel(t, casual)
	d.white.must(Resign{})
	d.black.must(Resign{})
	d.deliver()
	d.want(Proved, engine.Draw(Resignation))
}

func TestAnEntryThatTheReplayRefusesForfeits(t *testing.T) {
	for want, e := range map[string]entry{
		"cannot go to e6":       {Action: "e4e6"},
		"must be written":       {Action: "Nf3"},
		"the state hash is":     {Action: "g1f3", State: engine.Hash{1}},
		"ms left":               {Action: "g1f3", Used: 180_000},
		"negative time":         {Action: "g1f3", Used: -5},
		"has a negative":        {Action: "g1f3", Lag: -5},
		"claimed for \"fifty\"": {Action: "g1f3", Claim: engine.FiftyMoves},
		"uses 5 ms":             {Kind: entryFlag, Used: 5},
		"follows entry 2":       {Action: "g1f3", Number: 9},
		"no draw can be":        {Kind: entryClaim, Claim: engine.Threefold},
		"no draw was offered":   {Kind: entryAgree},
		"holds no offer":        {Kind: entryAgree, Offer: &envelope{}},
		"belong in a sealed":    {Kind: entryCommit},
		"has the unknown kind":  {Kind: 99},
	} {
		d := newDuel(t, blitz)
		d.play("e2e4 e7e5")
		if err := d.black.receive(d.white.forge(e)); err != nil {
			t.Fatal(err)
		}
		d.deliver()
		d.want(Forfeit, engine.Win(engine.Black, "forfeit"))
		if v := d.black.view(); !strings.Contains(v.Report, want) || v.Lanes[0].Ply.Number != 2 {
			t.Errorf("at ply %d, the report lacks %q:\n%s", v.Lanes[0].Ply.Number, want, v.Report)
		}
	}
}

func TestAnEntryOutOfTurnForfeitsAndIfBothForfeitNobodyWins(t *testing.T) {
	d := newDuel(t, casual)
	byWhite, byBlack := d.white.forge(entry{Action: "e2e5"}), d.black.forge(entry{Action: "e7e5"})
	_ = d.white.receive(byBlack)
	d.deliver()
	d.want(Forfeit, engine.Win(engine.White, "forfeit"))
	_ = d.black.receive(byWhite)
	d.deliver()
	d.want(Forfeit, engine.Draw("forfeit"))
}

func TestRefusingASoundEntryForfeitsAndTheReportShowsWhereTheStatesDiffer(t *testing.T) {
	d := newDuel(t, casual)
	d.play("e2e4")
	head := d.black.match.record.head(0)
	state := head.game().AppendState(nil)
	state[20] ^= 1
	_ = d.white.receive(d.black.forgeNote(note{Kind: noteRefuse, Head: head.id, State: state, Text: "no\x1b[2J"}))
	d.deliver()
	d.want(Forfeit, engine.Win(engine.White, "forfeit"))
	for _, h := range d.both() {
		if report := h.view().Report; !strings.Contains(report, "first differs at byte 20") ||
			strings.Contains(report, "\x1b") {
			t.Errorf("seat %d reports:\n%s", h.seat, report)
		}
	}
}

// skewedRules is a program with a bug: it starts from another state than its opponent.
type skewedRules struct{ toyRules }

func (skewedRules) Start(engine.Setup) ([]engine.Game, error) {
	return []engine.Game{toy{log: "a?"}}, nil
}

func TestProgramsThatDisagreeBothStopAndBothSeeTheDifference(t *testing.T) {
	d := newUnlinkedDuel(t, toyMatch(nil), [2]Secret{{1}, {2}})
	d.black.config.Catalogue = func(string, engine.RulesVersion) (engine.Rules, bool) { return skewedRules{}, true }
	d.black.restart()
	d.link()
	d.play("a")
	for _, h := range d.both() {
		if v := h.view(); !v.Result.Over() || !strings.Contains(v.Report, "first differs at byte 1") {
			t.Errorf("seat %d has %+v and reports:\n%s", h.seat, v.Result, v.Report)
		}
	}
	if r, err := Verify(catalogue, d.black.match.record.Export()); err != nil || r.Result().Outcome.Winner != engine.White {
		t.Errorf("a sound replay does not find for White: %v", err)
	}
}

func TestAFalseOpeningSecretForfeits(t *testing.T) {
	d := newUnlinkedDuel(t, casual, [2]Secret{{1}, {2}})
	lie := sign(identity(Guest), d.white.match.record.id, Guest, kindSecret, Secret{9})
	_ = d.white.receive(canon.Encode(frame{Message: &lie}))
	d.link()
	d.want(Forfeit, engine.Win(engine.White, "forfeit"))
}

func TestAMatchMayBeAbortedAfterThirtySecondsUntilBothHaveActed(t *testing.T) {
	d := newDuel(t, blitz)
	d.play("e2e4")
	d.wait(abortAfter - time.Millisecond)
	d.white.refuses(Abort{}, "30s")
	d.wait(time.Millisecond)
	d.white.must(Abort{})
	d.black.must(Act{Action: "e7e5"})
	d.deliver()
	d.want(Aborted, engine.Draw("aborted"))

	d = newDuel(t, blitz)
	early := d.black.forgeNote(note{Kind: noteAbort, Heads: d.black.match.record.heads()})
	d.play("e2e4 e7e5")
	d.wait(abortAfter)
	d.white.refuses(Abort{}, "before both players have acted")
	if err := d.white.receive(early); err != nil || d.white.view().Result.Over() {
		t.Errorf("an abort counts although its author played on (%v)", err)
	}
}

func TestAMatchThatNeverStartedCanBeAborted(t *testing.T) {
	d := newUnlinkedDuel(t, blitz, [2]Secret{{1}, {2}})
	d.wait(abortAfter)
	d.white.must(Abort{})
	d.link()
	d.want(Aborted, engine.Draw("aborted"))
}

func apartForAMinute(t *testing.T) *duel {
	t.Helper()
	rated := blitz
	rated.Rated = true
	d := newDuel(t, rated)
	d.play("e2e4 e7e5")
	d.cut()
	d.wait(claimAfter - time.Millisecond)
	d.black.refuses(ClaimWin{}, "gone for")
	d.wait(time.Millisecond)
	d.white.refuses(ClaimWin{}, "who is to move")
	d.black.must(ClaimWin{})
	return d
}

// wantRated checks the winner that both homes rate, or that neither does.
func (d *duel) wantRated(want string) {
	d.Helper()
	for _, h := range d.both() {
		got := "unrated"
		if v := h.view(); v.Bearing.Counts {
			got = v.Result.Outcome.Winner.String()
		}
		if got != want {
			d.Errorf("seat %d rates it %s, want %s", h.seat, got, want)
		}
	}
}

func TestAProvedEndingOutranksAClaimAndEverybodyRatesIt(t *testing.T) {
	d := apartForAMinute(t)
	d.wait(3 * time.Minute)
	d.link()
	d.want(Proved, engine.Win(engine.Black, engine.Timeout))
	d.wantRated("black")
}

func TestCasualMatchesAreUnratedAndUntimedOnesHaveNoClaims(t *testing.T) {
	d := newDuel(t, casual)
	d.play("f2f3 e7e5")
	d.cut()
	d.wait(1000 * time.Hour)
	d.black.refuses(ClaimWin{}, "timed match")
	if err := d.white.receive(d.black.forgeNote(note{Kind: noteClaim, Head: d.black.match.record.head(0).id})); err == nil {
		t.Error("a claim was taken")
	}
	d.link()
	d.play("g2g4 d8h4")
	d.wantRated("unrated")
}

func TestResigningToASideThatCannotMateIsADrawExceptInTheFirstEdition(t *testing.T) {
	bareKing := casual
	bareKing.Position = "4k3/8/8/8/8/8/8/R3K3 w"
	for _, c := range []struct {
		edition Edition
		resigns Seat
		want    engine.Outcome
	}{
		{CurrentEdition, Host, engine.Draw(ResignationDraw)},
		{CurrentEdition, Guest, engine.Win(engine.White, Resignation)},
		{firstEdition, Host, engine.Win(engine.Black, Resignation)},
	} {
		d := newDuelOfEdition(t, bareKing, c.edition)
		d.both()[c.resigns].must(Resign{})
		d.deliver()
		d.want(Proved, c.want)
	}
}

func TestTheZeroResultIsNotOver(t *testing.T) {
	if (Result{}).Over() || (Result{Standing: Unfinished}).Over() || !(Result{Standing: Aborted}).Over() {
		t.Error("only a match that has ended is over")
	}
}
