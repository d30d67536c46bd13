// Package tree is the one tree of moves, with what an annotator writes on it. PGN is read into it and written from it,
// and analysis, review and lessons play on it. It knows no game: what a move is, is its user's business.
package tree

import (
	"iter"
	"slices"
)

// A Node is the place that a move leads to. The zero value is a root. A node must not be copied once it has children.
type Node[M any] struct {
	Move M

	notes    *Notes // nil for most
	parent   *Node[M]
	children []*Node[M]
	only     [1]*Node[M] // backs children, since most nodes have one
}

// Parent is nil at a root.
func (n *Node[M]) Parent() *Node[M] { return n.parent }

// Children are the main continuation and then its variations. The list must not be changed.
func (n *Node[M]) Children() []*Node[M] { return n.children }

// Next is the main continuation, or nil.
func (n *Node[M]) Next() *Node[M] {
	if len(n.children) == 0 {
		return nil
	}
	return n.children[0]
}

// Rank is the node's place among its parent's children. It is 0 for a main continuation, and for a root.
func (n *Node[M]) Rank() int {
	if n.parent == nil {
		return 0
	}
	return slices.Index(n.parent.children, n)
}

// Add makes a move the last of the continuations.
func (n *Node[M]) Add(move M) *Node[M] {
	child := &Node[M]{Move: move}
	n.Attach(child, len(n.children))
	return child
}

// Attach gives a root a parent, and the nearest rank that there is to the one that is asked for.
func (n *Node[M]) Attach(child *Node[M], rank int) {
	child.parent = n
	if len(n.children) == 0 {
		n.only[0] = child
		n.children = n.only[:]
		return
	}
	n.children = slices.Insert(n.children, min(rank, len(n.children)), child)
}

// Detach makes the node a root, and takes along all that follows it.
func (n *Node[M]) Detach() {
	if parent, rank := n.parent, n.Rank(); parent != nil {
		parent.children, n.parent = slices.Delete(parent.children, rank, rank+1), nil
	}
}

// SetRank moves a node that is no root among its parent's children.
func (n *Node[M]) SetRank(rank int) {
	parent := n.parent
	n.Detach()
	parent.Attach(n, rank)
}

// Fork is the first move of the innermost variation that the node is in. It is nil on the main line.
func (n *Node[M]) Fork() *Node[M] {
	for ; n.parent != nil; n = n.parent {
		if n.parent.children[0] != n {
			return n
		}
	}
	return nil
}

// Line gives the main continuations that follow the node.
func (n *Node[M]) Line() iter.Seq[*Node[M]] {
	return func(yield func(*Node[M]) bool) {
		for next := n.Next(); next != nil && yield(next); {
			next = next.Next()
		}
	}
}

// End is the last of Line, or else the node itself.
func (n *Node[M]) End() *Node[M] {
	for len(n.children) > 0 {
		n = n.children[0]
	}
	return n
}

// All gives the node and all that follows it, each node before its children, and those in order.
func (n *Node[M]) All() iter.Seq[*Node[M]] {
	return func(yield func(*Node[M]) bool) {
		for waiting := []*Node[M]{n}; len(waiting) > 0; {
			next := waiting[len(waiting)-1]
			waiting = waiting[:len(waiting)-1]
			if !yield(next) {
				return
			}
			for _, child := range slices.Backward(next.children) {
				waiting = append(waiting, child)
			}
		}
	}
}

// Notes are what is written on the node. Their lists must not be changed.
func (n *Node[M]) Notes() Notes {
	if n.notes == nil {
		return Notes{}
	}
	return *n.notes
}

// SetNotes replaces them.
func (n *Node[M]) SetNotes(notes Notes) {
	switch {
	case notes.Empty():
		n.notes = nil
	case n.notes == nil:
		n.notes = new(notes)
	default:
		*n.notes = notes
	}
}

// Map copies a tree with its notes, and makes each move anew from the old node and its parent's new move.
func Map[A, B any](from *Node[A], root B, convert func(parent B, old *Node[A]) (B, error)) (*Node[B], error) {
	to := &Node[B]{Move: root}
	return to, fill(to, from, convert)
}

func fill[A, B any](to *Node[B], from *Node[A], convert func(B, *Node[A]) (B, error)) error {
	to.SetNotes(from.Notes().clipped())
	for _, child := range from.children {
		move, err := convert(to.Move, child)
		if err == nil {
			err = fill(to.Add(move), child, convert)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
