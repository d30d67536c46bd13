package study

import (
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/pgn"
	"rookery/engine/tree"
)

// readOriginal is nil if the subject has no PGN.
func (s *Study) readOriginal() *pgn.Game {
	if s.original == "" {
		return nil
	}
	for g, err := range pgn.Read(strings.NewReader(s.original)) {
		if err == nil {
			return g
		}
	}
	return nil
}

// Tag is the value of one in the subject's PGN, or empty.
func (s *Study) Tag(name string) string {
	if g := s.readOriginal(); g != nil {
		return g.Tag(name)
	}
	return ""
}

// PGN writes the whole tree. The review's marks and scores are added where the annotator has given none.
func (s *Study) PGN() (text string, err error) {
	root, g := s.Roots[0], s.readOriginal()
	if g == nil {
		if g, err = pgn.New(root.Move.Ply.Step.Next, nil); err != nil {
			return "", err
		}
	}
	// The game's result is not that of a line which has taken its place.
	if end := root.End(); end != s.ends[0] || s.original == "" {
		g.Result = pgn.ResultOf(end.Move.Ply.Step.Next.Outcome())
	}
	actions, _ := tree.Map(root, "", func(_ engine.Action, n *Node) (engine.Action, error) { return n.Move.Ply.Action, nil })
	copies := slices.Collect(actions.All())
	for i, n := range slices.Collect(root.All()) {
		copies[i].SetNotes(withVerdict(n))
	}
	if err := g.SetTree(actions); err != nil {
		return "", err
	}
	return g.String(), nil
}

func withVerdict(n *Node) tree.Notes {
	notes := n.Notes()
	if n.Move.Verdict == nil {
		return notes
	}
	if grade := Grade(n); grade != notes.Grade() {
		notes = notes.Toggle(grade)
	}
	if _, known := notes.Comment.Eval(); !known {
		notes.Comment = notes.Comment.WithEval(n.Move.Verdict.Score)
	}
	return notes
}
