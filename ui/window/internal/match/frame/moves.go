package frame

import (
	"fmt"
	"slices"

	"rookery/ui/internal/boardwords"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
	"rookery/ui/window/internal/look"
)

// Moves is the score sheet: a row for each move number, and a cell for each ply.
type Moves struct {
	Box    *fyne.Container
	list   *widget.List
	browse func(index int)
	dense  bool // the rows are for a mouse, and not for a finger

	line    []*lockstep.Ply
	current int
	// cells holds the line's index for each action. A chance turn has no cell: it is shown with the action that caused it.
	cells []int
}

func newMoves(browse func(int)) *Moves {
	l := &Moves{browse: browse}
	l.list = widget.NewList(l.rows, l.newRow, l.fillRow)
	l.list.HideSeparators = true
	l.list.OnSelected = l.list.Unselect
	l.Box = container.NewStack(look.NewPlate(look.Surface), look.Inset(2, l.list))
	return l
}

func (l *Moves) setDense(dense bool) {
	if l.dense != dense {
		l.dense = dense
		l.list.Refresh()
	}
}

func (l *Moves) newRow() fyne.CanvasObject {
	const numberWidth, widestCell = 40, 200
	number, white, black := look.Small("").Lines(1).Centred(), NewCell(), NewCell()
	return look.Custom(func() fyne.Size {
		if l.dense {
			return fyne.NewSize(0, look.Whole(white.MinSize().Height+1))
		}
		return fyne.NewSize(0, look.Touch)
	}, func(size fyne.Size) {
		width, line := min(widestCell, (size.Width-numberWidth-look.Tight)/2), number.Natural().Height
		look.Place(number, 0, (size.Height-line)/2, numberWidth, line)
		look.Place(white, numberWidth, 0, width, size.Height)
		look.Place(black, numberWidth+width, 0, width, size.Height)
	}, number, white, black)
}

type numbered interface {
	MoveNumber() int
	Mover() engine.Side
}

// opening gives the first move's number, and 1 if that move is Black's.
func (l *Moves) opening() (number, skipped int) {
	if start, ok := l.line[0].Step.Next.(numbered); ok {
		return start.MoveNumber(), int(start.Mover())
	}
	return 1, int(l.line[1].Side)
}

func (l *Moves) rows() int {
	if len(l.cells) == 0 {
		return 0
	}
	_, skipped := l.opening()
	return (len(l.cells) + 1 + skipped) / 2
}

func (l *Moves) fillRow(row widget.ListItemID, item fyne.CanvasObject) {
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
		ply := sandbox.ActionOf(l.line[index])
		part.(*Cell).Set(boardwords.Written(ply), Mark{}, place == l.currentCell(), func() { l.browse(index) })
	}
}

// Show stresses the ply with an index, and scrolls to it.
func (l *Moves) Show(line []*lockstep.Ply, current int) {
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
func (l *Moves) currentCell() int {
	if l.current == 0 {
		return -1
	}
	place, _ := slices.BinarySearch(l.cells, l.current)
	return place
}

// reveal scrolls to the current ply, with the coming ones in sight if there is room.
func (l *Moves) reveal() {
	const ahead = 3
	if rows := l.rows(); rows > 0 {
		_, skipped := l.opening()
		row := max(0, l.currentCell()+skipped) / 2
		l.list.ScrollTo(min(row+ahead, rows-1))
		l.list.ScrollTo(row)
	}
}
