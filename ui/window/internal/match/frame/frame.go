// Package frame lays the match screen out: the board, the players, the moves, the chat and the panel.
// It knows nothing of the match that they show.
package frame

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/internal/words"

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
	chatLines   = 4 // the most that are in sight
)

// Controls are what the frame's own buttons do.
type Controls struct {
	Back, Flip, Share           func()
	First, Previous, Next, Last func()
	Pick                        func(index int) // a ply in the list of moves
	Rules, Settings             func()
	Player                      func(seat int) // a strip, of which the near one is 0
	Covered                     func()         // the panel has been covered or uncovered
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
	Arrows  *look.Arrows // over the board
	Result  *Result
	Unread  *look.Badge // lines of chat that came while it was out of sight

	extras
	controls
	sheet     *look.Plate // holds the moves and the chat in a small window
	sheetOpen bool
	drawer    *drawer
	covered   func()
	progress  *fyne.Container // through the lessons, of which lesson is the current one
	lesson    int
	teaching  bool
	wide      bool
	hasChat   bool
	timed     bool

	desk          *Desk           // nil outside analysis
	beside, above *fyne.Container // its parts, which are drawn before the board and after it
}

// extras are the parts that only some boards have.
type extras struct {
	pockets []field.Pocket
	compact bool // the pockets are in the strips
	rack    fyne.CanvasObject
}

type controls struct {
	flipper, sharer, first, previous, next, last, opener, closer, rules, settings *look.Button
	backdrop, wheel                                                               fyne.CanvasObject
}

func named(name, icon string, tapped func()) *look.Button {
	button := look.IconButton(icon, tapped)
	button.Name = name
	return button
}

// New makes the frame around a board.
func New(f field.Field, p *panel.Panel, c Controls, hasChat, timed bool) *Frame {
	w := &Frame{
		Board: f.Object(), Strips: [2]*Strip{newStrip(func() { c.Player(0) }), newStrip(func() { c.Player(1) })},
		Panel: p, Moves: newMoves(c.Pick), Result: newResult(), Unread: look.NewBadge(), covered: c.Covered,
		Chat: cards.NewChat(), Title: look.Small("").Lines(2), Back: look.IconButton("back", c.Back),
		sheet: look.NewPlate(look.Surface), hasChat: hasChat, timed: timed,
	}
	w.controls = controls{
		flipper: look.IconButton("flip", c.Flip), sharer: named(words.Say("Share"), "share", c.Share),
		first: look.IconButton("first", c.First), previous: look.IconButton("previous", c.Previous),
		next: look.IconButton("next", c.Next), last: look.IconButton("last", c.Last),
		opener:   look.IconButton("moves", func() { w.OpenSheet(true) }),
		closer:   look.IconButton("close", func() { w.OpenSheet(false) }),
		rules:    named(words.Say("Rules"), "rules", c.Rules),
		settings: named(words.Say("Settings"), "settings", c.Settings),
		backdrop: look.NewPane(nil, w.Result.Dismiss), wheel: newWheel(c.Previous, c.Next),
	}
	w.Title.Fixed = true
	w.drawer = newDrawer(func() { w.CloseDrawer() })
	w.progress = look.Custom(func() fyne.Size { return fyne.Size{} }, w.arrangeProgress)
	w.progress.Hide()
	w.Chat.OnGrown, p.OnPressed = w.rearrange, w.Result.Dismiss
	w.Arrows, w.beside, w.above = look.NewArrows(), container.NewWithoutLayout(), container.NewWithoutLayout()
	parts := []fyne.CanvasObject{
		w.backdrop, w.wheel, w.Strips[0].Box, w.Strips[1].Box, w.progress, w.Back, w.Title, w.flipper, w.sharer,
		w.first, w.previous, w.next, w.last, w.opener, w.Unread, w.closer, p.Box,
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
	// The board comes after them, because a piece in the hand is drawn over them.
	w.Content = look.Custom(look.SmallestWindow, w.arrange,
		append(parts, w.beside, w.Board, w.Arrows.Box, w.above, w.Result.Box,
			w.sheet, w.Moves.Box, w.Chat.Box, w.rules, w.settings, w.drawer.box)...)
	return w
}

// PanelCovered reports that the drawer lies over the panel, or that another tab is in its place.
func (w *Frame) PanelCovered() bool { return w.drawer.box.Visible() || !w.Panel.Box.Visible() }

// BoardCovered reports that the drawer fills the window.
func (w *Frame) BoardCovered() bool { return w.drawer.box.Visible() && !w.wide }

// Small reports that the moves are in the sheet.
func (w *Frame) Small() bool { return !w.wide }

func (w *Frame) rearrange() { w.arrange(w.Content.Size()) }

// OpenSheet shows or hides the moves and the chat in a small window.
func (w *Frame) OpenSheet(open bool) {
	w.sheetOpen = open
	w.Result.Dismiss()
	w.rearrange()
	w.Moves.reveal()
}

// SheetOpen reports that they are shown.
func (w *Frame) SheetOpen() bool { return w.sheetOpen }

func (w *Frame) arrange(size fyne.Size) {
	w.wide = size.Width >= wideFrom && size.Width > size.Height && size.Height >= 520
	for button, label := range map[*look.Button]string{w.rules: w.rules.Name, w.settings: w.settings.Name} {
		if w.wide {
			label = ""
		}
		if button.Text != label {
			button.SetText(label)
		}
	}
	if w.desk != nil {
		w.desk.arrange(size)
	} else {
		w.arrangeMatch(size)
	}
	if !w.wide {
		w.drawer.box.Move(fyne.Position{})
		w.drawer.box.Resize(size)
	}
	for _, o := range []fyne.CanvasObject{w.backdrop, w.beside, w.above} {
		o.Resize(size)
	}
	for _, o := range []fyne.CanvasObject{w.wheel, w.Result.Box, w.Arrows.Box} {
		o.Move(w.Board.Position())
		o.Resize(w.Board.Size())
	}
}

func (w *Frame) arrangeMatch(size fyne.Size) {
	wide := w.wide
	look.SetVisible(w.progress, w.teaching)
	look.SetVisible(w.Panel.Box, true)
	// A lesson's task needs the room.
	look.SetVisible(w.Strips[0].Box, wide || !w.teaching || len(w.pockets) > 0)
	look.SetVisible(w.Strips[1].Box, true)
	look.SetVisible(w.first, wide)
	look.SetVisible(w.last, wide)
	look.SetVisible(w.flipper, wide || !w.sheetOpen)
	look.SetVisible(w.sharer, wide || w.sheetOpen)
	look.SetVisible(w.opener, !wide && !w.sheetOpen)
	look.SetVisible(w.closer, !wide && w.sheetOpen)
	look.SetVisible(w.sheet, !wide && w.sheetOpen)
	look.SetVisible(w.Moves.Box, wide || w.sheetOpen)
	look.SetVisible(w.Chat.Box, w.hasChat && (wide || w.sheetOpen))
	look.SetVisible(w.rules, wide || w.sheetOpen)
	look.SetVisible(w.settings, wide || w.sheetOpen)
	if w.Chat.Box.Visible() {
		w.Unread.Set(0)
	}
	w.Moves.setDense(wide && !fyne.CurrentDevice().IsMobile())
	switch {
	case wide:
		w.arrangeWide(size)
	case size.Width > size.Height:
		w.arrangeLow(size)
	default:
		w.arrangeTall(size)
	}
	if !wide {
		w.progressOverClock()
		w.Panel.SetSize(panel.Small)
	}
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
	case w.timed, w.desk != nil && w.desk.parts.Timed, seat == 1 && w.progress.Visible():
		place.Width -= clockWidthIn(strip.Height) + 4
	}
	place.Holds(pocket)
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
