package lockstep

import (
	"testing"
	"time"

	"rookery/engine"
)

func (h *home) wantStanding(want Standing) {
	h.Helper()
	if got := h.view().Result; got.Standing != want {
		h.Fatalf("the match stands as %+v, want %s", got, want)
	}
}

// revive has Black end the match and then play on behind the back of White, who has left.
func revive(t *testing.T, by noteKind) *duel {
	t.Helper()
	d := newDuel(t, ratedRapid)
	d.play("e2e4")
	end, next := note{Kind: noteAbort, Heads: d.black.match.record.heads()}, engine.Action("e7e5")
	if by == noteClaim {
		d.play("e7e5 g1f3")
		end, next = note{Kind: noteClaim, Head: d.black.match.record.head(0).id, Gone: true, Kept: true}, "b8c6"
	}
	if err := d.white.receive(d.black.forgeNote(end)); err != nil || !d.white.view().Result.Over() {
		t.Fatal("the match goes on:", err)
	}
	d.white.closed, d.white.outbox = true, nil
	d.cut()
	d.wait(time.Second)
	d.black.must(Act{Action: next})
	d.white.restart()
	d.white.merge(d.black.copyWith())
	d.white.wantStanding(Unfinished)
	d.white.closed = true
	return d
}

func TestAPlayerWhoUndoesItsOwnEndingCannotClaimTheOthersAbsence(t *testing.T) {
	for _, by := range []noteKind{noteAbort, noteClaim} {
		d := revive(t, by)
		d.wait(2 * time.Minute)
		d.white.restart()
		d.white.merge(d.black.copyWith(d.black.forgeNote(note{
			Kind: noteClaim, Head: d.black.match.record.head(0).id, Gone: true,
		})))
		d.white.wantStanding(Disputed)
	}
}

func TestNoFlagFallsInARevivedMatchUntilThePlayerHasMoved(t *testing.T) {
	d := revive(t, noteAbort)
	d.wait(time.Hour)
	d.white.restart()
	d.link()
	d.white.wantStanding(Unfinished)

	d = revive(t, noteAbort)
	d.white.restart()
	d.link()
	d.play("g1f3 b8c6")
	d.wait(time.Hour)
	d.deliver()
	d.white.wantStanding(Proved)
}

func TestAResignationOffTheLineIsNoWayOutOfALoss(t *testing.T) {
	d := newDuel(t, ratedRapid)
	d.play("f2f3")
	d.black.must(Propose{Kind: DrawOffer})
	d.deliver()
	d.play("e7e5")
	agreement := d.white.forge(entry{Kind: entryAgree})
	d.play("g2g4 d8h4")
	if err := d.black.receive(agreement); err != nil {
		t.Fatal(err)
	}
	var fork engine.Hash
	for id, n := range d.black.match.record.nodes {
		if !d.black.match.record.onLine(n) {
			fork = id
		}
	}
	if err := d.black.receive(d.white.forgeNote(note{Kind: noteResign, Heads: []engine.Hash{fork}})); err != nil {
		t.Fatal(err)
	}
	if got := d.black.view().Result.Outcome; got.Winner != engine.Black {
		t.Error(got)
	}
}
