package window

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/review"
	"rookery/ui/window/internal/look"
)

// A moveList is the score sheet: a row for each move number, and a button for each ply.
type moveList struct {
	box    *fyne.Container
	list   *widget.List
	browse func(index int)
	mark   func(*lockstep.Ply) string // may be nil

	line    []*lockstep.Ply
	current int
	// cells holds the line's index for each action. A chance turn has no cell: it is shown with the action that caused it.
	cells []int
}

func newMoveList(browse func(int)) *moveList {
	l := &moveList{browse: browse}
	l.list = widget.NewList(l.rows, newMoveRow, l.fillRow)
	l.list.HideSeparators = true
	l.list.OnSelected = l.list.Unselect
	l.box = container.NewStack(look.NewPlate(look.Surface), l.list)
	return l
}

func newMoveRow() fyne.CanvasObject {
	const numberWidth = 52
	number, white, black := look.Small("").Lines(1).Centred(), look.NewButton("", nil), look.NewButton("", nil)
	return look.Custom(func() fyne.Size { return fyne.NewSize(0, look.Touch) }, func(size fyne.Size) {
		width := (size.Width - numberWidth - 12) / 2
		look.Place(number, 0, 13, numberWidth, 18)
		look.Place(white, numberWidth, 0, width, size.Height)
		look.Place(black, numberWidth+width, 0, width, size.Height)
	}, number, white, black)
}

type numbered interface {
	MoveNumber() int
	Mover() engine.Side
}

// opening gives the first move's number, and 1 if that move is Black's.
func (l *moveList) opening() (number, skipped int) {
	if start, ok := l.line[0].Step.Next.(numbered); ok {
		return start.MoveNumber(), int(start.Mover())
	}
	return 1, int(l.line[1].Side)
}

func (l *moveList) rows() int {
	if len(l.cells) == 0 {
		return 0
	}
	_, skipped := l.opening()
	return (len(l.cells) + 1 + skipped) / 2
}

func (l *moveList) fillRow(row widget.ListItemID, item fyne.CanvasObject) {
	parts := item.(*fyne.Container).Objects
	number, skipped := l.opening()
	parts[0].(*look.Text).Set(fmt.Sprintf("%d.", number+row))
	for column, part := range parts[1:] {
		place := 2*row + column - skipped
		look.SetVisible(part, 0 <= place && place < len(l.cells))
		if !part.Visible() {
			continue
		}
		index := l.cells[place]
		ply := review.ActionOf(l.line[index])
		cell := action{label: ply.Step.Label, do: func() { l.browse(index) }, importance: widget.LowImportance}
		if l.mark != nil {
			cell.label += l.mark(ply)
		}
		if place == l.currentCell() {
			cell.importance = widget.MediumImportance
		}
		cell.dress(part.(*look.Button))
	}
}

func (l *moveList) show(line []*lockstep.Ply, current int) {
	if current == l.current && len(line) == len(l.line) && line[len(line)-1] == l.line[len(line)-1] {
		return
	}
	l.line, l.current, l.cells = line, current, nil
	for index, ply := range line[1:] {
		if ply.Side != engine.Nobody {
			l.cells = append(l.cells, index+1)
		} else if len(l.cells) > 0 {
			l.cells[len(l.cells)-1] = index + 1
		}
	}
	l.list.Refresh()
	l.reveal()
}

// currentCell is -1 at the start.
func (l *moveList) currentCell() int {
	if l.current == 0 {
		return -1
	}
	place, _ := slices.BinarySearch(l.cells, l.current)
	return place
}

// reveal scrolls to the current ply.
func (l *moveList) reveal() {
	if l.rows() > 0 {
		_, skipped := l.opening()
		l.list.ScrollTo(max(0, l.currentCell()+skipped) / 2)
	}
}
