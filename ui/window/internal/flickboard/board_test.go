package flickboard

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/test"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/flick"
	"rookery/ui/window/internal/sound"
)

// A rig is a board on which one person plays both sides. Its reels stand still until they are moved on.
type rig struct {
	testing.TB
	*Board
	actions  []engine.Action
	heard    []noise
	running  *fyne.Animation
	refusal  string
	watching bool // the shots are somebody else's
}

func newRig(tb testing.TB, position string) *rig {
	tb.Helper()
	test.NewTempApp(tb)
	lanes, err := flick.Rules{Version: flick.Guarded}.Start(engine.Setup{Position: position})
	if err != nil {
		tb.Fatal(err)
	}
	r := &rig{TB: tb, Board: newBoard()}
	r.Animate = func(a *fyne.Animation) { r.running = a }
	r.OnChange, r.OnAction = func() {}, r.apply
	r.OnRefuse = func(err error) { r.refusal = err.Error() }
	r.OnSound = func(s sound.Sound, force sound.Force) { r.heard = append(r.heard, noise{sound: s, force: force}) }
	r.OnShift = func(from, to flick.Square) {
		army, err := r.state.Army.Move(from, to)
		if err != nil {
			tb.Fatal(err)
		}
		r.change(func(s *State) { s.Army = &army })
	}
	r.Resize(fyne.NewSquareSize(716))
	state := State{Game: lanes[0].(*flick.Game), Motion: true}
	if position == "" {
		state.Army = &flick.Formations(engine.White)[0]
	}
	r.Set(state)
	return r
}

func (r *rig) change(change func(*State)) {
	state := r.state
	change(&state)
	r.Set(state)
}

func (r *rig) apply(action engine.Action) {
	state := r.state
	step, err := state.Game.Apply(state.Mover, action)
	if err != nil {
		r.Fatal(err)
	}
	r.actions = append(r.actions, action)
	state.Game, state.Last, state.Mover = step.Next.(*flick.Game), step.Events, step.Next.Turn().Side()
	r.Set(state, Scene{step.Events[0], state.Game, !r.watching})
}

// place takes squares from a1's outer corner, as positions do.
func (r *rig) place(at spot) fyne.PointEvent {
	span := float64(flick.Span)
	return fyne.PointEvent{Position: r.Locate(flick.Point{
		X: flick.Length((real(at) - 4) * span), Y: flick.Length((imag(at) - 4) * span),
	})}
}

func (r *rig) hold(path ...spot) {
	r.MouseDown(&desktop.MouseEvent{PointEvent: r.place(path[0]), Button: desktop.MouseButtonPrimary})
	for _, at := range path[1:] {
		r.Dragged(&fyne.DragEvent{PointEvent: r.place(at), Dragged: fyne.NewDelta(1, 1)})
	}
}

func (r *rig) drag(path ...spot) {
	r.hold(path...)
	r.MouseUp(&desktop.MouseEvent{PointEvent: r.place(path[len(path)-1]), Button: desktop.MouseButtonPrimary})
	r.DragEnd()
}

func (r *rig) wantActions(want ...engine.Action) {
	r.Helper()
	if !slices.Equal(r.actions, want) {
		r.Fatalf("played %v, want %v", r.actions, want)
	}
}

func drawn[T fyne.CanvasObject](r *rig, wanted func(T) bool) (found []T) {
	for _, o := range r.view.Parts {
		if part, ok := o.(T); ok && wanted(part) {
			found = append(found, part)
		}
	}
	return found
}

func (r *rig) lines(colour color.NRGBA) []*canvas.Line {
	return drawn(r, func(l *canvas.Line) bool { return l.StrokeColor == colour })
}

func (r *rig) says(text string) bool {
	return drawn(r, func(t *canvas.Text) bool { return t.Text == text }) != nil
}

func (r *rig) shows(picture *canvas.Image) bool {
	return slices.Contains(r.view.Parts, fyne.CanvasObject(picture))
}

const skirmish = "w0P@2.5,1.5 w1K@4.5,0.5 w2Q@6.5,1.5 b0P@2.5,5.5 b1K@6.5,6.5"

func TestAPullFiresTheOtherWayFromEitherSeatHoweverLongItIs(t *testing.T) {
	for bottom := range engine.Nobody {
		for end, want := range map[spot]engine.Action{
			2.5 + 0.9i: "w0>16384", 2.5 - 9i: "w0>16384", 1.5 + 0.5i: "w0>8192", 12 + 1.5i: "w0>32768",
		} {
			r := newRig(t, skirmish)
			r.change(func(s *State) { s.Bottom = bottom })
			// Only DragEnd tells of a release outside the board.
			r.hold(2.6+1.4i, end)
			r.DragEnd()
			r.wantActions(want)
		}
	}
}

func TestAShortPullAReturnToThePieceAndTheRightButtonCancel(t *testing.T) {
	r := newRig(t, skirmish)
	r.drag(2.5+1.5i, 2.5+1.15i)
	r.drag(2.5+1.5i, 2.5+0i, 2.6+1.5i)
	r.drag(2.5+1.1i, 2.5+0.9i)
	r.hold(2.5+1.5i, 2.5+0i)
	r.MouseDown(&desktop.MouseEvent{Button: desktop.MouseButtonSecondary})
	r.DragEnd()
	r.wantActions()
}

func TestOnceAPieceIsSelectedAPullMayStartAnywhereAndATapDeselects(t *testing.T) {
	r := newRig(t, skirmish)
	r.drag(4+4i, 4+2i)
	r.drag(2.5 + 1.5i)
	r.drag(4 + 4i)
	if _, selected := r.Selected(); selected {
		t.Error("a tap elsewhere left it selected")
	}
	r.drag(2.5 + 1.5i)
	r.drag(6.5+6.5i, 5.5+6.5i)
	r.wantActions("w0>0")
}

func TestAnEnemyPieceOrOneOutOfTurnCanBeLookedAtButNotFired(t *testing.T) {
	r := newRig(t, skirmish)
	r.drag(2.5+5.5i, 2.5+7i)
	if piece, _ := r.Selected(); piece.ID.String() != "b0" {
		t.Errorf("%v is selected", piece.ID)
	}
	r.change(func(s *State) { s.Mover = engine.Nobody })
	r.drag(2.5+1.5i, 2.5+0i)
	r.wantActions()
}

func TestAQuickFingerAimsTrueAndFiresAsItLeaves(t *testing.T) {
	r := newRig(t, skirmish)
	r.TouchDown(&mobile.TouchEvent{PointEvent: r.place(2.5 + 1.5i)})
	// Fyne adds the first step, which is here askew, to every position.
	step := r.place(3 + 1i).Position.Subtract(r.place(2.5 + 1.5i).Position)
	touch := func(at spot) *fyne.DragEvent {
		return &fyne.DragEvent{
			PointEvent: fyne.PointEvent{Position: r.place(at).Position.Add(step)}, Dragged: fyne.NewDelta(step.X, step.Y),
		}
	}
	coasting := touch(2.5 + 0.2i)
	r.Dragged(touch(3 + 1i))
	r.Dragged(coasting)
	r.Dragged(&fyne.DragEvent{PointEvent: coasting.PointEvent})
	r.wantActions()
	r.Dragged(coasting)
	r.wantActions("w0>16384")
	r.Dragged(coasting)
	r.DragEnd()
	r.wantActions("w0>16384")
}

func TestTheKeysSelectAimAndFire(t *testing.T) {
	r := newRig(t, skirmish)
	if r.Key(fyne.KeyLeft) || r.Key(fyne.KeySpace) {
		t.Error("it took a key with nothing selected")
	}
	for _, key := range []fyne.KeyName{
		fyne.KeyN, fyne.KeyN, fyne.KeySpace, fyne.KeyLeft, fyne.KeyUp, fyne.KeyRight, fyne.KeyRight, fyne.KeySpace,
	} {
		r.Key(key)
	}
	r.wantActions("w2>16832")
}

func TestAKingIsCarriedOrTappedToASquareAndPulledOnlyWhenAlone(t *testing.T) {
	r := newRig(t, skirmish)
	r.drag(4.5+0.5i, 4.5+5.5i)
	r.drag(4.5+0.5i, 2.5+1.5i)
	r.drag(4.5+0.5i, 0.5+3.5i)
	r.drag(6.5 + 6.5i)
	r.drag(0.5 + 7.5i)
	r.wantActions("K@a4", "K@a8")

	r = newRig(t, "w0K@4.5,2.5 b0K@0.5,7.5")
	r.drag(4.5+2.5i, 4.5+0.5i)
	r.drag(0.5 + 7.5i)
	r.drag(1.5 + 7.5i)
	r.wantActions("w0>16384", "K@b8")
}

func TestAnArmyIsArrangedByDragsAndTapsWithinItsHalf(t *testing.T) {
	r := newRig(t, "")
	for _, refused := range [][]spot{
		{4.5 + 0.5i, 4.5 + 2.5i}, {0.5 + 0.5i, 0.5 + 1.5i}, {0.5 + 0.5i, 0.5 + 4.5i}, {0.5 + 0.5i, -2},
	} {
		r.drag(refused...)
		if r.state.Army.Name() != "Classic" {
			t.Fatalf("%v changed it", refused)
		}
	}
	r.drag(0.5+0.5i, 3.5+3.5i)
	r.drag(3.5 + 0.5i)
	r.drag(4.5 + 3.5i)
	if got, want := r.state.Army.Action(),
		"setup:Bc1,Ke1,Bf1,Rh1,Pa2,Pb2,Pc2,Pd2,Pe2,Pf2,Pg2,Ph2,Na4,Rd4,Qe4,Nh4"; string(got) != want {
		t.Errorf("%s", got)
	}
	r.wantActions()
}

func TestACoverShowsNoPieceAndTakesNoPress(t *testing.T) {
	r := newRig(t, "")
	r.change(func(s *State) { s.Cover = "Look away" })
	r.drag(0.5+0.5i, 3.5+3.5i)
	if pictures := drawn(r, func(*canvas.Image) bool { return true }); len(pictures) != 1 ||
		!r.says("Look away") || r.state.Army.Name() != "Classic" {
		t.Errorf("%d pictures, and the army is %s", len(pictures), r.state.Army.Action())
	}
}

func TestThePreviewShowsTheFirstContactAndNothingBeyond(t *testing.T) {
	type marks struct {
		band, arrow, stub, cross, damage bool
	}
	for name, c := range map[string]struct {
		from, to spot
		want     marks
	}{
		"a pawn that topples": {2.5 + 1.5i, 2.45 + 0.5i, marks{true, true, true, true, false}},
		"a graze":             {2.5 + 1.5i, 2.362 + 0.5i, marks{true, true, true, false, false}},
		"the king":            {6.5 + 1.5i, 6.5 + 0.5i, marks{true, true, false, false, true}},
		"the rim":             {2.5 + 1.5i, 3.5 + 1.5i, marks{band: true}},
	} {
		r := newRig(t, skirmish)
		r.hold(c.from, c.to)
		cross := r.lines(red) != nil
		got := marks{
			r.lines(bandColour) != nil, r.lines(gold) != nil,
			len(r.lines(paper)) == len(r.lines(red))+1, cross, r.says("−46"),
		}
		if got != c.want {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestTheArrowPointsWhereTheFilmSendsThePiece(t *testing.T) {
	r := newRig(t, skirmish)
	r.hold(2.5+1.5i, 2.42+0.5i)
	arrow := *r.lines(gold)[0]
	r.DragEnd()
	film := r.state.Last[0].(flick.Shot).Film()
	from, to := r.Locate(film.Places(0)[16]), r.Locate(film.Places(film.Hits[0].Time + 50*time.Millisecond)[16])
	heading := func(from, to fyne.Position) float64 { return math.Atan2(float64(to.Y-from.Y), float64(to.X-from.X)) }
	if got, want := heading(arrow.Position1, arrow.Position2), heading(from, to); math.Abs(got-want) > 0.001 {
		t.Errorf("the arrow heads %.3f, and the piece %.3f", got, want)
	}
}

func TestAShotSlidesTopplesAndFadesAsItsFilmSays(t *testing.T) {
	r := newRig(t, skirmish)
	before := r.state.Game
	r.apply("w0>16384")
	film, pawn := r.state.Last[0].(flick.Shot).Film(), &r.view.figures[16]
	upright := pawn.Image
	for _, at := range []time.Duration{film.Hits[0].Time / 2, film.Hits[0].Time + toppleTime, film.Length() + flick.Fade/2} {
		r.seek(at)
		want, got := r.Locate(film.Places(at)[16]), pawn.Position().Add(fyne.NewSquareOffsetPos(pawn.Size().Width/2))
		if off := got.Subtract(want); math.Abs(float64(off.X)) > 0.1 || math.Abs(float64(off.Y)) > 7 ||
			(pawn.Image == upright) != (at < film.Hits[0].Time) ||
			(pawn.Translucency > 0) != (at > film.Length()) || r.atRest() != before {
			t.Errorf("at %v it is %v off, and %.2f faded", at, off, pawn.Translucency)
		}
	}
	r.running.Tick(1)
	if r.Playing() || r.shows(pawn) || r.shows(&r.view.figures[0]) || r.atRest() == before {
		t.Error("the pawns are still there")
	}
}

func TestALifeBarDropsAtTheBlowAndAWarningShowsOnAnExposedKing(t *testing.T) {
	r := newRig(t, skirmish)
	bars := func() (widths []float32) {
		for _, bar := range drawn(r, func(p *canvas.Rectangle) bool { return p.FillColor == lifeColour }) {
			widths = append(widths, bar.Size().Width)
		}
		return widths
	}
	if !r.shows(&r.view.warnings[engine.Black]) ||
		newRig(t, "w0K@1,1 w1P@1,2 b0K@1,7 b1R@1,5").shows(&r.view.warnings[engine.Black]) {
		t.Error("the warning is wrong")
	}
	r.apply("w2>16384")
	blow, full := r.state.Last[0].(flick.Shot).Film().Hits[0].Time, bars()[0]
	r.seek(blow - time.Millisecond)
	if bars()[0] != full || r.says("−46") {
		t.Error("the loss shows before the blow")
	}
	r.seek(blow + vanishTime)
	if math.Abs(float64(bars()[0]/full)-0.54) > 0.001 || !r.says("−46") || r.shows(&r.view.figures[2]) {
		t.Errorf("the bars are %v", bars())
	}
}

func TestAHitSoundsWhenItHappensAndAsHardAsItIs(t *testing.T) {
	forces := map[engine.Action]sound.Force{}
	for _, action := range []engine.Action{"w0>16384", "w0>17700"} {
		r := newRig(t, skirmish)
		r.apply(action)
		hit := r.state.Last[0].(flick.Shot).Film().Hits[0].Time
		r.seek(hit - 1)
		r.seek(hit)
		if len(r.heard) < 2 || r.heard[0].sound != sound.Flick || r.heard[1].sound != sound.Knock {
			t.Fatalf("heard %v", r.heard)
		}
		forces[action] = r.heard[1].force
	}
	if forces["w0>16384"] < 2*forces["w0>17700"] {
		t.Errorf("%v", forces)
	}
}

func TestShotsQueueAndHurryAndAPressSkipsThem(t *testing.T) {
	r := newRig(t, skirmish)
	r.apply("w0>0")
	alone := r.running.Duration
	r.apply("b0>0")
	if len(r.reels) != 2 || r.running.Duration != alone/hurry {
		t.Errorf("%d reels, of which the first takes %v", len(r.reels), r.running.Duration)
	}
	r.running.Tick(1)
	if len(r.reels) != 1 || r.Caption() != "Black shoots" {
		t.Fatalf("%d reels", len(r.reels))
	}
	r.drag(4.5 + 0.5i)
	if r.Playing() || r.state.Game.Piece(r.selected).Role != chess.King {
		t.Error("the press had to wait")
	}
}

func TestWithMotionOffAShotIsOverAtOnceAndStillHeard(t *testing.T) {
	r := newRig(t, skirmish)
	r.change(func(s *State) { s.Motion = false })
	r.apply("w2>16384")
	if r.Playing() || len(r.heard) != 1 || r.heard[0].sound != sound.Wound {
		t.Errorf("heard %v", r.heard)
	}
	r.Play(Scene{r.state.Last[0], r.state.Game, true})
	if !r.Playing() {
		t.Error("it cannot be watched on request")
	}
}

func TestNoRunOfPressesAndKeysBreaksTheBoardOrPlaysAnIllegalAction(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() spot { return complex(float64(random.IntN(18))/2-0.5, float64(random.IntN(18))/2-0.5) }
	keys := []fyne.KeyName{fyne.KeyN, fyne.KeyLeft, fyne.KeyUp, fyne.KeySpace}
	for round := range 30 {
		r := newRig(t, []string{"", skirmish, rack()}[round%3])
		for range 300 {
			switch random.IntN(12) {
			case 0:
				r.change(func(s *State) {
					s.Mover, s.Bottom = s.Game.Turn().First(), s.Bottom.Other()
					if random.IntN(2) == 0 {
						s.Mover = engine.Nobody
					}
				})
			case 1, 2:
				r.Key(keys[random.IntN(len(keys))])
			case 3:
				if r.Playing() {
					r.running.Tick(random.Float32())
				}
			case 4:
				r.hold(anywhere(), anywhere())
			case 5, 6:
				r.drag(anywhere(), anywhere())
			default:
				r.drag(anywhere())
			}
		}
	}
}
