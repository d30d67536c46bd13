package board

import (
	"testing"

	"fyne.io/fyne/v2/driver/desktop"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
)

func TestThePromotionChoicesOutlastTheOpponentsMove(t *testing.T) {
	r := newRig(t, chess.Standard, "8/P6k/8/8/8/8/8/K7 b")
	r.tap("a7 a8")
	r.apply("h7h6")
	r.tap("a7")
	r.want("a7a8n")
}

func TestThePromotionChoicesCloseWhenTheMoveHasBecomeImpossible(t *testing.T) {
	for why, reply := range map[string]engine.Action{"blocked": "h8a8", "taken": "h7a7", "in check": "h7h1"} {
		r := newRig(t, chess.Standard, "7r/P6r/8/6k1/8/8/8/K7 b")
		r.tap("a7 a8")
		r.apply(reply)
		if r.promoting != nil || r.Busy() {
			t.Errorf("%s: the pawn is still in hand", why)
		}
		r.tap("a8")
		r.want("")
	}
}

func TestThePromotionChoicesOutlastThePremovesBeforeThem(t *testing.T) {
	r := newRig(t, chess.Standard, "8/7k/P7/8/8/8/8/K7 b")
	r.tap("a6 a7 a7 a8")
	r.apply("h7h6")
	r.tap("a6")
	r.want("a6a7")
	r.apply("h6h5")
	r.want("a6a7 a7a8r")
}

func TestAPremoveThatFailsLeavesAnotherPieceInTheHand(t *testing.T) {
	begin := func() *rig {
		r := newRig(t, chess.Crazyhouse, "8/P6k/8/8/8/8/4P3/K5N1[B] b").withPockets(false)
		r.tap("e2 d3")
		return r
	}
	dragged := begin()
	dragged.MouseDown(dragged.mouse("g1", desktop.MouseButtonPrimary))
	dragged.apply("h7h6")
	dragged.MouseUp(dragged.mouse("f3", desktop.MouseButtonPrimary))
	dragged.want("g1f3")

	dropped := begin()
	dropped.fromPocket(0, chess.Bishop, "")
	dropped.apply("h7h6")
	dropped.tap("c4")
	dropped.want("B@c4")

	promoted := begin()
	promoted.tap("a7 a8")
	promoted.apply("h7h6")
	promoted.tap("a5")
	promoted.want("a7a8b")
}

func TestASelectionNeverPassesToAnotherPiece(t *testing.T) {
	// The queen is to recapture on d4, and is picked up from there. Then she is taken, or the rook is not.
	for _, reply := range []engine.Action{"h5d1", "h8g8"} {
		r := newRig(t, chess.Standard, "7k/8/8/7b/3R4/8/8/K2Q4 b")
		r.drag("d1", "d4")
		r.tap("d4")
		r.apply(reply)
		r.tap("d7")
		r.want("")
	}
}

func TestASplitStaysAsChosenWhenThePremovedTowerCaptures(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, "k7/p7/8/3n4/8/8/5(QN)2/4K3 b")
	r.tap("f2 f4 f4")
	r.SplitAt(1)
	r.apply("d5-f4")
	r.tap("f5")
	r.apply("a7-a6")
	r.want("f2-f4 f4(1)-f5")
}

func TestATapThatWouldHaveSelectedATowerDoesNotBuildOnItOnceTheOpponentHasMoved(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, "k7/p7/8/8/8/8/7P/4K2R b")
	r.tap("h1")
	r.apply("a7-a6")
	r.tap("h2")
	r.want("")
	r.tap("h3")
	r.want("h2-h3")
}

func TestATowerThatIsLookedAtStaysOpenUntilItChanges(t *testing.T) {
	for reply, height := range map[engine.Action]int{"h8-h7": 2, "a7(1)-b7": 0} {
		r := rigFor(t, tavreli.Rules{}, "7k/(rN)7/8/8/8/8/8/4K3 b")
		r.tap("a7")
		r.apply(reply)
		if tower, _ := r.Tower(); len(tower) != height {
			t.Errorf("after %s the strip shows %v", reply, tower)
		}
	}
}
