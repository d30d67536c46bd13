package board

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"rookery/ui/window/internal/art"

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

// picturesOn lists the pieces that are pictured on a square, in the order in which they are drawn.
func (r *rig) picturesOn(name string) (letters string) {
	for _, o := range r.view.Objects() {
		picture, is := o.(*canvas.Image)
		if !is || picture.Size().Width > r.SquareSide() ||
			r.squareAt(picture.Position().Add(fyne.NewSquareOffsetPos(picture.Size().Width/2))) != square(name) {
			continue
		}
		for i, letter := range "PNBRQKHpnbrqkh" {
			piece := chess.Piece{Side: engine.Side(i / 7), Role: chess.Role(1 + i%7)}
			if picture.Image == image.Image(Picture(piece, picture.Image.Bounds().Dx(), false)) {
				letters += string(letter)
			}
		}
	}
	return letters
}

func TestATowerIsLayersInItsSidesColoursWithTheirPicturesAndAWarriorShowsHisMark(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, "7k/8/8/3(P=HrPq)4/1H~6/8/8/4K3 w")
	if tower, promoted := r.picturesOn("d5"), r.picturesOn("b4"); tower != "rPqPH" || promoted != "HP" || r.textOn("d5") != "4" {
		t.Errorf("the squares show %q and %q", tower, promoted)
	}
	var sides []int
	for _, o := range r.view.Objects() {
		if layer, ok := o.(*canvas.Rectangle); ok && r.squareAt(layer.Position()) == square("d5") {
			sides = append(sides, slices.IndexFunc(art.Bases[:], func(c color.NRGBA) bool { return c == layer.FillColor }))
		}
	}
	if sides = slices.DeleteFunc(sides, func(side int) bool { return side < 0 }); !slices.Equal(sides, []int{1, 0, 1}) {
		t.Errorf("the layers from the bottom are of the sides %v", sides)
	}
}

func (r *rig) tapSplitter(depth int) {
	at, _ := r.InSplitter(depth)
	r.press(at, nil)
	r.release()
}

func (r *rig) cuts() (count int) {
	for _, o := range r.view.Objects() {
		if patch, is := o.(*canvas.Rectangle); is && patch.FillColor == cutColour {
			count++
		}
	}
	return count
}

func TestOneTapSplitsATowerAndTheLegalSquaresFollow(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, towered)
	r.tap("b4")
	whole := r.targets()
	r.tapSplitter(1)
	if _, moving := r.Tower(); whole != 22 || moving != 2 || r.targets() != 2 || r.cuts() == 0 {
		t.Fatalf("%d squares for all, and %d for %d", whole, r.targets(), moving)
	}
	r.drag("b4", "d2")
	r.want("b4(2)-d2")
}

func TestTheSplitterGetsOutOfTheWayOfAMoveAndComesBackAtATap(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, "6k1/8/8/3(QNB)4/8/8/8/4K3 b")
	r.apply("g8-h8")
	r.tap("d5")
	column, _ := r.splitter()
	if column.Height != 3*r.SquareSide() || r.targetsUnder(column) == 0 {
		t.Fatalf("the splitter is at %+v", column)
	}
	for _, wanted := range []bool{false, true} {
		if wanted {
			r.tap("d5")
		} else {
			r.tapSplitter(0)
		}
		if _, shown := r.splitter(); shown != wanted || r.selected != square("d5") || r.split != 1 {
			t.Fatalf("shown: %v, with %d of %v", shown, r.split, r.selected)
		}
	}
	r.tapSplitter(1)
	r.tap("e5")
	r.want("d5(2)-e5")
}

func TestATapOnAnOwnTowerSelectsItUntilStackingIsConfirmedAndOnTheChampionCastles(t *testing.T) {
	r := rigFor(t, tavreli.Rules{}, towered)
	r.tap("e1 h1")
	r.apply("h7-h6")
	r.tap("f1 f2")
	r.apply("h6-h5")
	r.tap("f2 h2 h3")
	r.apply("h5-h4")
	r.Stack()
	r.tap("f2 f3")
	r.apply("h8-h7")
	r.tap("f3 h3")
	r.want("0-0 f1-f2 h2-h3 f2-f3")
	r.Stack()
	r.want("0-0 f1-f2 h2-h3 f2-f3 f3-h3")
}

func TestAPremoveOntoAnOwnTowerRetakesItAndNeverBuilds(t *testing.T) {
	for reply, want := range map[engine.Action]string{"d8-d4": "e1-e2 d1-d4", "h8-h7": "e1-e2"} {
		r := rigFor(t, tavreli.Rules{}, "3r3k/8/8/8/3N4/8/8/3RK3 w")
		r.tap("e1 e2")
		r.drag("d1", "d4")
		r.apply(reply)
		r.want(want)
	}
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
