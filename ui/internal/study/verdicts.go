package study

import (
	"cmp"

	"rookery/engine"
	"rookery/engine/tree"
	"rookery/lockstep"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
)

// Lines gives the plies of each lane's Course, for a reviewer.
func (s *Study) Lines() (lines [][]*lockstep.Ply) {
	for lane := range s.Roots {
		lines = append(lines, s.End(lockstep.Lane(lane)).Move.Ply.Line())
	}
	return lines
}

func (s *Study) eachJudgeable(visit func(*Node)) {
	for lane := range s.Roots {
		for _, n := range s.Course(lockstep.Lane(lane)) {
			if review.Judgeable(n.Move.Action()) {
				visit(n)
			}
		}
	}
}

// Judged keeps a reviewer's verdict on an action.
func (s *Study) Judged(action *lockstep.Ply, v review.Verdict) {
	s.nodes[action].Move.Verdict = &v
	s.revision++
}

// ForgetVerdicts is for when another engine takes over, whose scores are on another scale.
func (s *Study) ForgetVerdicts() {
	s.eachJudgeable(func(n *Node) { n.Move.Verdict = nil })
	s.revision++
}

// Tally sums up the verdicts on the Course of every lane, and counts the actions that have one and those that could.
func (s *Study) Tally() (tally review.Tally, judged, all int) {
	s.eachJudgeable(func(n *Node) {
		all++
		if v := n.Move.Verdict; v != nil {
			tally.Add(n.Move.Action().Side, *v)
			judged++
		}
	})
	return tally, judged, all
}

// Better adds the line that the review prefers to a move as a variation, and gives its first move. That is nil if the
// move is sound.
func (s *Study) Better(n *Node) (first *Node) {
	if n.Move.Verdict == nil {
		return nil
	}
	at := n.Parent()
	for _, ply := range n.Move.Verdict.Better {
		next, err := s.Reach(at, sandbox.ActionOf(ply).Action)
		if err != nil {
			break
		}
		at, first = next, cmp.Or(first, next)
	}
	return first
}

// AddBetterLines is Better for every fault, once the verdicts are final.
func (s *Study) AddBetterLines() { s.eachJudgeable(func(n *Node) { s.Better(n) }) }

// SetRecall notes how the player did with a mistake.
func (s *Study) SetRecall(n *Node, r Recall) {
	n.Move.Recall = r
	s.revision++
}

// Fault is Sound for a move that has not been judged.
func (m Move) Fault() review.Fault {
	if m.Verdict == nil {
		return review.Sound
	}
	return m.Verdict.Fault
}

// Grade is the annotator's, or else the review's. It is 0 if there is neither.
func Grade(n *Node) tree.Glyph {
	faults := [...]tree.Glyph{review.Inaccuracy: tree.Dubious, review.Mistake: tree.Mistake, review.Blunder: tree.Blunder}
	return cmp.Or(n.Notes().Grade(), faults[n.Move.Fault()])
}

// Score is White's after a move: the review's, or else one that came with the game.
func Score(n *Node) (white engine.Score, known bool) {
	if v := n.Move.Verdict; v != nil {
		return v.Score, true
	}
	return n.Notes().Comment.Eval()
}
