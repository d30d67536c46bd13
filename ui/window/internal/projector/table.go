package projector

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/window/internal/look"
)

// A bigTable has rows as large as fit. If they are too many even at the least height, it shows them a page at a time.
type bigTable struct {
	*fyne.Container
	least float32 // height of a row
	page  int

	columns        []column
	rows           [][]cell
	caption, pages *look.Text
	texts          *fyne.Container
}

// A column is so many rows' heights wide. Those with no width share the rest.
type column struct {
	width float32
	align fyne.TextAlign
	bold  bool
}

type cell struct {
	text string
	tail string // the end of a name, which is kept if that is cut
}

func newBigTable(columns ...column) *bigTable {
	t := &bigTable{
		columns: columns, caption: look.Small(""), pages: look.Small(""), texts: container.NewWithoutLayout(), least: 1,
	}
	t.pages.Align = fyne.TextAlignTrailing
	plate := look.NewPlate(look.Surface)
	t.Container = look.Custom(plate.MinSize, func(size fyne.Size) {
		plate.Resize(size)
		t.texts.Resize(size)
		t.arrange(size)
	}, plate, t.caption, t.pages, t.texts)
	return t
}

func (t *bigTable) show(caption string, rows [][]cell) {
	t.rows = rows
	t.caption.Set(caption)
	t.arrange(t.Size())
}

func (t *bigTable) arrange(size fyne.Size) {
	const margin = 10
	free := look.Rect(margin, margin/2, size.Width-2*margin, size.Height-margin)
	head := free.Top(look.Whole(max(20, 0.8*t.least)), 0)
	t.pages.Fills(head.Right(2.5*t.least, 0))
	t.caption.Fills(head)
	// The pages are as even as they can be.
	count := max(1, (len(t.rows)-1)/max(1, int(free.Height/t.least))+1)
	length := max(1, (len(t.rows)+count-1)/count)
	rows := t.rows[min(len(t.rows), t.page%count*length):]
	rows = rows[:min(len(rows), length)]
	t.pages.Set(fmt.Sprintf("%d/%d", t.page%count+1, count))
	look.SetVisible(t.pages, count > 1)

	var fixed, shares float32
	for _, c := range t.columns {
		fixed += c.width
		if c.width == 0 {
			shares++
		}
	}
	const name = 4.5 // rows' heights that a usual one needs
	height := look.Whole(max(t.least, min(1.7*t.least, free.Height/float32(length), free.Width/(fixed+name*shares))))
	used := 0
	for _, row := range rows {
		line := free.Top(height, 0)
		for i, c := range t.columns {
			text := t.text(used)
			text.Tail = row[i].tail
			text.Fills(line.Left(cmp.Or(c.width*height, max(0, free.Width-fixed*height)/shares), 0))
			text.Set(row[i].text)
			used++
		}
	}
	for i, text := range t.texts.Objects {
		look.SetVisible(text, i < used)
	}
}

func (t *bigTable) text(index int) *look.Text {
	if index == len(t.texts.Objects) {
		text, c := look.Body(""), t.columns[index%len(t.columns)]
		text.Align, text.Style.Bold = c.align, c.bold
		t.texts.Add(text)
	}
	return t.texts.Objects[index].(*look.Text)
}
