package board

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
	"rookery/ui/window/internal/art"
)

// withPockets puts the near pocket under the board and the far one over it.
func (r *rig) withPockets(compact bool) *rig {
	for seat, pocket := range r.Pockets {
		pocket.SetCompact(compact)
		pocket.Show()
		pocket.Move(fyne.NewPos(20, []float32{410, -54}[seat]))
		pocket.Resize(fyne.NewSize(300, 44))
	}
	return r
}

// fromPocket presses a role in a pocket, and lets go on a square, or in place if none is given.
func (r *rig) fromPocket(seat int, role chess.Role, to string) {
	pocket := r.Pockets[seat]
	event := func(at fyne.Position) *desktop.MouseEvent {
		return &desktop.MouseEvent{
			PointEvent: fyne.PointEvent{Position: at.Subtract(pocket.Position())}, Button: desktop.MouseButtonPrimary,
		}
	}
	pocket.MouseDown(event(pocket.Centre(role)))
	if to == "" {
		pocket.MouseUp(event(pocket.Centre(role)))
		return
	}
	pocket.Dragged(&fyne.DragEvent{PointEvent: event(r.Centre(square(to))).PointEvent})
	// The board gets the release, and the pocket the end of the drag.
	r.MouseUp(r.mouse(to, desktop.MouseButtonPrimary))
	pocket.DragEnd()
}

func (r *rig) rings(colour color.Color) (centres []fyne.Position) {
	for _, o := range r.view.Objects() {
		if ring, ok := o.(*canvas.Circle); ok && ring.StrokeColor == colour {
			centres = append(centres, ring.Position().Add(fyne.NewSquareOffsetPos(ring.Size().Width/2)))
		}
	}
	return centres
}

const pocketed = "4k3/8/8/8/8/8/8/4K3[PNNq] w"

func TestAPieceIsDraggedOrTappedOutOfThePlayersOwnPocket(t *testing.T) {
	for _, compact := range []bool{false, true} {
		r := newRig(t, chess.Crazyhouse, pocketed).withPockets(compact)
		r.fromPocket(0, chess.Pawn, "a8")
		r.fromPocket(0, chess.Knight, "e1")
		r.fromPocket(1, chess.Queen, "d4")
		r.want("")
		r.fromPocket(0, chess.Knight, "c3")
		r.apply("e8d8")
		r.fromPocket(0, chess.Pawn, "")
		r.tap("h7")
		r.want("N@c3 P@h7")
	}
}

func TestDropsAreQueuedInAdvanceWhileThePocketLasts(t *testing.T) {
	r := newRig(t, chess.Crazyhouse, pocketed).withPockets(false)
	r.tap("e1 e2")
	for _, to := range []string{"a3", "b3", "c3"} {
		r.fromPocket(0, chess.Knight, to)
	}
	if len(r.premoves) != 2 || r.inHand[engine.White][chess.Knight] != 0 {
		t.Fatalf("%v are queued", r.premoves)
	}
	r.apply("e8d8")
	r.apply("Q@b3")
	r.want("e1e2 N@a3")
	if r.premoves != nil || r.inHand[engine.White][chess.Knight] != 1 {
		t.Errorf("the drop on a taken square left %v", r.premoves)
	}
}

func TestAHintOfADropSelectsThePieceAndATapPlaysIt(t *testing.T) {
	r := newRig(t, chess.Crazyhouse, pocketed).withPockets(false)
	r.Suggest("N@f6")
	r.tap("f6")
	r.want("N@f6")
}

func TestTheCaptorsAreRingedWhenACaptureIsForced(t *testing.T) {
	r := newRig(t, chess.Antichess, "8/8/8/3p4/2P1P3/8/8/K7 w")
	got := r.rings(forcedRing)
	if len(got) != 2 || r.squareAt(got[0]) == r.squareAt(got[1]) ||
		!slices.Contains([]chess.Square{square("c4"), square("e4")}, r.squareAt(got[0])) {
		t.Errorf("the rings are at %v", got)
	}
	if newRig(t, chess.Standard, "k7/8/8/8/8/8/1q6/K7 w - - 0 1").rings(forcedRing) != nil {
		t.Error("chess has the rings too")
	}
}

func TestInAntichessAPawnMayBecomeAKingEvenWithAutoQueen(t *testing.T) {
	r := newRig(t, chess.Antichess, "8/P7/8/8/8/8/7p/8 w")
	r.state.AutoQueen = true
	r.tap("a7 a8 a4")
	r.want("a7a8k")
}

func TestAnExplosionShowsItsFlamesAndItsVictimsEvenAfterADrag(t *testing.T) {
	r := newRig(t, chess.Atomic, "k7/8/2nb4/3p4/4P3/8/8/K7 w")
	step, _ := r.state.Game.(engine.Game).Apply(engine.White, "e4d5")
	r.dropped = true
	r.motion = r.motionOf(step.Events, false)
	r.Refresh()
	flame := func(o fyne.CanvasObject) bool { c, ok := o.(*canvas.Circle); return ok && c.FillColor == art.Flames[0] }
	if len(r.motion.victims) != 4 || !slices.ContainsFunc(r.view.Objects(), flame) {
		t.Errorf("%+v", r.motion)
	}
}

func TestTheHillTheFinishLineAndTheChecksAreDrawnOnlyInTheirGames(t *testing.T) {
	for variant, fen := range map[chess.Variant]string{
		chess.Standard: "", chess.KingOfTheHill: "", chess.RacingKings: "",
		chess.ThreeCheck: "4k3/8/8/8/8/8/8/R3K3 w - - 1+3",
	} {
		r := newRig(t, variant, fen)
		shows := func(o fyne.CanvasObject) bool { return slices.Contains(r.view.Objects(), o) }
		if shows(&r.view.hill) != (variant == chess.KingOfTheHill) ||
			shows(r.view.finish) != (variant == chess.RacingKings) ||
			(r.view.checks[engine.Black].text.Text == "2") != (variant == chess.ThreeCheck) ||
			shows(&r.view.checks[engine.White].text) {
			t.Errorf("%v is drawn wrongly", variant)
		}
	}
}

func TestNoRunOfPressesLostReleasesAndRepliesBreaksTheBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for variant := range chess.ThreeCheck + 1 {
		newRig(t, variant, "").withPockets(variant%2 == 0).fumble(random)
	}
	newRig(t, chess.Crazyhouse, pocketed).withPockets(false).fumble(random)
	for range 3 {
		rigFor(t, tavreli.Rules{}, "").fumble(random)
	}
}

// fumble fails if the board panics or plays an illegal move.
func (r *rig) fumble(random *rand.Rand) {
	for range 1500 {
		at := fyne.PointEvent{Position: fyne.NewPos(float32(random.IntN(420)), float32(random.IntN(470)))}
		switch legal := r.state.Game.(engine.Game).Legal(engine.Black); random.IntN(8) {
		case 0, 1, 2:
			r.MouseDown(&desktop.MouseEvent{PointEvent: at, Button: desktop.MouseButtonPrimary})
			r.SplitAt(random.IntN(6))
		case 3, 4:
			r.Dragged(&fyne.DragEvent{PointEvent: at})
		case 5, 6:
			r.MouseUp(&desktop.MouseEvent{PointEvent: at, Button: desktop.MouseButtonPrimary})
		default:
			if len(legal) > 0 {
				r.apply(legal[random.IntN(len(legal))])
			}
		}
	}
}
