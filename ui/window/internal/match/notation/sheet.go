package notation

import (
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/internal/review"
	"rookery/ui/internal/study"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/frame"
)

// A Sheet makes widgets only for what is in sight, so a step costs the same in a tree of any size.
type Sheet struct {
	Box *fyne.Container
	// OnPick is called with a move that is tapped, and OnMenu with one that gets a right click or a long press.
	OnPick, OnMenu func(*study.Node)
	// Dense reports that rows are for a mouse, and not for a finger.
	Dense func() bool

	root, current *study.Node
	revision      int
	layout        layout

	scroll  *container.Scroll
	content *fyne.Container
	empty   *look.Text
	cells   pool[*frame.Cell]
	texts   pool[*look.Text]
	rules   pool[*look.Patch]
}

// A pool keeps an item's widget for as long as the item stays in sight.
type pool[W fyne.CanvasObject] struct {
	make     func() W
	now, was map[int]W
	spare    []W
}

// begin frees the widgets of all items but those from one index up to another.
func (p *pool[W]) begin(from, to int) {
	p.was, p.now = p.now, map[int]W{}
	for index, w := range p.was {
		if index < from || index >= to {
			p.spare = append(p.spare, w)
		}
	}
}

// take gives an item's widget, and reports whether that shows the item already.
func (p *pool[W]) take(index int) (w W, kept bool) {
	w, kept = p.was[index]
	switch last := len(p.spare) - 1; {
	case kept:
	case last >= 0:
		w, p.spare = p.spare[last], p.spare[:last]
	default:
		w = p.make()
	}
	p.now[index] = w
	return w, kept
}

// NewSheet shows no tree yet.
func NewSheet() *Sheet {
	s := &Sheet{layout: layout{ruler: newRuler()}, empty: look.Small(words.Say("Play a move for either side.")).Centred()}
	s.cells.make = frame.NewCell
	s.texts.make = func() *look.Text { return look.Body("") }
	s.rules.make = func() *look.Patch { return look.NewPatch(theme.ColorNameInputBorder, 0) }
	s.content = look.Custom(func() fyne.Size { return fyne.NewSize(0, s.layout.bottom) }, func(fyne.Size) {})
	s.scroll = container.NewVScroll(s.content)
	s.scroll.OnScrolled = func(fyne.Position) { s.fill() }
	plate := look.NewPlate(look.Surface)
	s.Box = look.Custom(func() fyne.Size { return fyne.Size{} }, func(size fyne.Size) {
		plate.Resize(size)
		look.Place(s.empty, 0, look.Margin, size.Width, look.Touch)
		look.Place(s.scroll, 0, look.Tight, size.Width, size.Height-2*look.Tight)
		if s.root != nil {
			s.layOut(false)
			s.reveal()
		}
	}, plate, s.empty, s.scroll)
	return s
}

// Show stresses a node of a tree, and scrolls to it if it is another. The revision tells when the tree has changed.
func (s *Sheet) Show(root, current *study.Node, revision int) {
	changed, moved := root != s.root || revision != s.revision, current != s.current
	// What is added above the current move must not push it out of sight.
	moved = moved || changed && s.inSight(current)
	s.root, s.current, s.revision = root, current, revision
	if changed {
		s.layOut(true)
	}
	if moved {
		s.reveal()
	} else if changed {
		s.fill()
	}
}

func (s *Sheet) inSight(n *study.Node) bool {
	index, found := s.layout.places[n]
	return found && s.layout.items[index].Overlaps(look.Rect(0, s.scroll.Offset.Y, s.layout.width, s.scroll.Size().Height))
}

func (s *Sheet) layOut(changed bool) {
	width, row := s.Box.Size().Width, look.Touch
	if s.Dense() {
		row = look.Whole(s.layout.cell.MinSize().Height + 2)
	}
	if width <= 0 || !changed && width == s.layout.width && row == s.layout.row {
		return
	}
	if width != s.layout.width {
		clear(s.layout.heights)
	}
	s.layout = layout{ruler: s.layout.ruler, width: width, row: row, places: map[*study.Node]int{}}
	s.layout.mainLine(s.root)
	look.SetVisible(s.empty, len(s.layout.items) == 0)
	s.cells.begin(0, 0)
	s.texts.begin(0, 0)
	s.rules.begin(0, 0)
	s.scroll.Refresh()
}

// reveal keeps the coming moves in sight too, if there is room.
func (s *Sheet) reveal() {
	top, height := float32(0), s.scroll.Size().Height
	if index, found := s.layout.places[s.current]; found {
		at := s.layout.items[index]
		around := min(2*at.Height, max(0, height-at.Height)/2)
		top = min(max(s.scroll.Offset.Y, at.Y+at.Height+around-height), at.Y-around)
	}
	if top = max(0, min(top, s.layout.bottom-height)); top != s.scroll.Offset.Y {
		s.scroll.ScrollToOffset(fyne.NewPos(0, top))
	}
	s.fill()
}

func (s *Sheet) fill() {
	items, top := s.layout.items, s.scroll.Offset.Y
	from := sort.Search(len(items), func(i int) bool { return items[i].Y+items[i].Height > top })
	to := sort.Search(len(items), func(i int) bool { return items[i].Y >= top+s.scroll.Size().Height })
	s.cells.begin(from, to)
	s.texts.begin(from, to)
	s.rules.begin(from, to)
	s.content.Objects = nil
	for index := from; index < to; index++ {
		s.content.Objects = append(s.content.Objects, s.widgetFor(index))
	}
	canvas.Refresh(s.content)
}

func (s *Sheet) widgetFor(index int) fyne.CanvasObject {
	switch i := s.layout.items[index]; i.kind {
	case rule:
		patch, _ := s.rules.take(index)
		i.Holds(patch)
		return patch
	case prose, number:
		text, kept := s.texts.take(index)
		if !kept {
			showText(text, i)
		}
		return text
	default:
		cell, kept := s.cells.take(index)
		if !kept {
			s.showMove(cell, i)
		}
		cell.Stress(i.node == s.current)
		return cell
	}
}

func showText(text *look.Text, i item) {
	text.SetIn(i.text, look.Muted)
	if i.kind == number {
		height := text.Natural().Height
		i.Region = look.Rect(i.X+margin, i.Y+(i.Height-height)/2, i.Width, height)
	}
	i.Holds(text)
}

func (s *Sheet) showMove(cell *frame.Cell, i item) {
	cell.Points, cell.Aside, cell.OnMenu = look.BodyPoints, "", func() { s.OnMenu(i.node) }
	if i.kind == mainMove {
		cell.Points = look.StrongPoints
		if score, known := study.Score(i.node); known {
			cell.Aside = review.ScoreFigures(score)
		}
	}
	i.Holds(cell)
	cell.Set(s.layout.signs(i.node, i.text), Mark(i.node), false, func() { s.OnPick(i.node) })
}
