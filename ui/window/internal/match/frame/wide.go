package frame

import (
	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/panel"
)

const (
	leastColumn, widestColumn = 340, 620
	columnGap                 = 6
	// From these heights the pockets have rows of their own, and the panel's words are larger.
	roomyFrom, tallFrom = 680, 950
)

// arrangeWide gives the board all the height that it can have, and the column beside it what is left.
func (w *Frame) arrangeWide(size fyne.Size) {
	free := look.Rect(look.Margin, look.Margin, size.Width-2*look.Margin, size.Height-2*look.Margin)
	var rack, beforeBoard float32
	if w.rack != nil {
		// Five floors, each under its name, are as tall as the window.
		rack = look.Whole(min(free.Height/5-16, (size.Width-leastColumn)/6))
		beforeBoard = rack + columnGap
	}
	side := look.Whole(min(free.Height, free.Width-beforeBoard-look.Margin-leastColumn))
	width := look.Whole(min(widestColumn, free.Width-beforeBoard-side-look.Margin))
	free.Left(look.Whole((free.Width-beforeBoard-side-look.Margin-width)/2), 0)
	if w.rack != nil {
		height := min(free.Height, 5*(rack+16))
		look.Place(w.rack, free.Left(beforeBoard, 0).X, look.Whole((size.Height-height)/2), rack, height)
	}
	look.Place(w.Board, free.Left(side, look.Margin).X, look.Whole((size.Height-side)/2), side, side)
	w.arrangeColumn(free.Left(width, 0), size.Height)
}

func (w *Frame) arrangeColumn(column look.Region, windowHeight float32) {
	const stripShare, tallestStrip = 0.085, 96
	strip := look.Whole(min(max(windowHeight*stripShare, stripHeight), tallestStrip, column.Width/6))
	roomy, panelHeight := windowHeight >= roomyFrom, float32(panel.ColumnHeight)
	if w.rack != nil {
		panelHeight = panel.ToolHeight
	}
	if !w.timed {
		strip = max(stripHeight, look.Whole(0.75*strip))
	}
	w.header(column.Top(look.Touch, columnGap), w.rules, w.settings)
	teaching := w.progress.Visible()
	switch {
	case teaching && roomy:
		w.Panel.SetSize(panel.Large)
		panelHeight += look.Whole(windowHeight / 6)
	case windowHeight >= tallFrom:
		w.Panel.SetSize(panel.Medium)
		panelHeight += look.Break
	default:
		w.Panel.SetSize(panel.Small)
	}
	if teaching {
		column.Top(look.Break, columnGap).Holds(w.progress)
		column.Top(panelHeight, columnGap).Holds(w.Panel.Box)
	}
	w.player(1, column.Top, strip, columnGap, roomy)
	if w.hasChat {
		spare := column.Height - strip - panelHeight - pocketRoom(len(w.pockets) > 0 && roomy) - look.Touch
		most := max(spare/2, look.Touch+look.Break+1) // the input and one line, at the least
		column.Bottom(min(w.Chat.HeightAt(column.Width, chatLines), most), columnGap).Holds(w.Chat.Box)
	}
	w.player(0, column.Bottom, strip, columnGap, roomy)
	column.Holds(w.drawer.box)
	if !teaching {
		column.Bottom(panelHeight, columnGap/2).Holds(w.Panel.Box)
	}
	w.steps(column.Bottom(look.Touch, 2))
	column.Holds(w.Moves.Box)
}

func (w *Frame) steps(row look.Region) {
	buttons := []*look.Button{w.flipper, w.first, w.previous, w.next, w.last, w.sharer}
	width := row.Width / float32(len(buttons))
	for _, button := range buttons {
		row.Left(width, 0).Holds(button)
	}
}
