package board

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"rookery/ui/window/internal/art"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/chess"
)

// A rig is a board at which the player has White.
type rig struct {
	*testing.T
	*Board
	played []string
}

func newRig(t *testing.T, variant chess.Variant, fen string) *rig {
	t.Helper()
	return rigFor(t, chess.Rules{Variant: variant}, fen)
}

func rigFor(t *testing.T, rules engine.Rules, fen string) *rig {
	t.Helper()
	test.NewTempApp(t)
	lanes, err := rules.Start(engine.Setup{Position: fen})
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{T: t, Board: New()}
	r.Resize(fyne.NewSquareSize(400))
	r.OnMove = func(action engine.Action) {
		r.played = append(r.played, string(action))
		r.apply(action)
	}
	r.set(engine.Step{Next: lanes[0]})
	return r
}

func (r *rig) set(step engine.Step) {
	state := r.state
	state.Game, state.Last, state.Premover = step.Next.(Game), step.Events, engine.White
	state.CanMove = step.Next.Turn() == engine.TurnWhite
	r.Set(state, step.Events, false)
	r.PlayPremove()
}

func (r *rig) apply(action engine.Action) {
	r.Helper()
	step, err := r.state.Game.(engine.Game).Apply(r.state.Game.Mover(), action)
	if err != nil {
		r.Fatal(err)
	}
	r.set(step)
}

func square(name string) chess.Square { return chess.SquareAt(int(name[0]-'a'), int(name[1]-'1')) }

func (r *rig) mouse(name string, button desktop.MouseButton) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: r.Centre(square(name))}, Button: button}
}

func (r *rig) tap(names string) {
	for name := range strings.FieldsSeq(names) {
		r.MouseDown(r.mouse(name, desktop.MouseButtonPrimary))
		r.MouseUp(r.mouse(name, desktop.MouseButtonPrimary))
	}
}

func (r *rig) drag(from, to string) {
	r.MouseDown(r.mouse(from, desktop.MouseButtonPrimary))
	r.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: r.Centre(square(to))}})
	r.MouseUp(r.mouse(to, desktop.MouseButtonPrimary))
	r.DragEnd()
}

func (r *rig) rightDrag(from, to string) {
	r.MouseDown(r.mouse(from, desktop.MouseButtonSecondary))
	r.MouseUp(r.mouse(to, desktop.MouseButtonSecondary))
}

func (r *rig) want(played string) {
	r.Helper()
	if got := strings.Join(r.played, " "); got != played {
		r.Fatalf("played %q, want %q", got, played)
	}
}

func TestTapsAndDragsMoveFromEitherSideOfTheBoard(t *testing.T) {
	for bottom := range engine.Nobody {
		r := newRig(t, chess.Standard, "")
		r.state.Bottom = bottom
		if corner := r.squareAt(fyne.NewPos(1, 399)); corner != []chess.Square{square("a1"), square("h8")}[bottom] {
			t.Errorf("%v is at the bottom left", corner)
		}
		r.tap("d2 e2 e4")
		r.apply("e7e5")
		r.drag("g1", "f3")
		r.want("e2e4 g1f3")
	}
}

func TestATapElsewhereASecondTapAndAnIllegalDropAllLetGo(t *testing.T) {
	r := newRig(t, chess.Standard, "")
	r.tap("e2 a5 e4")
	r.tap("e2 e2 e4")
	r.tap("e7 e5")
	r.drag("e2", "e5")
	r.tap("e4")
	r.MouseDown(r.mouse("e2", desktop.MouseButtonPrimary))
	r.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(-30, 200)}})
	r.DragEnd()
	r.want("")
	if r.selected != chess.NoSquare || r.hand.holding {
		t.Errorf("%v is still held", r.selected)
	}
}

func TestDotsMarkMovesAndRingsMarkCapturesEnPassantToo(t *testing.T) {
	r := newRig(t, chess.Standard, "4k3/8/5n2/3pP3/8/8/8/4K3 w - d6")
	r.tap("e5")
	var dots, rings int
	for _, o := range r.view.Objects() {
		if mark, ok := o.(*canvas.Circle); ok && mark.StrokeWidth > 0 {
			rings++
		} else if ok {
			dots++
		}
	}
	if dots != 1 || rings != 2 {
		t.Errorf("%d dots and %d rings", dots, rings)
	}
}

func TestTheKingCastlesOntoTheRookOrTheDestination(t *testing.T) {
	for _, to := range []string{"g1", "h1"} {
		r := newRig(t, chess.Standard, "4k3/8/8/8/8/8/8/4K2R w K")
		r.tap("e1 " + to)
		r.want("e1g1")
	}
	// In Chess960 a king next to its destination simply steps there.
	for to, want := range map[string]string{"g1": "f1g1", "h1": "f1h1"} {
		r := newRig(t, chess.Chess960, "4k3/8/8/8/8/8/8/5K1R w K")
		r.drag("f1", to)
		r.want(want)
	}
}

func TestPromotionChoicesCoverTheFile(t *testing.T) {
	const fen = "7k/P7/8/8/8/8/8/K7 w"
	for choice, want := range map[string]string{
		"a8": "a7a8q", "a7": "a7a8n", "a6": "a7a8r", "a5": "a7a8b", "a4": "", "b8": "",
	} {
		r := newRig(t, chess.Standard, fen)
		r.drag("a7", "a8")
		r.want("")
		r.tap(choice)
		r.want(want)
		if r.promoting != nil {
			t.Error("the choices are still open")
		}
	}
	r := newRig(t, chess.Standard, fen)
	r.state.AutoQueen = true
	r.tap("a7 a8")
	r.want("a7a8q")
}

func TestPremovesQueuePlayWhenLegalAndOtherwiseClear(t *testing.T) {
	r := newRig(t, chess.Standard, "")
	r.tap("e2 e4 g1 f3 f3 e5 f1 b5 d2 d4")
	r.want("e2e4")
	if r.pieces[square("e5")].Role != chess.Knight {
		t.Error("the queued knight is not shown on e5")
	}
	r.apply("e7e5")
	r.apply("d8h4")
	r.want("e2e4 g1f3 f3e5")
	r.apply("h4e4")
	r.want("e2e4 g1f3 f3e5")
	if r.premoves != nil || [64]chess.Piece(r.pieces[:]) != r.chess.Pieces() {
		t.Errorf("premoves are left after an illegal one: %v", r.premoves)
	}
}

func TestARecaptureAndCastlingCanBePremoved(t *testing.T) {
	r := newRig(t, chess.Standard, "4k3/8/8/3p4/4P3/3P4/8/4K2R b K")
	r.drag("d3", "e4")
	r.tap("e1 h1")
	if r.pieces[square("f1")].Role != chess.Rook {
		t.Error("the castled rook is not shown")
	}
	r.apply("d5e4")
	r.apply("e8e7")
	r.want("d3e4 e1g1")
}

func TestARightClickOrATapElsewhereCancelsPremoves(t *testing.T) {
	for _, cancel := range []func(*rig){func(r *rig) { r.tap("a5") }, func(r *rig) { r.rightDrag("a5", "a5") }} {
		r := newRig(t, chess.Standard, "")
		r.tap("e2 e4 d2 d4")
		cancel(r)
		r.apply("e7e5")
		if r.arrows != nil {
			t.Error("cancelling drew an arrow")
		}
		r.want("e2e4")
	}
}

func TestAPieceHeldThroughTheOpponentsMoveCanStillBeDropped(t *testing.T) {
	r := newRig(t, chess.Standard, "")
	r.tap("e2 e4")
	r.MouseDown(r.mouse("g1", desktop.MouseButtonPrimary))
	r.apply("e7e5")
	r.MouseUp(r.mouse("f3", desktop.MouseButtonPrimary))
	r.want("e2e4 g1f3")
}

func TestARightDragDrawsAnArrowAndTheSameAgainRemovesIt(t *testing.T) {
	r := newRig(t, chess.Standard, "")
	r.rightDrag("a1", "a5")
	r.rightDrag("g1", "f3")
	r.rightDrag("g1", "f3")
	if !slices.Equal(r.arrows, []arrow{{square("a1"), square("a5")}}) {
		t.Fatalf("arrows: %v", r.arrows)
	}
	on, off := r.Centre(square("a3")), r.Centre(square("b3"))
	_, _, _, inside := r.view.arrows.Image.At(int(on.X), int(on.Y)).RGBA()
	_, _, _, outside := r.view.arrows.Image.At(int(off.X), int(off.Y)).RGBA()
	r.tap("d5")
	if inside == 0 || outside != 0 || r.arrows != nil {
		t.Errorf("alpha %d on the arrow and %d beside it; after a tap: %v", inside, outside, r.arrows)
	}
}

func TestAFingerLiftsThePieceAboveItself(t *testing.T) {
	r := newRig(t, chess.Standard, "")
	finger := fyne.PointEvent{Position: r.Centre(square("e4"))}
	r.TouchDown(&mobile.TouchEvent{PointEvent: fyne.PointEvent{Position: r.Centre(square("e2"))}})
	// Fyne adds a drag's first step to every position.
	step := finger.Position.Subtract(r.Centre(square("e2")))
	r.Dragged(&fyne.DragEvent{
		PointEvent: fyne.PointEvent{Position: finger.Position.Add(step)}, Dragged: fyne.NewDelta(step.X, step.Y),
	})
	if top := r.view.Objects()[len(r.view.Objects())-1]; top.Position().Y+top.Size().Height > finger.Position.Y {
		t.Errorf("the piece at %v covers the finger", top.Position())
	}
	r.DragEnd()
	r.want("e2e4")
}

func TestASelectedSquareLooksLikeNoOtherOnAnyBoard(t *testing.T) {
	tinted := func(square, tint color.NRGBA) (rgb [3]float64) {
		share := float64(tint.A) / 255
		for i, pair := range [][2]uint8{{square.R, tint.R}, {square.G, tint.G}, {square.B, tint.B}} {
			rgb[i] = float64(pair[0])*(1-share) + float64(pair[1])*share
		}
		return rgb
	}
	for _, b := range art.Boards() {
		for _, square := range []color.NRGBA{b.Light, b.Dark} {
			selected := tinted(square, selectedTint)
			for _, other := range [][3]float64{
				tinted(b.Light, color.NRGBA{}), tinted(b.Dark, color.NRGBA{}), tinted(square, lastMoveTint),
			} {
				apart := math.Hypot(math.Hypot(selected[0]-other[0], selected[1]-other[1]), selected[2]-other[2])
				if apart < 50 {
					t.Errorf("%s: %v is only %.0f from %v", b.Name, selected, apart, other)
				}
			}
		}
	}
}
