package frame

import (
	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/panel"
)

// leastPages is the height of the tabs with the panel under them.
const leastPages = look.Touch + panel.LowHeight + 2

func (d *Desk) arrange(size fyne.Size) {
	w := d.frame
	d.Dense = w.wide && !fyne.CurrentDevice().IsMobile()
	for _, o := range []fyne.CanvasObject{w.opener, w.closer, w.sheet, w.Moves.Box, w.Chat.Box, w.progress} {
		look.SetVisible(o, false)
	}
	for _, o := range []fyne.CanvasObject{w.first, w.last, w.flipper, w.sharer, w.rules, w.settings} {
		look.SetVisible(o, w.wide)
	}
	look.SetVisible(d.more, !w.wide)
	look.SetVisible(d.done, w.wide && d.parts.Done != nil)
	w.Unread.Set(0)
	switch {
	case w.wide:
		d.arrangeWide(size)
	case size.Width > size.Height:
		d.arrangeLow(size)
	default:
		d.arrangeTall(size)
	}
	d.parts.Pen.Move(w.Board.Position())
	d.parts.Pen.Resize(w.Board.Size())
}

// strip is the height of a player's, which must hold any pocket. It is 0 if both would not fit in the spare height.
func (d *Desk) strip(spare float32) (height float32) {
	switch {
	case len(d.frame.pockets) > 0, spare >= roomyFrom:
		height = stripHeight
	case spare >= 2*slimStrip:
		height = slimStrip
	}
	for _, s := range d.frame.Strips {
		look.SetVisible(s.Box, height > 0)
	}
	return height
}

func (d *Desk) players(r *look.Region, strip float32) {
	if strip > 0 {
		d.frame.player(1, r.Top, strip, 0, false)
		d.frame.player(0, r.Bottom, strip, 0, false)
	}
}

// arrangeWide has the players above and below the board, because the column needs all its height.
func (d *Desk) arrangeWide(size fyne.Size) {
	const bar = 14
	w, free := d.frame, look.Rect(look.Margin, look.Margin, size.Width-2*look.Margin, size.Height-2*look.Margin)
	strip, beforeBoard := d.strip(free.Height), float32(bar+columnGap)
	var rack float32
	if w.rack != nil {
		rack = look.Whole(min(free.Height/5-16, (size.Width-leastColumn)/6))
		beforeBoard += rack + columnGap
	}
	side := look.Whole(min(free.Height-2*strip, free.Width-beforeBoard-look.Margin-leastColumn))
	width := look.Whole(min(widestColumn, free.Width-beforeBoard-side-look.Margin))
	free.Left(look.Whole((free.Width-beforeBoard-side-look.Margin-width)/2), 0)
	if w.rack != nil {
		height := min(free.Height, 5*(rack+16))
		look.Place(w.rack, free.Left(rack, columnGap).X, look.Whole((size.Height-height)/2), rack, height)
	}
	top := look.Whole((size.Height - side) / 2)
	look.Place(d.Bar.Box, free.Left(bar, columnGap).X, top, bar, side)
	middle := look.Rect(free.Left(side, look.Margin).X, top-strip, side, side+2*strip)
	d.players(&middle, strip)
	middle.Holds(w.Board)

	column, buttons := free.Left(width, 0), []*look.Button{d.Undo, w.rules, w.settings}
	if d.done.Visible() {
		buttons = append(buttons, d.done)
	}
	w.header(column.Top(look.Touch, look.Tight), buttons...)
	column.Holds(w.drawer.box)
	w.steps(column.Bottom(look.Touch, 2))
	d.arrangePages(column)
}

func (d *Desk) smallHeader(r look.Region) {
	d.frame.header(r, d.Undo, d.frame.previous, d.frame.next, d.more)
}

func (d *Desk) arrangeLow(size fyne.Size) {
	const margin, bar, leastColumn = 4, 8, 264
	w := d.frame
	side := look.Whole(min(size.Height, size.Width-bar-leastColumn-2*margin))
	look.Place(w.Board, 0, look.Whole((size.Height-side)/2), side, side)
	look.Place(d.Bar.Box, side, w.Board.Position().Y, bar, side)
	column := look.Rect(side+bar+margin, margin, size.Width-side-bar-2*margin, size.Height-2*margin)
	d.smallHeader(column.Top(look.Touch, 0))
	if w.rack != nil {
		column.Top(look.Whole(column.Width/5)+14, 0).Holds(w.rack)
	}
	d.players(&column, d.strip(column.Height-leastPages-look.Touch-look.Break))
	d.arrangePages(column)
}

func (d *Desk) arrangeTall(size fyne.Size) {
	const margin, bar = 4, 8
	w, column := d.frame, look.Rect(margin, 0, size.Width-2*margin, size.Height-margin)
	d.smallHeader(column.Top(look.Touch, 0))
	if w.rack != nil {
		column.Top(rackHeight, 0).Holds(w.rack)
	}
	room := column.Height - bar - 2 - leastPages
	strip := d.strip(room - size.Width - look.Touch)
	side := look.Whole(min(size.Width, room-2*strip))
	middle := column.Top(side+bar+2*strip, 2)
	d.players(&middle, strip)
	left := look.Whole((size.Width - side) / 2)
	look.Place(w.Board, left, middle.Y, side, side)
	look.Place(d.Bar.Box, left, middle.Y+side, side, bar)
	d.arrangePages(column)
}
