package tree

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"rookery/engine"
)

func drawn(n *Node[string]) string {
	var parts []string
	for _, child := range n.Children() {
		parts = append(parts, drawn(child))
	}
	if parts == nil {
		return n.Move
	}
	return n.Move + "(" + strings.Join(parts, " ") + ")"
}

func TestAVariationIsPromotedDetachedAndPutBack(t *testing.T) {
	root := &Node[string]{}
	e4 := root.Add("e4")
	e5, c5 := e4.Add("e5"), e4.Add("c5")
	nf3 := c5.Add("Nf3")
	if root.End() != e5 || nf3.Fork() != c5 || e5.Fork() != nil {
		t.Errorf("the main line of %s ends at %s", drawn(root), root.End().Move)
	}
	c5.SetRank(0)
	if got := drawn(root); got != "(e4(c5(Nf3) e5))" || root.End() != nf3 {
		t.Error(got)
	}
	c5.Detach()
	e5.Detach()
	e4.Attach(c5, 7)
	if got := drawn(root); got != "(e4(c5(Nf3)))" || e5.Parent() != nil {
		t.Error(got)
	}
}

func TestAfterAnyEditsEveryNodeIsWhereItsParentHasIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		root, count := &Node[string]{}, 1
		pick := func() *Node[string] { return rapid.SampledFrom(slices.Collect(root.All())).Draw(t, "node") }
		for range rapid.IntRange(0, 60).Draw(t, "edits") {
			switch n, edit := pick(), rapid.IntRange(0, 5).Draw(t, "edit"); {
			case edit > 1 || n == root:
				n.Add("m")
				count++
			case edit == 1:
				n.SetRank(rapid.IntRange(0, 3).Draw(t, "rank"))
			default:
				n.Detach()
				count -= len(slices.Collect(n.All()))
			}
		}
		all := slices.Collect(root.All())
		for i, n := range all[1:] {
			if n.Parent().Children()[n.Rank()] != n || slices.Index(all, n.Parent()) > i {
				t.Fatalf("node %d of %s is astray", i+1, drawn(root))
			}
		}
		copied, _ := Map(root, "", func(_ string, n *Node[string]) (string, error) { return n.Move, nil })
		if len(all) != count || drawn(copied) != drawn(root) {
			t.Fatalf("%s is copied as %s, and should have %d nodes", drawn(root), drawn(copied), count)
		}
	})
}

func TestAGlyphTakesThePlaceOfOneThatItContradicts(t *testing.T) {
	notes := Notes{Glyphs: []Glyph{Good, 14, 146}}.Toggle(Blunder).Toggle(17).Toggle(146)
	if !slices.Equal(notes.Glyphs, []Glyph{Blunder, 17}) || notes.Grade() != Blunder {
		t.Error(notes.Glyphs)
	}
}

func TestACommentsCommandsAreReadAndOutliveItsText(t *testing.T) {
	c := Comment("Bold [%clk 1:02:03.5] and [%eval -1.5,22] [%csl Gd4,x][%cal Re2e4,B+1a1+1a8] rash [%mine 1] [%")
	left, _ := c.Clock()
	score, _ := c.Eval()
	shapes := []Shape{{Green, "d4", "d4"}, {Red, "e2", "e4"}, {Blue, "+1a1", "+1a8"}}
	if c.Text() != "Bold and rash [%" || left != time.Hour+123500*time.Millisecond || score != -150 ||
		!slices.Equal(c.Shapes(), shapes) {
		t.Errorf("%q, %v, %v, %v", c.Text(), left, score, c.Shapes())
	}
	c = c.WithText("{Calm}").Toggle(Shape{Yellow, "e2", "e4"}).Toggle(shapes[0]).WithEval(4 - engine.Won)
	if want := "(Calm) [%clk 1:02:03.5] [%mine 1] [%cal B+1a1+1a8,Ye2e4] [%csl x] [%eval #-2]"; string(c) != want {
		t.Errorf("%s", c)
	}
}

func FuzzComment(f *testing.F) {
	for _, seed := range []string{"a [%clk 0:01:00] b", "[%eval #-3]", "[%cal Ga1a2,R0e2-1e4][%csl Yh8]", "[%[%]]",
		"[%emt 1:x]", "[%cal", "[%eval[%eval]]", "[%eval [%eval 1] 2]", "[%eval\t1]"} {
		f.Add(seed, int32(-35))
	}
	f.Fuzz(func(t *testing.T, text string, hundredths int32) {
		c := Comment(text)
		var whole strings.Builder
		for p := range c.parts() {
			whole.WriteString(p.written)
		}
		left, _ := c.Clock()
		score, _ := c.Eval()
		if whole.String() != text || left < 0 || max(score, -score) > engine.Won {
			t.Fatalf("it is read as %q, with %v and %v", whole.String(), left, score)
		}
		want := engine.Score(hundredths % 100_000)
		if got, known := c.WithEval(want).Eval(); !known || got != want {
			t.Errorf("%v is read back as %v", want, got)
		}
		shape := Shape{Red, "a1", "b2"}
		if c.WithoutShapes().Shapes() == nil && !slices.Equal(c.WithoutShapes().Toggle(shape).Shapes(), []Shape{shape}) {
			t.Errorf("%q has no arrow", c.WithoutShapes().Toggle(shape))
		}
		if string(c) != text {
			t.Errorf("it has become %q", c)
		}
	})
}
