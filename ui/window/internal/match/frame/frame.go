// Package frame lays the match screen out: the board, the players, the moves, the chat and the panel.
// It knows nothing of the match that they show.
package frame

import (
	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/panel"
)

const (
	wideFrom    = 720
	stripHeight = 48
	slimStrip   = 34 // in a small window with five floors
	rackHeight  = 54
)

// Controls are what the frame's own buttons do.
type Controls struct {
	Back, Flip, Share           func()
	First, Previous, Next, Last func()
	Pick                        func(index int) // a ply in the list of moves
}

// A Frame is the parts of the match screen. Their places follow from the window's size alone, so nothing shifts the board.
type Frame struct {
	Content *fyne.Container
	Board   fyne.CanvasObject
	Strips  [2]*Strip // the near one first
	Panel   *panel.Panel
	Moves   *Moves
	Chat    *cards.Chat
	Title   *look.Text
	Back    *look.Button
	Chart   *look.Chart
	OnChart func(index int)

	extras
	controls
	sheet     *look.Plate // holds the moves and the chat in a small window
	sheetOpen bool
	hasChat   bool
	timed     bool
}

// extras are the parts that only some boards have.
type extras struct {
	pockets       []field.Pocket
	compact       bool // the pockets are in the strips
	overlay, rack fyne.CanvasObject
}

type controls struct{ flipper, sharer, first, previous, next, last, opener, closer *look.Button }

// New makes the frame around a board.
func New(f field.Field, p *panel.Panel, c Controls, hasChat, timed bool) *Frame {
	w := &Frame{
		Board: f.Object(), Strips: [2]*Strip{newStrip(), newStrip()}, Panel: p, Moves: newMoves(c.Pick),
		Chat: cards.NewChat(), Title: look.Small("").Lines(2), Back: look.IconButton("back", c.Back),
		sheet: look.NewPlate(look.Surface), hasChat: hasChat, timed: timed,
	}
	w.controls = controls{
		flipper: look.IconButton("flip", c.Flip), sharer: look.IconButton("share", c.Share),
		first: look.IconButton("first", c.First), previous: look.IconButton("previous", c.Previous),
		next: look.IconButton("next", c.Next), last: look.IconButton("last", c.Last),
		opener: look.IconButton("moves", func() { w.OpenSheet(true) }),
		closer: look.IconButton("close", func() { w.OpenSheet(false) }),
	}
	w.Chart = look.NewChart(func(index int) { w.OnChart(index) })
	w.Chart.Hide()
	parts := []fyne.CanvasObject{
		w.Strips[0].Box, w.Strips[1].Box, w.Back, w.Title, w.flipper, w.sharer,
		w.first, w.previous, w.next, w.last, w.opener, w.closer, p.Box,
	}
	if pocketed, is := f.(field.Pocketed); is {
		w.pockets = pocketed.PocketRows()
	}
	for _, pocket := range w.pockets {
		pocket.Show()
		parts = append(parts, pocket)
	}
	if floors, has := f.(field.Floors); has {
		w.rack = floors.RackObject()
		parts = append(parts, w.rack)
	}
	if overlaid, is := f.(field.Overlaid); is {
		w.overlay = overlaid.Overlay()
		parts = append(parts, w.overlay)
	}
	// The board comes after them, because a piece in the hand is drawn over them.
	w.Content = look.Custom(look.SmallestWindow, w.arrange,
		append(parts, w.Chart, w.Board, w.sheet, w.Moves.Box, w.Chat.Box)...)
	return w
}

// PanelCovered reports that a part of the board lies over the panel.
func (w *Frame) PanelCovered() bool { return w.overlay != nil && w.overlay.Visible() }

// OpenSheet shows or hides the moves and the chat in a small window.
func (w *Frame) OpenSheet(open bool) {
	w.sheetOpen = open
	w.arrange(w.Content.Size())
	w.Moves.reveal()
}

// SheetOpen reports that they are shown.
func (w *Frame) SheetOpen() bool { return w.sheetOpen }

// ShowChart makes room for the chart of a review, or takes it back.
func (w *Frame) ShowChart(shown bool) {
	look.SetVisible(w.Chart, shown)
	w.arrange(w.Content.Size())
}

func (w *Frame) arrange(size fyne.Size) {
	wide := size.Width >= wideFrom && size.Width > size.Height && size.Height >= 520
	look.SetVisible(w.first, wide)
	look.SetVisible(w.last, wide)
	look.SetVisible(w.flipper, wide || !w.sheetOpen)
	look.SetVisible(w.sharer, wide || w.sheetOpen)
	look.SetVisible(w.opener, !wide && !w.sheetOpen)
	look.SetVisible(w.closer, !wide && w.sheetOpen)
	look.SetVisible(w.sheet, !wide && w.sheetOpen)
	look.SetVisible(w.Moves.Box, wide || w.sheetOpen)
	look.SetVisible(w.Chat.Box, w.hasChat && (wide || w.sheetOpen))
	switch {
	case wide:
		w.arrangeWide(size)
	case size.Width > size.Height:
		w.arrangeLow(size)
	default:
		w.arrangeTall(size)
	}
	if !wide {
		w.chartOverStrip()
	}
	if w.overlay != nil {
		w.overlay.Move(w.Panel.Box.Position())
		w.overlay.Resize(w.Panel.Box.Size())
	}
}

// chartOverStrip takes the place of the far clock, and of the end of the name too unless a pocket is there.
func (w *Frame) chartOverStrip() {
	at, size := w.Strips[1].Box.Position(), w.Strips[1].Box.Size()
	width := look.Whole(size.Width * 0.6)
	if len(w.pockets) > 0 && w.compact {
		width = clockWidth
	}
	look.Place(w.Chart, at.X+size.Width-width, at.Y+1, width, size.Height-2)
}

func (w *Frame) arrangeWide(size fyne.Size) {
	const margin, columnWidth, gap = 12, 340, 6
	side := look.Whole(min(size.Height-2*margin, size.Width-columnWidth-3*margin))
	left, panelHeight := look.Whole((size.Width-side-margin-columnWidth)/2), float32(panel.Height)
	if w.rack != nil {
		// Five floors, each under its name, are as tall as the window.
		width := look.Whole(min((size.Height-2*margin)/5-16, (size.Width-columnWidth)/6))
		side = look.Whole(min(side, size.Width-columnWidth-3*margin-width-gap))
		left = look.Whole((size.Width-side-margin-columnWidth-width-gap)/2) + width + gap
		height := min(size.Height-2*margin, 5*(width+16))
		look.Place(w.rack, left-width-gap, look.Whole((size.Height-height)/2), width, height)
		panelHeight = panel.ToolHeight
	}
	look.Place(w.Board, left, look.Whole((size.Height-side)/2), side, side)
	column := look.Rect(left+side+margin, margin, columnWidth, size.Height-2*margin)
	w.header(column.Top(look.Touch, gap), w.sharer, w.flipper)
	roomy := size.Height >= 680
	w.player(1, column.Top, stripHeight, gap, roomy)
	if w.Chart.Visible() {
		column.Top(look.Whole(min(96, size.Height/10)), gap).Holds(w.Chart)
	}
	if w.hasChat {
		column.Bottom(max(look.Touch+20, column.Height-324-panelHeight-pocketRoom(len(w.pockets) > 0 && roomy)),
			gap).Holds(w.Chat.Box)
	}
	w.player(0, column.Bottom, stripHeight, gap, roomy)
	column.Bottom(panelHeight, gap).Holds(w.Panel.Box)
	steps := column.Bottom(look.Touch, 2)
	for i, button := range []*look.Button{w.first, w.previous, w.next, w.last} {
		look.Place(button, steps.X+float32(i)*steps.Width/4, steps.Y, steps.Width/4, steps.Height)
	}
	column.Holds(w.Moves.Box)
}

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
	w.player(0, column.Bottom, strip, margin, size.Height >= 420)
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
	rows := column.Top(strip+pocketRoom(len(w.pockets) > 0 && roomy), 0)
	w.player(0, rows.Bottom, strip, 0, roomy)
	column.Top(min(column.Height, 2*panel.Height), 0).Holds(w.Panel.Box)
	w.fillSheet(look.Rect(0, look.Whole(size.Height*0.45), size.Width, size.Height-look.Whole(size.Height*0.45)))
}

func pocketRoom(hasRow bool) float32 {
	if hasRow {
		return look.Touch
	}
	return 0
}

// player places a strip, and then its pocket: in a row of its own if there is room, or else in the strip beside the clock.
func (w *Frame) player(seat int, take func(height, gap float32) look.Region, height, gap float32, roomy bool) {
	strip := take(height, gap)
	strip.Holds(w.Strips[seat].Box)
	if len(w.pockets) == 0 {
		return
	}
	pocket, place := w.pockets[seat], look.Rect(strip.X, strip.Y+2, strip.Width, look.Touch)
	w.compact = !roomy
	pocket.SetCompact(w.compact)
	switch {
	case roomy:
		place = take(look.Touch, gap)
	case w.timed, seat == 1 && w.Chart.Visible():
		place.Width -= clockWidth + 4
	}
	place.Holds(pocket)
}

func (w *Frame) smallHeader(r look.Region) {
	w.header(r, w.flipper, w.previous, w.next, w.opener)
	look.Place(w.sharer, w.flipper.Position().X, r.Y, look.Touch, look.Touch)
	look.Place(w.closer, w.opener.Position().X, r.Y, look.Touch, look.Touch)
}

func (w *Frame) header(r look.Region, buttons ...*look.Button) {
	look.Place(w.Back, r.X, r.Y, look.Touch, look.Touch)
	right := r.X + r.Width - float32(len(buttons))*look.Touch
	for i, button := range buttons {
		look.Place(button, right+float32(i)*look.Touch, r.Y, look.Touch, look.Touch)
	}
	width := right - r.X - look.Touch - 4
	look.SetVisible(w.Title, width >= 100)
	height := look.HeightAt(w.Title, width)
	look.Place(w.Title, r.X+look.Touch+4, r.Y+(r.Height-height)/2, width, height)
}

func (w *Frame) fillSheet(r look.Region) {
	r.Holds(w.sheet)
	r = look.Rect(r.X+6, r.Y+6, r.Width-12, r.Height-12)
	if w.hasChat {
		r.Bottom(look.Whole(r.Height*0.45), 6).Holds(w.Chat.Box)
	}
	r.Holds(w.Moves.Box)
}
