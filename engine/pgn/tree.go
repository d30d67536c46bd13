package pgn

import (
	"strings"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/tree"
)

func (g *Game) action(m move) engine.Action {
	if g.start.towers != nil {
		return engine.Action(strings.TrimRight(m.san, "+#"))
	}
	return engine.Action(m.packed.UCI(g.start.chess.Variant()))
}

// Tree copies the moves, with their variations and notes.
func (g *Game) Tree() *tree.Node[engine.Action] {
	root, _ := tree.Map(g.main.start(), "", func(_ engine.Action, n *node) (engine.Action, error) {
		return g.action(n.Move), nil
	})
	return root
}

// SetTree replaces the moves, and leaves the tags and the result. An illegal action changes nothing.
func (g *Game) SetTree(actions *tree.Node[engine.Action]) error {
	type reached struct {
		move
		state
	}
	var legal board.MoveList
	played, err := tree.Map(actions, reached{state: g.start},
		func(r reached, n *tree.Node[engine.Action]) (_ reached, err error) {
			r.generate(&legal)
			r.move, err = r.advance(&legal, string(n.Move))
			return r, err
		})
	if err != nil {
		return err
	}
	root, _ := tree.Map(played, move{}, func(_ move, n *tree.Node[reached]) (move, error) { return n.Move.move, nil })
	for n := range root.All() {
		notes := n.Notes()
		notes.Lead, notes.Comment = tree.Comment(plain(string(notes.Lead))), tree.Comment(plain(string(notes.Comment)))
		n.SetNotes(notes)
	}
	g.main, g.end = line{root: root, last: root.End()}, played.End().Move.state
	for range root.Line() {
		g.main.plies++
	}
	return nil
}
