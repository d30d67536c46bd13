package study

import (
	"rookery/engine"
	"rookery/engine/message"
	"rookery/engine/tree"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
)

// A document is a study as its file has it.
type document struct {
	disk.Versioned
	Game  string    `json:"game"`
	Lanes [][]entry `json:"lanes"`
}

// An entry is a node. A lane's first is its start, and each of the others follows an earlier one.
type entry struct {
	After   int           `json:"after,omitempty"` // an index in the lane
	Action  engine.Action `json:"action,omitempty"`
	Played  bool          `json:"played,omitempty"`
	Lead    string        `json:"lead,omitempty"`
	Glyphs  []uint16      `json:"glyphs,omitempty"` // a list of bytes would be written in base 64
	Comment string        `json:"comment,omitempty"`
	Verdict *verdict      `json:"verdict,omitempty"`
	Recall  Recall        `json:"puzzle,omitempty"`
}

type verdict struct {
	Score  engine.Score    `json:"score"`
	Loss   float64         `json:"loss,omitempty"`
	Better []engine.Action `json:"better,omitempty"`
}

func (s *Study) document() document {
	d := document{Versioned: disk.Current, Game: s.Game.Name}
	for _, root := range s.Roots {
		var entries []entry
		indexes := map[*Node]int{}
		for n := range root.All() {
			indexes[n] = len(entries)
			entries = append(entries, entryOf(n, indexes[n.Parent()]))
		}
		d.Lanes = append(d.Lanes, entries)
	}
	return d
}

func entryOf(n *Node, after int) entry {
	m, notes := n.Move, n.Notes()
	e := entry{
		After: after, Action: m.Action().Action, Played: m.Played, Recall: m.Recall,
		Lead: string(notes.Lead), Comment: string(notes.Comment),
	}
	for _, g := range notes.Glyphs {
		e.Glyphs = append(e.Glyphs, uint16(g))
	}
	if v := m.Verdict; v != nil {
		e.Verdict = &verdict{Score: v.Score, Loss: v.Loss}
		for _, ply := range v.Better {
			e.Verdict.Better = append(e.Verdict.Better, sandbox.ActionOf(ply).Action)
		}
	}
	return e
}

// open plays a document's actions over a subject's own.
func (d document) open(subject Subject) (*Study, error) {
	s := bare(subject)
	if d.Game != s.Game.Name || len(d.Lanes) != len(s.Roots) {
		return nil, message.Errorf("it belongs to another game")
	}
	for lane, entries := range d.Lanes {
		nodes := make([]*Node, len(entries))
		for i, e := range entries {
			var err error
			switch {
			case i == 0:
				nodes[i] = s.Roots[lane]
			case e.After < 0 || e.After >= i:
				err = message.Errorf("%.40q follows no earlier move", e.Action)
			default:
				nodes[i], err = s.restore(nodes[e.After], e.Action, e.Played)
			}
			if err == nil {
				err = e.fill(nodes[i])
			}
			if err != nil {
				return nil, err
			}
		}
	}
	s.keepTime(subject.View.Terms.Conditions.Time)
	s.revision = 0
	return s, nil
}

func (e entry) fill(n *Node) error {
	notes := tree.Notes{Lead: tree.Comment(e.Lead), Comment: tree.Comment(e.Comment)}
	for _, g := range e.Glyphs {
		notes.Glyphs = append(notes.Glyphs, tree.Glyph(g))
	}
	n.SetNotes(notes)
	n.Move.Recall = e.Recall
	if e.Verdict == nil {
		return nil
	}
	v := review.Verdict{Score: e.Verdict.Score, Loss: e.Verdict.Loss, Fault: review.FaultOf(e.Verdict.Loss)}
	if review.Judgeable(n.Move.Action()) {
		v.Better = sandbox.Follow(n.Parent().Move.Ply, e.Verdict.Better)
	}
	if !review.Judgeable(n.Move.Action()) || v.Loss < 0 || v.Loss > 1 || v.Fault != review.Sound && len(v.Better) == 0 ||
		v.Score < -engine.Won || v.Score > engine.Won {
		return message.Errorf("the verdict on %.40q makes no sense", e.Action)
	}
	n.Move.Verdict = &v
	return nil
}
