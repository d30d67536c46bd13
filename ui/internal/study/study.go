// Package study is a game's analysis: a tree of plies for each lane, with the player's notes and the review's verdicts.
// It lies beside a match's record and never changes that. It knows no screen.
package study

import (
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/tree"
	"rookery/lockstep"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
)

// A Move is an action with any chance turn that it brought, or else the start of a lane.
type Move struct {
	Ply    *lockstep.Ply // the last of them
	Lane   lockstep.Lane
	Index  int  // of the ply in its line
	Half   int  // half-moves since White's first turn, this one included
	Played bool // it belongs to the game itself

	Clocks [2]time.Duration // by side, in a study that is Timed
	Spent  time.Duration

	Verdict *review.Verdict // nil until it is judged
	Recall  Recall
}

// A Recall is how the player did when a mistake was last set as a puzzle.
type Recall string

// The recalls.
const (
	Unasked Recall = ""
	Failed  Recall = "failed"
	Solved  Recall = "solved"
)

// Action is the ply of the action itself.
func (m Move) Action() *lockstep.Ply { return sandbox.ActionOf(m.Ply) }

// Number is the one that a score sheet gives the move, and second reports that it stands in Black's column.
func (m Move) Number() (number int, second bool) { return (m.Half + 1) / 2, m.Half%2 == 0 }

// A Node is a place in a study.
type Node = tree.Node[Move]

// A Study is not safe for concurrent use.
type Study struct {
	Game  games.Entry
	ID    lockstep.MatchID
	Roots []*Node // by lane
	Timed bool

	ends     []*Node // of the game itself, by lane; the roots if there is none
	original string  // the game as PGN, if it can be written so
	nodes    map[*lockstep.Ply]*Node
	undo     []func() *Node
	revision int
}

// New begins with nothing played after some plies, one for each lane. It belongs to no game, and has no id.
func New(game games.Entry, starts []*lockstep.Ply) *Study {
	s := &Study{Game: game, nodes: map[*lockstep.Ply]*Node{}}
	for lane, ply := range starts {
		root := &Node{Move: Move{Ply: ply, Lane: lockstep.Lane(lane), Half: halvesBefore(ply.Step.Next), Played: true}}
		s.Roots, s.ends, s.nodes[ply] = append(s.Roots, root), append(s.ends, root), root
	}
	return s
}

func halvesBefore(state engine.Game) int {
	if g, numbered := state.(interface {
		MoveNumber() int
		Mover() engine.Side
	}); numbered {
		return 2*(g.MoveNumber()-1) + int(g.Mover())
	}
	return int(state.Turn().First() & 1)
}

// NodeOf is nil for a ply that was never in the study.
func (s *Study) NodeOf(ply *lockstep.Ply) *Node { return s.nodes[ply] }

// Revision grows with each change.
func (s *Study) Revision() int { return s.revision }

// HasGame is false for the study of a position.
func (s *Study) HasGame() bool {
	for _, end := range s.ends {
		if end.Parent() != nil {
			return true
		}
	}
	return false
}

// End is the last move of the game in a lane. In the study of a position it is the last of the main line.
func (s *Study) End(lane lockstep.Lane) *Node {
	if s.HasGame() {
		return s.ends[lane]
	}
	return s.Roots[lane].End()
}

// Course lists the nodes from a lane's start to its End.
func (s *Study) Course(lane lockstep.Lane) (course []*Node) {
	for _, ply := range s.End(lane).Move.Ply.Line() {
		if n := s.nodes[ply]; n.Move.Ply == ply {
			course = append(course, n)
		}
	}
	return course
}

// Departure is the last node of the Course that leads to a node.
func (s *Study) Departure(n *Node) *Node {
	if s.HasGame() {
		for !n.Move.Played {
			n = n.Parent()
		}
		return n
	}
	for fork := n.Fork(); fork != nil; fork = n.Fork() {
		n = fork.Parent()
	}
	return n
}

// grow adds a ply as the last continuation of a node.
func (s *Study) grow(from *Node, ply *lockstep.Ply) *Node {
	m := Move{Ply: ply, Lane: from.Move.Lane, Index: from.Move.Index + 1, Half: from.Move.Half + 1, Clocks: from.Move.Clocks}
	if m.Action() != ply {
		m.Index++
	}
	n := from.Add(m)
	s.nodes[ply], s.nodes[m.Action()] = n, n
	s.revision++
	return n
}

func childBy(from *Node, action engine.Action) *Node {
	for _, child := range from.Children() {
		if child.Move.Action().Action == action {
			return child
		}
	}
	return nil
}

// Adopt adds the moves of another study with the same Start, and gives the node that stands for each of those.
func (s *Study) Adopt(other *Study) map[*Node]*Node {
	own := map[*Node]*Node{}
	for lane, root := range other.Roots {
		own[root] = s.Roots[lane]
		for n := range root.All() {
			if n != root {
				own[n], _ = s.Reach(own[n.Parent()], n.Move.Action().Action) // it has been played from the same state
			}
		}
	}
	return own
}

// Reach gives the node that an action leads to, and adds it if it is new. That is not for Undo to take back.
func (s *Study) Reach(from *Node, action engine.Action) (*Node, error) {
	if known := childBy(from, action); known != nil {
		return known, nil
	}
	ply, err := sandbox.Branch(from.Move.Ply, action)
	if err != nil {
		return nil, err
	}
	return s.grow(from, ply), nil
}
