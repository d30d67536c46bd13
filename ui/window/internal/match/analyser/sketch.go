package analyser

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"

	"rookery/engine/tree"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

var (
	inks       = []tree.Ink{tree.Green, tree.Red, tree.Blue, tree.Yellow}
	inkColours = []color.NRGBA{
		{0x15, 0x78, 0x1b, 0xc0}, {0xb8, 0x20, 0x20, 0xc0}, {0x10, 0x48, 0xb0, 0xc0}, {0xe6, 0x8f, 0, 0xd0},
	}

	bestColour, threatColour = color.NRGBA{0x2f, 0x6f, 0xc8, 0x98}, color.NRGBA{0xe0, 0x20, 0x18, 0x98}
)

// A sketch is the arrows and rings on the board: the engine's, and those that are kept with each move.
type sketch struct {
	board *Board
	pen   *pen // in sight while a finger draws
	ink   int  // the pen's
}

func newSketch(b *Board) *sketch {
	s := &sketch{board: b}
	s.pen = newPen(func(from, to fyne.Position) { s.toggle(from, to, inks[s.ink]) }, b.Screen.Frame.Arrows.Update)
	return s
}

// draw takes an arrow of the right button's. The keys choose its ink as they do on lichess.
func (s *sketch) draw(from, to fyne.Position, held fyne.KeyModifier) {
	ink := 0
	if held&(fyne.KeyModifierShift|fyne.KeyModifierControl) != 0 {
		ink++
	}
	if held&(fyne.KeyModifierAlt|fyne.KeyModifierSuper) != 0 {
		ink += 2
	}
	s.toggle(from, to, inks[ink])
}

func (s *sketch) toggle(from, to fyne.Position, ink tree.Ink) {
	plane := s.board.Screen.Field
	if shape := (tree.Shape{Ink: ink, From: plane.SquareAt(from), To: plane.SquareAt(to)}); shape.From != "" && shape.To != "" {
		s.change(func(c tree.Comment) tree.Comment { return c.Toggle(shape) })
	}
}

func (s *sketch) change(change func(tree.Comment) tree.Comment) {
	notes := s.board.node().Notes()
	notes.Comment = change(notes.Comment)
	s.board.annotate(s.board.node(), notes)
}

func (s *sketch) strokes() (strokes []look.Stroke) {
	const most = 64
	plane, a := s.board.Screen.Field, s.board.adviser
	// The best line is drawn last, over the others.
	for rank, line := range slices.Backward(a.advice.Lines) {
		colour := bestColour
		if a.asked.threat {
			colour = threatColour
		}
		if rank > 0 {
			colour.A /= 3
		}
		if from, to, inSight := plane.WayOf(sandbox.ActionOf(line.Plies[0])); inSight && (rank == 0 || a.rivals(rank)) {
			strokes = append(strokes, look.Stroke{From: from, To: to, Colour: colour})
		}
	}
	shapes := s.board.node().Notes().Comment.Shapes()
	shapes = shapes[:min(len(shapes), most)]
	if s.pen.held {
		shapes = append(shapes, tree.Shape{Ink: inks[s.ink], From: plane.SquareAt(s.pen.from), To: plane.SquareAt(s.pen.to)})
	}
	for _, shape := range shapes {
		from, begins := plane.CentreOf(shape.From)
		if to, ends := plane.CentreOf(shape.To); begins && ends {
			strokes = append(strokes, look.Stroke{From: from, To: to, Colour: inkColours[max(0, slices.Index(inks, shape.Ink))]})
		}
	}
	return strokes
}

func (s *sketch) begin() { s.setPen(true) }

func (s *sketch) setPen(drawing bool) {
	s.board.Screen.Field.Cancel()
	look.SetVisible(s.pen, drawing)
	s.board.Screen.ShowPanel()
}

func (s *sketch) notice() notice.Notice {
	names := []string{words.Say("Green"), words.Say("Red"), words.Say("Blue"), words.Say("Yellow")}
	return notice.Notice{
		Title: words.Say("Draw arrows"), Detail: words.Say("Drag for an arrow, tap for a ring, and again to rub it out."),
		Urgent: true,
		Actions: []notice.Action{
			notice.Plain(names[s.ink], func() {
				s.ink = (s.ink + 1) % len(inks)
				s.board.Screen.ShowPanel()
			}),
			notice.Plain(words.Say("Clear"), func() { s.change(tree.Comment.WithoutShapes) }),
			notice.Primary(words.Say("Finish"), func() { s.setPen(false) }),
		},
	}
}
