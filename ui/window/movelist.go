package window

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/window/internal/look"
)

// A moveList is the score sheet: a row for each move number, and a button for each ply.
type moveList struct {
	box    *fyne.Container
	list   *widget.List
	browse func(index int)

	line    []*lockstep.Ply
	current int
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
	number, white, black := look.Small("").Lines(1).Centred(), widget.NewButton("", nil), widget.NewButton("", nil)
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
	if len(l.line) < 2 {
		return 0
	}
	_, skipped := l.opening()
	return (len(l.line) + skipped) / 2
}

func (l *moveList) fillRow(row widget.ListItemID, item fyne.CanvasObject) {
	parts := item.(*fyne.Container).Objects
	number, skipped := l.opening()
	parts[0].(*look.Text).Set(fmt.Sprintf("%d.", number+row))
	for column, part := range parts[1:] {
		index := 2*row + column + 1 - skipped
		if look.SetVisible(part, 0 < index && index < len(l.line)); !part.Visible() {
			continue
		}
		cell := action{l.line[index].Step.Label, func() { l.browse(index) }, widget.LowImportance}
		if index == l.current {
			cell.importance = widget.MediumImportance
		}
		cell.dress(part.(*widget.Button))
	}
}

func (l *moveList) show(line []*lockstep.Ply, current int) {
	if current == l.current && len(line) == len(l.line) && line[len(line)-1] == l.line[len(line)-1] {
		return
	}
	l.line, l.current = line, current
	l.list.Refresh()
	l.reveal()
}

// reveal scrolls to the current ply.
func (l *moveList) reveal() {
	if l.rows() > 0 {
		_, skipped := l.opening()
		l.list.ScrollTo(max(0, l.current-1+skipped) / 2)
	}
}
