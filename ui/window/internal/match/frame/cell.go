package frame

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

// A Mark is a review's sign after an action.
type Mark struct {
	Sign   string
	Colour fyne.ThemeColorName
}

// A Cell is one action in the list of moves. The keyboard has the arrows, so it takes no focus.
type Cell struct {
	widget.BaseWidget
	Action string // as it is written, with its mark

	patch    *look.Patch
	figurine fyne.CanvasObject
	label    *look.Text
	box      *fyne.Container
	piece    string
	tapped   func()
}

var figurines = map[string]string{"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight"}

func newCell() *Cell {
	c := &Cell{patch: look.NewPatch(look.Selected, look.Tight), label: look.Body("").Sized(look.StrongPoints).Lines(1)}
	c.ExtendBaseWidget(c)
	c.figurine = look.Drawing(0, func(pixels int) image.Image {
		return art.Piece(art.Figure{Side: engine.White, Name: c.piece}, pixels, false)
	})
	c.figurine.Hide()
	c.box = look.Custom(c.label.MinSize, c.arrange, c.patch, c.figurine, c.label)
	return c
}

func (c *Cell) arrange(size fyne.Size) {
	c.patch.Resize(size)
	line := c.label.Natural().Height
	free := look.Rect(look.Gap, (size.Height-line)/2, size.Width-look.Gap, line)
	if c.figurine.Visible() {
		side := look.Whole(line - 1)
		look.Place(c.figurine, free.Left(side-look.Tight, 0).X-3, look.Whole(free.Y), side, side)
	}
	free.Holds(c.label)
}

func (c *Cell) show(label string, mark Mark, withFigurine, current bool, tapped func()) {
	c.Action, c.tapped = label+mark.Sign, tapped
	piece := figurines[label[:min(1, len(label))]]
	look.SetVisible(c.figurine, withFigurine && piece != "")
	if c.figurine.Visible() {
		label = label[1:]
		if c.piece != piece {
			c.piece = piece
			c.figurine.Refresh()
		}
	}
	if mark.Sign == "" {
		mark.Colour = theme.ColorNameForeground
	}
	c.label.SetIn(label+mark.Sign, mark.Colour)
	look.SetVisible(c.patch, current)
	c.arrange(c.Size())
}

// Tapped implements fyne.Tappable.
func (c *Cell) Tapped(*fyne.PointEvent) { c.tapped() }

// CreateRenderer implements fyne.Widget.
func (c *Cell) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(c.box) }
