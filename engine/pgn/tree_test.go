package pgn

import (
	"testing"

	"rookery/engine"
	"rookery/engine/tree"
)

// A stored game's id is the hash of its text.
func TestVariationsInsideAVariationsFirstMoveAreWrittenAsTheyCame(t *testing.T) {
	const nested = "1. e4 ( { Or } 1. d4 ( 1. c4 ( 1. b3 ) ) ( 1. g3 ) 1... d5 ) ( 1. Nf3 ) 1... e5 *"
	games, _ := readAll(nested)
	g := games[0]
	if got := movetext(g); got != nested || len(g.Tree().Children()) != 6 {
		t.Fatal(got)
	}
	if err := g.SetTree(g.Tree()); err != nil {
		t.Fatal(err)
	}
	if got := movetext(g); got != "1. e4 ( { Or } 1. d4 d5 ) ( 1. c4 ) ( 1. b3 ) ( 1. g3 ) ( 1. Nf3 ) 1... e5 *" {
		t.Error(got)
	}
}

func TestATreeWithAnIllegalVariationChangesNothing(t *testing.T) {
	games, _ := readAll("1. e4 e5 *")
	g, root := games[0], &tree.Node[engine.Action]{}
	root.Add("d2d4")
	root.Add("d2d5")
	if err := g.SetTree(root); err == nil || movetext(g) != "1. e4 e5 *" || g.Plies() != 2 {
		t.Errorf("%v: %s", err, g)
	}
}
