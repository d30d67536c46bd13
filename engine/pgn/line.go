package pgn

import (
	"rookery/engine/internal/board"
	"rookery/engine/tree"
)

type move struct {
	san    string
	packed board.Move
	// nesting is how many brackets deep the first move of a variation stood among its alternatives. The tree is the same
	// whether they follow one another or lie in one another, but a stored game's text must not change.
	nesting uint8
}

type node = tree.Node[move]

// A line is a tree that grows at the end of its main line. The zero value is empty.
type line struct {
	root, last *node
	plies      int
	spare      []node // allocated together
}

// lineAfter begins with a comment. It makes room for a number of moves at a time.
func lineAfter(comment tree.Comment, room int) line {
	l := line{spare: make([]node, room)}
	l.remark(string(comment))
	return l
}

func (l *line) newNode() *node {
	if len(l.spare) == 0 {
		l.spare = make([]node, min(4+l.plies, 32))
	}
	n := &l.spare[0]
	l.spare = l.spare[1:]
	return n
}

func (l *line) start() *node {
	if l.root == nil {
		l.root = l.newNode()
		l.last = l.root
	}
	return l.root
}

// comment is the one before the first move.
func (l *line) comment() tree.Comment { return l.start().Notes().Comment }

func (l *line) add(m move) {
	l.start()
	next := l.newNode()
	next.Move = m
	l.last.Attach(next, 0)
	l.last = next
	l.plies++
}

// remark adds a comment after the last move.
func (l *line) remark(text string) {
	if text == "" {
		return
	}
	l.start()
	notes := l.last.Notes()
	notes.Comment = notes.Comment.And(text)
	l.last.SetNotes(notes)
}

// annotate adds a glyph to the last move.
func (l *line) annotate(g glyph) {
	if l.plies > 0 && g != 0 {
		notes := l.last.Notes()
		notes.Glyphs = append(notes.Glyphs, g)
		l.last.SetNotes(notes)
	}
}

// branch makes another line a variation of the last move. One with no moves is only a comment.
func (l *line) branch(variation line) {
	if variation.plies == 0 {
		l.remark(string(variation.comment()))
		return
	}
	first, fork := variation.root.Next(), l.last.Parent()
	notes := first.Notes()
	notes.Lead = variation.comment()
	first.SetNotes(notes)
	for _, n := range variation.root.Children() {
		n.Move.nesting++
		fork.Attach(n, len(fork.Children()))
	}
}

// cutVariation takes the first from some alternatives, with those that were written inside it.
func cutVariation(alternatives []*node) (variation, rest []*node) {
	n := 1
	for n < len(alternatives) && alternatives[n].Move.nesting > alternatives[0].Move.nesting {
		n++
	}
	return alternatives[:n], alternatives[n:]
}
