package study

import (
	"slices"

	"rookery/engine"
	"rookery/engine/tree"
)

// mostUndone is how many edits can be taken back.
const mostUndone = 1000

// edited takes what undoes an edit, which gives the node to show then.
func (s *Study) edited(undo func() *Node) {
	s.undo = append(s.undo[max(0, len(s.undo)+1-mostUndone):], undo)
	s.revision++
}

// CanUndo reports that there is an edit to take back.
func (s *Study) CanUndo() bool { return len(s.undo) > 0 }

// Undo takes the last edit back, and gives the place where it was made. That is nil if there was none.
func (s *Study) Undo() *Node {
	if !s.CanUndo() {
		return nil
	}
	last := s.undo[len(s.undo)-1]
	s.undo = s.undo[:len(s.undo)-1]
	s.revision++
	return last()
}

// Play is Reach for the player, who can undo it.
func (s *Study) Play(from *Node, action engine.Action) (*Node, error) {
	known := len(from.Children())
	n, err := s.Reach(from, action)
	if len(from.Children()) > known {
		s.edited(func() *Node {
			n.Detach()
			return from
		})
	}
	return n, err
}

// doomed is what Delete takes: a move, or all that follows the start of a position's study.
func (s *Study) doomed(n *Node) []*Node {
	switch {
	case n.Parent() == nil && !s.HasGame():
		return slices.Clone(n.Children())
	case n.Move.Played:
		return nil
	}
	return []*Node{n}
}

// CanDelete is false of the game's own moves.
func (s *Study) CanDelete(n *Node) bool { return len(s.doomed(n)) > 0 }

// Delete takes a move away with all that follows it, and gives the place before it.
func (s *Study) Delete(n *Node) *Node {
	doomed := s.doomed(n)
	if len(doomed) == 0 {
		return n
	}
	parent, rank := doomed[0].Parent(), doomed[0].Rank()
	for _, d := range doomed {
		d.Detach()
	}
	s.edited(func() *Node {
		for i, d := range doomed {
			parent.Attach(d, rank+i)
		}
		return n
	})
	return parent
}

// Promote moves the variation that a node is in up by one place.
func (s *Study) Promote(n *Node) {
	if fork := n.Fork(); fork != nil {
		rank := fork.Rank()
		fork.SetRank(rank - 1)
		s.edited(func() *Node {
			fork.SetRank(rank)
			return n
		})
	}
}

// MakeMain has the main line lead through a node.
func (s *Study) MakeMain(n *Node) {
	ranks := map[*Node]int{}
	for fork := n.Fork(); fork != nil; fork = fork.Fork() {
		ranks[fork] = fork.Rank()
		fork.SetRank(0)
	}
	if len(ranks) > 0 {
		s.edited(func() *Node {
			for fork, rank := range ranks {
				fork.SetRank(rank)
			}
			return n
		})
	}
}

// Annotate replaces a node's notes.
func (s *Study) Annotate(n *Node, notes tree.Notes) {
	old := n.Notes()
	if slices.Equal(old.Lead, notes.Lead) && slices.Equal(old.Glyphs, notes.Glyphs) && slices.Equal(old.Comment, notes.Comment) {
		return
	}
	n.SetNotes(notes)
	s.edited(func() *Node {
		n.SetNotes(old)
		return n
	})
}
