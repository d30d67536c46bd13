package notation

import (
	"fmt"
	"slices"

	"rookery/engine/tree"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/study"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/frame"
)

type kind uint8

const (
	mainMove kind = iota
	sideMove      // in a variation
	number
	prose
	rule // beside a variation
)

// An item is one thing on the sheet.
type item struct {
	look.Region
	kind kind
	node *study.Node
	text string // before a move, or all of a number or of prose
}

// A ruler measures, and remembers what that was slow for.
type ruler struct {
	written map[*study.Node]boardwords.Signs
	heights map[wrapped]float32
	cell    *frame.Cell
}

type wrapped struct {
	text  string
	width float32
}

func newRuler() *ruler {
	return &ruler{map[*study.Node]boardwords.Signs{}, map[wrapped]float32{}, frame.NewCell()}
}

func (r *ruler) signs(n *study.Node, before string) boardwords.Signs {
	if r.written[n] == nil {
		r.written[n] = boardwords.Written(n.Move.Action())
	}
	return slices.Concat(boardwords.Signs{{Text: before}}, r.written[n])
}

func (r *ruler) height(text string, width float32) float32 {
	key := wrapped{text, width}
	if r.heights[key] == 0 {
		r.heights[key] = look.HeightAt(look.Body(text), width)
	}
	return r.heights[key]
}

// A layout gives every item of a tree its place. It is made when the tree or the width changes, and never for a step.
type layout struct {
	*ruler
	width, row float32

	items  []item // from the top down
	places map[*study.Node]int
	bottom float32
}

const margin, numberWidth, indent, deepest = 6, 40, 12, 6

func (l *layout) add(i item) {
	if i.kind == mainMove || i.kind == sideMove {
		l.places[i.node] = len(l.items)
	}
	l.items = append(l.items, i)
}

// newRow gives what is free of it, beside the rules of the variations that it is in.
func (l *layout) newRow(height float32, depth int) look.Region {
	row := look.Rect(margin, l.bottom, l.width-2*margin, height)
	l.bottom += height
	for range min(depth, deepest) {
		l.add(item{Region: look.Rect(row.Left(indent, 0).X+indent/2, row.Y, 2, height), kind: rule})
	}
	return row
}

func (l *layout) comment(c tree.Comment, depth int) (written bool) {
	text := Prose(c)
	if text != "" {
		width := l.width - 3*margin - indent*float32(min(depth, deepest))
		row := l.newRow(l.height(text, width)+look.Tight, depth)
		row.Left(margin, 0)
		l.add(item{Region: row, kind: prose, text: text})
	}
	return text != ""
}

// mainLine has two columns, which a comment or a variation interrupts.
func (l *layout) mainLine(root *study.Node) {
	l.comment(root.Notes().Comment, 0)
	var row look.Region
	open := false // the row has room for Black's move
	width := look.Whole((l.width - 2*margin - numberWidth) / 2)
	for n := range root.Line() {
		count, second := n.Move.Number()
		if l.comment(n.Notes().Lead, 0) || !open || !second {
			row = l.newRow(l.row, 0)
			l.add(item{Region: row.Left(numberWidth, 0), kind: number, text: fmt.Sprintf("%d.", count)})
			if second {
				l.add(item{Region: row.Left(width, 0), kind: number, text: "…"})
			}
		}
		l.add(item{Region: row.Left(width, 0), kind: mainMove, node: n})
		open = !l.interrupt(n, n.Parent().Children()[1:], 0) && !second
	}
}

// interrupt adds what follows a move in rows of its own, and reports whether there was any.
func (l *layout) interrupt(n *study.Node, variations []*study.Node, depth int) bool {
	written := l.comment(n.Notes().Comment, depth)
	for _, first := range variations {
		l.variation(first, depth+1)
	}
	return written || len(variations) > 0
}

// variation runs on as text does.
func (l *layout) variation(first *study.Node, depth int) {
	var row look.Region
	broken := true
	for n := first; n != nil; n = n.Next() {
		broken = l.comment(n.Notes().Lead, depth) || broken
		before := Number(n.Move, broken)
		width := l.cell.WidthOf(l.signs(n, before), Mark(n), look.BodyPoints)
		if broken || width > row.Width {
			row = l.newRow(l.row, depth)
		}
		l.add(item{Region: row.Left(min(width, row.Width), 0), kind: sideMove, node: n, text: before})
		var others []*study.Node
		if n != first {
			others = n.Parent().Children()[1:]
		}
		broken = l.interrupt(n, others, depth)
	}
}
