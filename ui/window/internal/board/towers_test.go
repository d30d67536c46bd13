package board

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
)

// The prince on b4 stands on a rider, and that on a black archer who looks at the magus.
const towered = "7k/7p/8/8/1(QNb)6/8/7P/4K2R w K"

func (r *rig) targets() (count int) {
	for s := range chess.NoSquare {
		if r.reaches(r.selected, s) {
			count++
		}
	}
	return count
}

func (r *rig) textOn(name string) string {
	var texts []string
	for _, o := range r.view.Objects() {
		text, ok := o.(*canvas.Text)
		if ok && r.squareAt(text.Position().AddXY(text.Size().Width/2, text.Size().Height/2)) == square(name) {
			texts = append(texts, text.Text)
		}
	}
	return strings.Join(texts, " ")
}

func TestASquareShowsATowersBuriedPiecesItsHeightAndAWarriorsMark(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, "7k/8/8/3(P=HrPq)4/1H~6/8/8/4K3 w")
	if tower, promoted := r.textOn("d5"), r.textOn("b4"); tower != "R q Q 4 h" || promoted != "h" {
		t.Errorf("the squares say %q and %q", tower, promoted)
	}
	fills := map[int]int{}
	for _, o := range r.view.Objects() {
		if tile, ok := o.(*canvas.Rectangle); ok && r.squareAt(tile.Position()) == square("d5") {
			fills[slices.IndexFunc(layerColours[:], func(c color.NRGBA) bool { return c == tile.FillColor })]++
		}
	}
	if fills[0] != 2 || fills[1] != 2 {
		t.Errorf("the layers by side are %v", fills)
	}
}

func TestOneTapSplitsATowerAndTheLegalSquaresFollow(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, towered)
	strip := NewSplitter(r.Board)
	strip.Resize(fyne.NewSize(340, 136))
	r.tap("b4")
	whole := r.targets()
	strip.Tapped(&fyne.PointEvent{Position: strip.Centre(1)})
	if _, moving := r.Tower(); whole != 22 || moving != 2 || r.targets() != 2 {
		t.Fatalf("%d squares for all, and %d for %d", whole, r.targets(), moving)
	}
	r.drag("b4", "d2")
	r.want("b4(2)-d2")
}

func TestATapOnAnOwnTowerBuildsOnItAndOnTheChampionCastles(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, towered)
	r.tap("e1 h1")
	r.apply("h7-h6")
	r.tap("f1 f2")
	r.apply("h6-h5")
	r.tap("f2 h2")
	r.want("0-0 f1-f2 f2-h2")
}

func TestASplitCanBeAPremoveAndAnEnemyTowerCanBeLookedAt(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, "7k/(rN)7/8/8/1(QN)6/8/8/4K3 w")
	r.tap("a7")
	if tower, moving := r.Tower(); len(tower) != 2 || moving != 0 || r.SplitAt(1) {
		t.Errorf("%v, %d", tower, moving)
	}
	r.tap("e1 e2 b4")
	r.SplitAt(1)
	r.tap("c4 b4 d5")
	r.apply("h8-h7")
	r.apply("h7-h8")
	r.want("e1-e2 b4(1)-c4 b4-d5")
}

func TestAPremoveOfAWholeTowerTakesWhatItHasCapturedMeanwhile(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, "k7/p7/8/3n4/8/2(NP)5/7P/4K2R w K")
	r.tap("h2 h3 c3 e4 e4 f6 f6 g4 e1 g1")
	if len(r.towers[5]) != 1 || len(r.towers[7]) != 0 {
		t.Errorf("castling is drawn with %v on f1 and %v on h1", r.towers[5], r.towers[7])
	}
	for _, reply := range []engine.Action{"a7-a6", "d5-f6", "a6-a5", "a5-a4"} {
		r.apply(reply)
	}
	r.want("h2-h3 c3-e4 e4-f6 f6-g4 0-0")
}
