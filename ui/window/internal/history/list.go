package history

import (
	"maps"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/ui/internal/collection"
	"rookery/ui/window/internal/look"
)

// blockLength is how many entries are read at a time.
const blockLength = 100

// A list is as tall as all that a search has found, and has rows only for what is in sight. Unlike Fyne's it is a part of
// its page, so the heading scrolls away on a phone, and the keys move it.
type list struct {
	box    *fyne.Container
	newRow func() *row
	fill   func(*row, *collection.Entry)
	sight  func() (top, height float32) // from the list's own top

	fetch  func(block int) // is answered through take
	total  int
	blocks map[int][]collection.Entry // nil for one that has been asked for
	rows   []*row
}

func newList(newRow func() *row, fill func(*row, *collection.Entry), sight func() (top, height float32)) *list {
	l := &list{newRow: newRow, fill: fill, sight: sight, rows: []*row{newRow()}}
	l.box = look.Custom(func() fyne.Size {
		return fyne.NewSize(0, float32(l.total)*l.rowHeight())
	}, func(fyne.Size) { l.place() })
	return l
}

func (l *list) rowHeight() float32 { return l.rows[0].heightAt(l.box.Size().Width) }

// reset begins another search, of which the first block has come.
func (l *list) reset(first collection.Page, fetch func(block int)) {
	l.total, l.fetch, l.blocks = first.Total, fetch, map[int][]collection.Entry{0: first.Entries}
}

func (l *list) take(block int, entries []collection.Entry) {
	l.blocks[block] = entries
	l.place()
}

// entry is nil until its block has come.
func (l *list) entry(index int) *collection.Entry {
	entries, asked := l.blocks[index/blockLength]
	if !asked {
		l.blocks[index/blockLength] = nil
		l.fetch(index / blockLength)
	}
	if index%blockLength >= len(entries) {
		return nil
	}
	return &entries[index%blockLength]
}

// place keeps a game in the same row while it is in sight, and so does the focus.
func (l *list) place() {
	// Tab needs a row beyond the edge to go on to.
	const spare = 2
	top, height := l.sight()
	step := l.rowHeight()
	first, count := max(0, int(top/step)-spare), int(height/step)+2*spare+2
	for len(l.rows) < min(count, l.total) {
		l.rows = append(l.rows, l.newRow())
	}
	maps.DeleteFunc(l.blocks, func(block int, _ []collection.Entry) bool {
		return block < first/blockLength-1 || block > (first+count)/blockLength+1
	})
	var shown []fyne.CanvasObject
	for index := first; index < min(first+count, l.total); index++ {
		e, r := l.entry(index), l.rows[index%len(l.rows)]
		if e == nil {
			continue
		}
		look.Place(r.box, 0, float32(index)*step, l.box.Size().Width, step)
		if r.entry != e {
			l.fill(r, e)
		}
		shown = append(shown, r.box)
	}
	l.box.Objects = shown
	canvas.Refresh(l.box)
}
