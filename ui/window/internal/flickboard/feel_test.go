package flickboard

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/engine"
	"rookery/engine/flick"
)

const fileOfPawns = "w0R@4.5,2.5 w1K@0.5,0.5 b0P@4.5,3.5 b1P@4.5,4.5 b2P@4.5,5.5 b3K@0.5,7.5 b4P@0.5,6.5"

func (r *rig) film() *flick.Film { return r.state.Last[0].(flick.Shot).Film() }

func TestAnotherPlayersShotIsWoundUpFirstWithinItsPause(t *testing.T) {
	r := newRig(t, skirmish)
	r.watching = true
	step, _ := r.state.Game.Apply(engine.White, "w0>16384")
	r.apply("w0>16384")
	r.seek(flick.WindUp - time.Millisecond)
	if r.running.Duration != step.Pause || r.lines(bandColour) == nil || r.heard != nil {
		t.Errorf("it takes %v, and %v was heard", r.running.Duration, r.heard)
	}
	r.seek(flick.WindUp + trailTime)
	if r.lines(bandColour) != nil || len(r.heard) != 1 || len(drawn(r, func(*canvas.Line) bool { return true })) != 4 {
		t.Errorf("once it flies there is a cord, or no trail, and %v was heard", r.heard)
	}
}

func TestAChainIsCountedAndItsGhostsStayWhereThePiecesStood(t *testing.T) {
	r := newRig(t, fileOfPawns)
	r.apply("w0>16384")
	r.seek(r.film().Hits[0].Time)
	if r.says("×1") || r.says("×3") {
		t.Error("one piece is counted")
	}
	r.seek(r.film().Length())
	if !r.says("×3") {
		t.Error("the chain is not counted")
	}
	r.running.Tick(1)
	var places []fyne.Position
	for _, ghost := range drawn(r, func(p *canvas.Image) bool { return p.Translucency == ghostly }) {
		places = append(places, ghost.Position().Add(fyne.NewSquareOffsetPos(ghost.Size().Width/2)))
	}
	near := func(a, b fyne.Position) bool { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) < 0.5 }
	if !slices.EqualFunc(places, []fyne.Position{
		r.place(4.5 + 3.5i).Position, r.place(4.5 + 4.5i).Position, r.place(4.5 + 5.5i).Position,
	}, near) {
		t.Errorf("the ghosts are at %v", places)
	}
}

func TestAFallenKingStaysLyingWithWhatHeLost(t *testing.T) {
	for position, fallen := range map[string]flick.ID{"w0Q@4,2 w1K@1,1 b0K@4,6 life=50,9": 16, "w0K@4,2 b0K@4,6 life=9,50": 0} {
		r := newRig(t, position)
		king := &r.view.figures[fallen]
		upright := king.Image
		r.apply("w0>16384")
		r.running.Tick(1)
		if !r.shows(king) || king.Image == upright || king.Translucency != 0 || !r.says("−9") {
			t.Errorf("%s: he is not lying there", position)
		}
	}
}

func TestEveryLaneToTheMoversKingIsDrawnAndTheHardestIsWide(t *testing.T) {
	r := newRig(t, "w0K@4,1 w1R@7.5,0.5 b0K@7.5,7.5 b1R@7.5,6.5 b2P@1,4 b3Q@4,6 b4P@6.6,7.5")
	wide := r.lines(laneColour)
	if thin := r.lines(faded(red, 0.45)); len(wide) != 1 || len(thin) != 3 || wide[0].Position1 != r.place(4+6i).Position {
		t.Errorf("%d wide lanes and %d thin ones", len(wide), len(thin))
	}
}

func TestAForwardDragIsHeldBackUntilItIsConfirmed(t *testing.T) {
	r := newRig(t, skirmish)
	r.drag(2.5+1.5i, 2.5+3.5i)
	r.wantActions()
	if !r.Backward() {
		t.Fatal("it is not told")
	}
	r.Fire()
	r.wantActions("w0>49152")
	// An enemy that has got behind the lines is a fair target.
	r = newRig(t, "w0P@2.5,2.5 w1K@6.5,0.5 b0P@2.5,0.5 b1K@6.5,6.5")
	r.drag(2.5+2.5i, 2.5+4.5i)
	r.wantActions("w0>49152")
}

func TestARefusedPlacementSaysWhy(t *testing.T) {
	for _, c := range []struct {
		position string
		paths    [][]spot
		want     string
	}{
		{"", [][]spot{{4.5 + 0.5i, 4.5 + 2.5i}}, "the king stays on e1"},
		{"", [][]spot{{0.5 + 0.5i, 0.5 + 1.5i}}, "a2 is taken"},
		{"", [][]spot{{0.5 + 0.5i, 0.5 + 4.5i}}, "own half"},
		{"", [][]spot{{0.5 + 0.5i}, {2.5 + 5.5i}}, "own half"},
		{skirmish, [][]spot{{4.5 + 0.5i, 2.5 + 1.5i}}, "would touch the pawn"},
		{skirmish, [][]spot{{4.5 + 0.5i}, {4.5 + 5.5i}}, "only within his own half"},
	} {
		r := newRig(t, c.position)
		for _, path := range c.paths {
			r.drag(path...)
		}
		if !strings.Contains(r.refusal, c.want) {
			t.Errorf("%v: %q", c.paths, r.refusal)
		}
	}
}

func TestNothingThatAimsLeavesTheBoard(t *testing.T) {
	r := newRig(t, "w0Q@0.4,6.5 w1K@4,1 b0P@0.3,7.7 b1K@6,6")
	for _, hand := range []spot{0.4 + 4i, 0.6 + 4i, -3 + 6i, 3 + 7i, 9i} {
		r.hold(0.4+6.5i, hand)
		for _, line := range drawn(r, func(*canvas.Line) bool { return true }) {
			if a, b := line.Position1, line.Position2; min(a.X, a.Y, b.X, b.Y) < 0 || max(a.X, a.Y, b.X, b.Y) > r.Size().Width {
				t.Errorf("with the hand at %v a line runs from %v to %v", hand, a, b)
			}
		}
		r.Cancel()
	}
}
