package study

import (
	"crypto/sha256"
	"strconv"
	"strings"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/tree"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
)

// A Subject is what is studied: a match that is over, an imported game, or a position.
type Subject struct {
	View lockstep.View // it must have started
	PGN  string        // the same with its tags and notes; empty if there is none
}

// Position is the subject in which nothing has been played. Its id follows from the states, so the same position
// always opens the same study.
func Position(game games.Entry, setup engine.Setup) (Subject, error) {
	start, err := sandbox.Start(game, setup)
	if err != nil {
		return Subject{}, err
	}
	return subjectAt(start), nil
}

// Start is the Position at which a study begins.
func (s *Study) Start() Subject {
	start := &sandbox.Sandbox{Game: s.Game}
	for _, root := range s.Roots {
		start.Lanes = append(start.Lanes, root.Move.Ply)
	}
	return subjectAt(start)
}

func subjectAt(start *sandbox.Sandbox) Subject {
	var view lockstep.View
	name, hash := start.Game.Name, start.Hash()
	view.ID, view.Terms.Conditions.Game = sha256.Sum256(append([]byte("study of "+name), hash[:]...)), name
	for _, ply := range start.Lanes {
		view.Lanes = append(view.Lanes, lockstep.LaneView{Ply: ply, Outcome: ply.Step.Next.Outcome(), Running: engine.Nobody})
	}
	return Subject{View: view}
}

// bare is the study of a subject's own moves.
func bare(subject Subject) *Study {
	game, _ := games.Find(subject.View.Terms.Conditions.Game) // it has been played, so it is known
	var starts []*lockstep.Ply
	for _, lane := range subject.View.Lanes {
		starts = append(starts, lane.Ply.Line()[0])
	}
	s := New(game, starts)
	s.ID, s.original = subject.View.ID, subject.PGN
	for lane, view := range subject.View.Lanes {
		line := view.Ply.Line()
		for i := 1; i < len(line); i++ {
			if i+1 == len(line) || line[i+1].Side != engine.Nobody {
				s.ends[lane] = s.grow(s.ends[lane], line[i])
				s.ends[lane].Move.Played = true
			}
		}
	}
	return s
}

// Of is a new study of a subject, with the notes and variations of its PGN.
func Of(subject Subject) *Study {
	s := bare(subject)
	if g := s.readOriginal(); g != nil {
		s.graft(s.Roots[0], g.Tree())
	}
	s.keepTime(subject.View.Terms.Conditions.Time)
	s.revision = 0
	return s
}

// graft copies a tree of actions onto a node. A variation may repeat a move that is there already.
func (s *Study) graft(onto *Node, from *tree.Node[engine.Action]) {
	onto.SetNotes(from.Notes())
	for rank, child := range from.Children() {
		// The PGN reader has played them all by the same rules.
		if n, err := s.restore(onto, child.Move, rank == 0); err == nil {
			s.graft(n, child)
		}
	}
}

// restore puts an action last among a node's continuations. It may be the game's own, which is there already.
func (s *Study) restore(from *Node, action engine.Action, mayBePlayed bool) (*Node, error) {
	if known := childBy(from, action); mayBePlayed && known != nil && known.Move.Played {
		known.SetRank(len(from.Children()))
		return known, nil
	}
	ply, err := sandbox.Branch(from.Move.Ply, action)
	if err != nil {
		return nil, err
	}
	return s.grow(from, ply), nil
}

// keepTime takes the clocks from the record, or else from the comments.
func (s *Study) keepTime(control lockstep.TimeControl) {
	base, increment := control.Base.Duration(), control.Increment.Duration()
	clock := func(n *Node) (time.Duration, bool) { return n.Move.Ply.Clocks[n.Move.Action().Side], true }
	if !control.Timed() {
		base, increment = s.taggedControl()
		clock = func(n *Node) (time.Duration, bool) { return n.Notes().Comment.Clock() }
	}
	for _, root := range s.Roots {
		root.Move.Clocks = [2]time.Duration{base, base}
		for n := range root.All() {
			if n == root {
				continue
			}
			m, side := &n.Move, n.Move.Action().Side
			m.Clocks = n.Parent().Move.Clocks
			if left, known := clock(n); known && m.Played {
				// A clock that has not begun to run gains nothing either.
				if left != base || m.Clocks[side] != base {
					m.Spent = max(0, m.Clocks[side]+increment-left)
				}
				m.Clocks[side], s.Timed = left, true
			}
			if spent, known := n.Notes().Comment.Elapsed(); known {
				m.Spent = spent
			}
		}
	}
	if s.Timed && base == 0 {
		s.fillFirstClocks()
	}
}

// fillFirstClocks gives each side its first known time until then, where no tag says what it began with.
func (s *Study) fillFirstClocks() {
	course := s.Course(0)
	for side := range engine.Nobody {
		var first time.Duration
		for i := 0; i < len(course) && first == 0; i++ {
			first = course[i].Move.Clocks[side]
		}
		for i := 0; i < len(course) && course[i].Move.Clocks[side] == 0; i++ {
			course[i].Move.Clocks[side] = first
		}
	}
}

// taggedControl reads a tag such as 180+2. Both are 0 if there is no such tag.
func (s *Study) taggedControl() (base, increment time.Duration) {
	seconds := func(text string) time.Duration {
		n, _ := strconv.ParseUint(text, 10, 24)
		return time.Duration(n) * time.Second
	}
	first, second, _ := strings.Cut(s.Tag("TimeControl"), "+")
	return seconds(first), seconds(second)
}
