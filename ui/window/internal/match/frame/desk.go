package frame

import (
	"slices"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/panel"
)

// A Page is a part of the analysis board. Where there is no room for all at once, each is under a tab.
type Page struct {
	Title   string
	Content fyne.CanvasObject
}

// DeskParts are what a Desk lays out.
type DeskParts struct {
	Moves, Engine Page
	Others        []Page
	// EngineHeight is what the engine's page needs, with rows for a mouse or for a finger.
	EngineHeight func(dense bool) float32
	// Glance is the engine's best line alone, which goes over the panel when that is under a tab.
	Glance fyne.CanvasObject
	// Pen covers the board.
	Pen        fyne.CanvasObject
	Timed      bool // the strips have clocks
	Undo, More func()
	Done       func() // nil if there is nothing to go back to
}

// A Desk is the frame's layout for analysis.
type Desk struct {
	Bar  *Bar
	Undo *look.Button
	// Dense reports that rows are for a mouse, and not for a finger.
	Dense bool

	frame      *Frame
	parts      DeskParts
	more, done *look.Button
	notes      *tab // the panel's
	tabs       []*tab
	current    *tab
	called     bool
}

// A tab is a page with its button.
type tab struct {
	content fyne.CanvasObject
	tile    *fyne.Container
	button  *look.Button
}

// NewDesk makes one for SetDesk.
func (w *Frame) NewDesk(parts DeskParts) *Desk {
	d := &Desk{
		Bar: newBar(), Undo: named(words.Say("Undo"), "undo", parts.Undo), frame: w, parts: parts,
		more: named(words.Say("More"), "more", parts.More), done: named(words.Say("Done"), "close", parts.Done),
	}
	for _, page := range append([]Page{{words.Say("Notes"), w.Panel.Box}, parts.Moves, parts.Engine}, parts.Others...) {
		t, title := &tab{content: page.Content}, look.Body(page.Title).At(look.SmallPoints).Centred().Snug()
		face := look.Custom(title.MinSize, func(size fyne.Size) {
			look.Place(title, 0, (size.Height-title.Natural().Height)/2, size.Width, title.Natural().Height)
		}, title)
		t.tile, t.button = look.Tile(page.Title, face, func() { d.choose(t) })
		d.tabs = append(d.tabs, t)
	}
	d.notes, d.current = d.tabs[0], d.tabs[0]
	return d
}

// SetDesk lays the frame out for analysis, or with nil for a match again.
func (w *Frame) SetDesk(d *Desk) {
	w.desk, w.sheetOpen, w.beside.Objects, w.above.Objects = d, false, nil, nil
	if d != nil {
		w.beside.Objects = []fyne.CanvasObject{d.Bar.Box, d.Undo, d.more, d.done, d.parts.Glance}
		for _, t := range d.tabs {
			w.beside.Objects = append(w.beside.Objects, t.tile)
			if t != d.notes {
				w.beside.Objects = append(w.beside.Objects, t.content)
			}
		}
		w.above.Objects = []fyne.CanvasObject{d.parts.Pen}
	}
	w.Result.Dismiss()
	w.Content.Refresh()
}

// Call brings the panel out from under its tab when it begins to need the player.
func (w *Frame) Call(needed bool) {
	d := w.desk
	if d == nil {
		return
	}
	if needed && !d.called && !w.Panel.Box.Visible() {
		d.current = d.notes
		w.rearrange()
	}
	d.called = needed
}

// Rearrange is for when the engine's page needs another height.
func (d *Desk) Rearrange() { d.frame.rearrange() }

func (d *Desk) choose(t *tab) {
	d.current = t
	d.frame.rearrange()
	d.frame.covered()
}

// arrangeTabs gives a region to one of some pages, under a row of their tabs.
func (d *Desk) arrangeTabs(r look.Region, tabs []*tab) {
	shown := tabs[max(0, slices.Index(tabs, d.current))]
	for _, t := range d.tabs {
		look.SetVisible(t.tile, slices.Contains(tabs, t))
		look.SetVisible(t.content, t == shown || !slices.Contains(tabs, t))
		t.button.Choose(t == shown)
	}
	const gap = 2
	row := r.Top(look.Touch, gap)
	width := (row.Width+gap)/float32(len(tabs)) - gap
	for _, t := range tabs {
		row.Left(width, gap).Holds(t.tile)
	}
	needed := look.Touch + panel.LowHeight
	if r.Width < leastColumn {
		needed += look.Touch // for a second row of buttons
	}
	glances := shown == d.notes && r.Height >= needed
	look.SetVisible(d.parts.Glance, glances)
	if glances {
		r.Top(look.Touch, 0).Holds(d.parts.Glance)
	}
	r.Holds(shown.content)
}

// arrangePages keeps the panel in sight if there is room, and with more room the moves and the engine too.
func (d *Desk) arrangePages(r look.Region) {
	const leastPage, leastMoves, reportHeight = 132, 170, 156
	d.frame.Panel.SetSize(panel.Small)
	if r.Height < panel.LowHeight+look.Touch+leastPage {
		d.arrangeTabs(r, d.tabs)
		return
	}
	height, others := float32(panel.LowHeight), d.tabs[3:]
	if r.Height >= 800 {
		d.frame.Panel.SetSize(panel.Medium)
		height = panel.ToolHeight
	}
	r.Bottom(height, look.Tight).Holds(d.frame.Panel.Box)
	engine, lower := d.parts.EngineHeight(d.Dense), look.Touch+max(reportHeight, look.Whole(r.Height/3.5))
	switch {
	case r.Height < engine+look.Touch+reportHeight:
		d.arrangeTabs(r, d.tabs[1:])
	case r.Height < engine+leastMoves+lower:
		r.Top(engine, look.Tight).Holds(d.parts.Engine.Content)
		d.arrangeTabs(r, slices.Concat(d.tabs[1:2], others))
	default:
		r.Top(engine, look.Tight).Holds(d.parts.Engine.Content)
		d.arrangeTabs(r.Bottom(lower, look.Tight), others)
		r.Holds(d.parts.Moves.Content)
	}
}
