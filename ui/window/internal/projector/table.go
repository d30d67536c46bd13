package projector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/window/internal/look"
)

// A bigTable is rows of a number, a name and a score, as large as fit. If they are too many even when small, it shows
// them a page at a time.
type bigTable struct {
	*fyne.Container
	rows  []bigRow
	page  int
	cells []*look.Text
}

type bigRow struct {
	cells [3]string
	tail  string // the end of the name, which is kept if that is cut
}

func newBigTable() *bigTable {
	t, plate, texts := &bigTable{}, look.NewPlate(look.Surface), container.NewWithoutLayout()
	t.Container = look.Custom(plate.MinSize, func(size fyne.Size) {
		plate.Resize(size)
		texts.Resize(size)
		t.arrange(size, texts)
	}, plate, texts)
	return t
}

func (t *bigTable) show(rows []bigRow) {
	t.rows = rows
	t.Layout.Layout(t.Objects, t.Size())
}

func (t *bigTable) arrange(size fyne.Size, texts *fyne.Container) {
	const margin, leastRow, mostRow = 10, 26, 52
	room := size.Height - 2*margin
	pages := slices.Collect(slices.Chunk(t.rows, max(1, int(room/leastRow))))
	var rows []bigRow
	var height float32
	if len(pages) > 0 {
		rows = pages[t.page%len(pages)]
		height = look.Whole(max(leastRow, min(mostRow, room/float32(len(pages[0])), size.Width/11)))
	}
	for len(t.cells) < 3*len(rows) {
		t.cells = append(t.cells, look.Body("").Lines(1))
		texts.Add(t.cells[len(t.cells)-1])
	}
	number, score := 1.4*height, 1.9*height
	columns := [3][2]float32{
		{margin, number}, {margin + number, size.Width - 2*margin - number - score}, {size.Width - margin - score, score},
	}
	for i, cell := range t.cells {
		row, column := i/3, i%3
		look.SetVisible(cell, row < len(rows))
		if row >= len(rows) {
			continue
		}
		if points := look.Whole(height * 0.6); points != cell.Points {
			cell.Points, cell.Style.Bold = points, column == 2
			if column == 2 {
				cell.Align = fyne.TextAlignTrailing
			}
			cell.Refresh()
		}
		look.Place(cell, columns[column][0], margin+float32(row)*height, columns[column][1], height)
		if column == 1 {
			cell.Tail = rows[row].tail
		}
		cell.Set(rows[row].cells[column])
	}
}
