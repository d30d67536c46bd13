package frame

import (
	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/panel"
)

// arrangeLow is for a phone on its side, where a board as wide as the window would not fit.
func (w *Frame) arrangeLow(size fyne.Size) {
	const margin, leastColumn = 4, 272
	side := look.Whole(min(size.Height, size.Width-leastColumn-2*margin))
	look.Place(w.Board, 0, look.Whole((size.Height-side)/2), side, side)
	column := look.Rect(side+margin, margin, size.Width-side-2*margin, size.Height-2*margin)
	w.smallHeader(column.Top(look.Touch, 0))
	w.fillSheet(column)
	strip := float32(stripHeight)
	if w.rack != nil {
		strip = slimStrip
		column.Top(look.Whole(column.Width/5)+14, 0).Holds(w.rack)
	}
	w.player(1, column.Top, strip, margin, size.Height >= 420)
	if w.Strips[0].Box.Visible() {
		w.player(0, column.Bottom, strip, margin, size.Height >= 420)
	}
	column.Holds(w.Panel.Box)
}

func (w *Frame) arrangeTall(size fyne.Size) {
	const margin = 4
	side := look.Whole(min(size.Width, size.Height-look.Touch-2*stripHeight-panel.Height-margin))
	column, strip := look.Rect(margin, 0, size.Width-2*margin, size.Height-margin), float32(stripHeight)
	w.smallHeader(column.Top(look.Touch, 0))
	if w.rack != nil {
		column.Height += margin / 2
		side, strip = look.Whole(min(size.Width, column.Height-2*slimStrip-rackHeight-panel.LowHeight)), slimStrip
		spare := column.Height - side - 2*slimStrip - panel.LowHeight
		column.Top(min(spare, look.Whole(column.Width/5)+16), 0).Holds(w.rack)
		if column.Height-side >= 2*stripHeight+panel.Height {
			strip = stripHeight
		}
	}
	roomy := column.Height >= 2*stripHeight+2*look.Touch+side+panel.Height
	w.player(1, column.Top, strip, 0, roomy)
	look.Place(w.Board, look.Whole((size.Width-side)/2), column.Top(side, 0).Y, side, side)
	if w.Strips[0].Box.Visible() {
		rows := column.Top(strip+pocketRoom(len(w.pockets) > 0 && roomy), 0)
		w.player(0, rows.Bottom, strip, 0, roomy)
	}
	column.Top(min(column.Height, 2*panel.Height), 0).Holds(w.Panel.Box)
	w.fillSheet(look.Rect(0, look.Whole(size.Height*0.45), size.Width, size.Height-look.Whole(size.Height*0.45)))
}

// progressOverClock puts a lesson's in the place of the far clock.
func (w *Frame) progressOverClock() {
	at, size := w.Strips[1].Box.Position(), w.Strips[1].Box.Size()
	look.Place(w.progress, at.X+size.Width-clockWidth, at.Y, clockWidth, size.Height)
}

func (w *Frame) smallHeader(r look.Region) {
	w.header(r, w.flipper, w.previous, w.next, w.opener)
	look.Place(w.sharer, w.flipper.Position().X, r.Y, look.Touch, look.Touch)
	w.Unread.Move(w.opener.Position().AddXY(look.Touch-look.BadgeSide, 2))
	look.Place(w.closer, w.opener.Position().X, r.Y, look.Touch, look.Touch)
}

func (w *Frame) fillSheet(r look.Region) {
	r.Holds(w.sheet)
	r = look.Rect(r.X+6, r.Y+6, r.Width-12, r.Height-12)
	ways := r.Top(look.Touch, look.Tight)
	ways.Left(look.Whole(ways.Width/2), 0).Holds(w.rules)
	ways.Holds(w.settings)
	if w.hasChat {
		r.Bottom(min(w.Chat.HeightAt(r.Width, chatLines), look.Whole(r.Height*0.6)), 6).Holds(w.Chat.Box)
	}
	r.Holds(w.Moves.Box)
}
