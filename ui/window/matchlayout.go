package window

import (
	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/board"
	"rookery/ui/window/internal/look"
)

const (
	wideFrom    = 720
	stripHeight = 48
	panelHeight = 136

	// With five floors, a small window has slimmer strips and a lower panel, and a large one has a second row of buttons.
	slimStrip       = 34
	rackHeight      = 54
	lowPanelHeight  = 112
	toolPanelHeight = 186
)

// matchWidgets are the parts of the match screen. Their places follow from the window's size alone, so nothing shifts the board.
type matchWidgets struct {
	content *fyne.Container
	board   fyne.CanvasObject
	strips  [2]*strip // the near one first
	pockets []*board.Pocket
	overlay fyne.CanvasObject
	rack    fyne.CanvasObject
	timed   bool
	panel   *panel
	moves   *moveList
	chat    *chat
	title   *look.Text
	chart   *look.Chart // shown in a review

	back, flipper, sharer, first, previous, next, last, opener, closer *look.Button

	sheet     *look.Plate // holds the moves and the chat in a small window
	sheetOpen bool
	hasChat   bool
}

func newMatchWidgets(m *matchScreen) *matchWidgets {
	w := &matchWidgets{
		board: m.field.object(), strips: [2]*strip{newStrip(), newStrip()}, panel: newPanel(m.shell, m.typedMove, m.entry().Example), moves: newMoveList(m.watch),
		chat: newChat(m.say), title: look.Small("").Lines(2), sheet: look.NewPlate(look.Surface), hasChat: !m.local,
		pockets: m.field.pockets(), timed: m.view.Terms.Conditions.Time.Timed(),

		back:     look.IconButton("back", func() { m.leave(m.shell.tabs.current) }),
		flipper:  look.IconButton("flip", m.flip),
		sharer:   look.IconButton("share", m.share),
		first:    look.IconButton("first", func() { m.browse(0) }),
		previous: look.IconButton("previous", func() { m.browse(m.index() - 1) }),
		next:     look.IconButton("next", func() { m.browse(m.index() + 1) }),
		last:     look.IconButton("last", func() { m.browse(len(m.line)) }),
	}
	w.chart = look.NewChart(func(index int) { m.study.(*postMortem).goTo(index) })
	w.chart.Hide()
	w.opener, w.closer = look.IconButton("moves", func() { w.openSheet(true) }), look.IconButton("close", func() { w.openSheet(false) })
	parts := []fyne.CanvasObject{
		w.strips[0].box, w.strips[1].box, w.back, w.title, w.flipper, w.sharer, w.first, w.previous, w.next, w.last, w.opener, w.closer, w.panel.box,
	}
	for _, pocket := range w.pockets {
		pocket.Show()
		parts = append(parts, pocket)
	}
	if w.rack = m.field.rack(); w.rack != nil {
		parts = append(parts, w.rack)
	}
	if w.overlay = m.field.overlay(); w.overlay != nil {
		parts = append(parts, w.overlay)
	}
	// The board comes after them, because a piece in the hand is drawn over them.
	w.content = look.Custom(smallestWindow, w.arrange, append(parts, w.chart, w.board, w.sheet, w.moves.box, w.chat.box)...)
	return w
}

func (w *matchWidgets) openSheet(open bool) {
	w.sheetOpen = open
	w.arrange(w.content.Size())
	w.moves.reveal()
}

func (w *matchWidgets) showChart(shown bool) {
	look.SetVisible(w.chart, shown)
	w.arrange(w.content.Size())
}

func (w *matchWidgets) arrange(size fyne.Size) {
	wide := size.Width >= wideFrom && size.Width > size.Height && size.Height >= 520
	look.SetVisible(w.first, wide)
	look.SetVisible(w.last, wide)
	look.SetVisible(w.flipper, wide || !w.sheetOpen)
	look.SetVisible(w.sharer, wide || w.sheetOpen)
	look.SetVisible(w.opener, !wide && !w.sheetOpen)
	look.SetVisible(w.closer, !wide && w.sheetOpen)
	look.SetVisible(w.sheet, !wide && w.sheetOpen)
	look.SetVisible(w.moves.box, wide || w.sheetOpen)
	look.SetVisible(w.chat.box, w.hasChat && (wide || w.sheetOpen))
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
		w.overlay.Move(w.panel.box.Position())
		w.overlay.Resize(w.panel.box.Size())
	}
}

// chartOverStrip takes the place of the far clock, and of the end of the name too unless a pocket is there.
func (w *matchWidgets) chartOverStrip() {
	at, size := w.strips[1].box.Position(), w.strips[1].box.Size()
	width := whole(size.Width * 0.6)
	if len(w.pockets) > 0 && w.pockets[1].Compact {
		width = clockWidth
	}
	look.Place(w.chart, at.X+size.Width-width, at.Y+1, width, size.Height-2)
}

func (w *matchWidgets) arrangeWide(size fyne.Size) {
	const margin, columnWidth, gap = 12, 340, 6
	side := whole(min(size.Height-2*margin, size.Width-columnWidth-3*margin))
	left, panel := whole((size.Width-side-margin-columnWidth)/2), float32(panelHeight)
	if w.rack != nil {
		// Five floors, each under its name, are as tall as the window.
		width := whole(min((size.Height-2*margin)/5-16, (size.Width-columnWidth)/6))
		side = whole(min(side, size.Width-columnWidth-3*margin-width-gap))
		left = whole((size.Width-side-margin-columnWidth-width-gap)/2) + width + gap
		height := min(size.Height-2*margin, 5*(width+16))
		look.Place(w.rack, left-width-gap, whole((size.Height-height)/2), width, height)
		panel = toolPanelHeight
	}
	look.Place(w.board, left, whole((size.Height-side)/2), side, side)
	column := region{left + side + margin, margin, columnWidth, size.Height - 2*margin}
	w.header(column.top(look.Touch, gap), w.sharer, w.flipper)
	roomy := size.Height >= 680
	w.player(1, column.top, stripHeight, gap, roomy)
	if w.chart.Visible() {
		column.top(whole(min(96, size.Height/10)), gap).holds(w.chart)
	}
	if w.hasChat {
		column.bottom(max(look.Touch+20, column.height-324-panel-pocketRoom(len(w.pockets) > 0 && roomy)), gap).holds(w.chat.box)
	}
	w.player(0, column.bottom, stripHeight, gap, roomy)
	column.bottom(panel, gap).holds(w.panel.box)
	steps := column.bottom(look.Touch, 2)
	for i, button := range []*look.Button{w.first, w.previous, w.next, w.last} {
		look.Place(button, steps.x+float32(i)*steps.width/4, steps.y, steps.width/4, steps.height)
	}
	column.holds(w.moves.box)
}

// arrangeLow is for a phone on its side, where a board as wide as the window would not fit.
func (w *matchWidgets) arrangeLow(size fyne.Size) {
	const margin, leastColumn = 4, 272
	side := whole(min(size.Height, size.Width-leastColumn-2*margin))
	look.Place(w.board, 0, whole((size.Height-side)/2), side, side)
	column := region{side + margin, margin, size.Width - side - 2*margin, size.Height - 2*margin}
	w.smallHeader(column.top(look.Touch, 0))
	w.fillSheet(column)
	strip := float32(stripHeight)
	if w.rack != nil {
		strip = slimStrip
		column.top(whole(column.width/5)+14, 0).holds(w.rack)
	}
	w.player(1, column.top, strip, margin, size.Height >= 420)
	w.player(0, column.bottom, strip, margin, size.Height >= 420)
	column.holds(w.panel.box)
}

func (w *matchWidgets) arrangeTall(size fyne.Size) {
	const margin = 4
	side := whole(min(size.Width, size.Height-look.Touch-2*stripHeight-panelHeight-margin))
	column, strip := region{margin, 0, size.Width - 2*margin, size.Height - margin}, float32(stripHeight)
	w.smallHeader(column.top(look.Touch, 0))
	if w.rack != nil {
		column.height += margin / 2
		side, strip = whole(min(size.Width, column.height-2*slimStrip-rackHeight-lowPanelHeight)), slimStrip
		spare := column.height - side - 2*slimStrip - lowPanelHeight
		column.top(min(spare, whole(column.width/5)+16), 0).holds(w.rack)
		if column.height-side >= 2*stripHeight+panelHeight {
			strip = stripHeight
		}
	}
	roomy := column.height >= 2*stripHeight+2*look.Touch+side+panelHeight
	w.player(1, column.top, strip, 0, roomy)
	look.Place(w.board, whole((size.Width-side)/2), column.top(side, 0).y, side, side)
	rows := column.top(strip+pocketRoom(len(w.pockets) > 0 && roomy), 0)
	w.player(0, rows.bottom, strip, 0, roomy)
	column.top(min(column.height, 2*panelHeight), 0).holds(w.panel.box)
	w.fillSheet(region{0, whole(size.Height * 0.45), size.Width, size.Height - whole(size.Height*0.45)})
}

func pocketRoom(hasRow bool) float32 {
	if hasRow {
		return look.Touch
	}
	return 0
}

// player places a strip, and then its pocket: in a row of its own if there is room, or else in the strip beside the clock.
func (w *matchWidgets) player(seat int, take func(height, gap float32) region, height, gap float32, roomy bool) {
	strip := take(height, gap)
	strip.holds(w.strips[seat].box)
	if len(w.pockets) == 0 {
		return
	}
	pocket, place := w.pockets[seat], region{strip.x, strip.y + 2, strip.width, look.Touch}
	pocket.Compact = !roomy
	switch {
	case roomy:
		place = take(look.Touch, gap)
	case w.timed, seat == 1 && w.chart.Visible():
		place.width -= clockWidth + 4
	}
	place.holds(pocket)
}

func (w *matchWidgets) smallHeader(r region) {
	w.header(r, w.flipper, w.previous, w.next, w.opener)
	look.Place(w.sharer, w.flipper.Position().X, r.y, look.Touch, look.Touch)
	look.Place(w.closer, w.opener.Position().X, r.y, look.Touch, look.Touch)
}

func (w *matchWidgets) header(r region, buttons ...*look.Button) {
	look.Place(w.back, r.x, r.y, look.Touch, look.Touch)
	right := r.x + r.width - float32(len(buttons))*look.Touch
	for i, button := range buttons {
		look.Place(button, right+float32(i)*look.Touch, r.y, look.Touch, look.Touch)
	}
	width := right - r.x - look.Touch - 4
	look.SetVisible(w.title, width >= 100)
	height := look.HeightAt(w.title, width)
	look.Place(w.title, r.x+look.Touch+4, r.y+(r.height-height)/2, width, height)
}

func (w *matchWidgets) fillSheet(r region) {
	r.holds(w.sheet)
	r = region{r.x + 6, r.y + 6, r.width - 12, r.height - 12}
	if w.hasChat {
		r.bottom(whole(r.height*0.45), 6).holds(w.chat.box)
	}
	r.holds(w.moves.box)
}

func whole(length float32) float32 { return float32(int(max(length, 0))) }
