package frame

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/internal/boardwords"
	"rookery/ui/window/internal/look"
)

// A Mark is the glyphs after an action.
type Mark struct {
	Sign   string
	Colour fyne.ThemeColorName
}

// A Cell is one action in a list of moves, or a line of them. The keyboard has the arrows, so it takes no focus.
type Cell struct {
	widget.BaseWidget
	Action string // as it is written, with its mark
	// These take effect at the next Set.
	Points float32
	Aside  string // at the far end, if there is room
	OnMenu func() // may be nil

	patch  *look.Patch
	row    *signRow
	aside  *look.Text
	box    *fyne.Container
	colour fyne.ThemeColorName
	width  float32 // of the action
	tapped func()
}

const cellMargin = 6

// NewCell is empty.
func NewCell() *Cell {
	c := &Cell{
		Points: look.StrongPoints, patch: look.NewPatch(look.Selected, look.Tight), aside: look.Small("").Lines(1),
		colour: theme.ColorNameForeground,
	}
	c.ExtendBaseWidget(c)
	c.row = newSignRow(func(text *look.Text) { text.Sized(c.Points).SetIn(text.Content, c.colour) })
	c.box = look.Custom(c.row.box.MinSize, c.arrange, c.patch, c.row.box, c.aside)
	return c
}

func (c *Cell) arrange(size fyne.Size) {
	c.patch.Resize(size)
	look.Place(c.row.box, cellMargin, 0, size.Width-cellMargin, size.Height)
	aside := c.aside.Natural()
	look.SetVisible(c.aside, c.aside.Content != "" && c.width+aside.Width+cellMargin <= size.Width)
	look.Place(c.aside, size.Width-aside.Width-cellMargin, (size.Height-aside.Height)/2, aside.Width+1, aside.Height)
}

// Set shows an action, and gives it what a tap does.
func (c *Cell) Set(written boardwords.Signs, mark Mark, current bool, tapped func()) {
	c.Action, c.tapped, c.colour = written.String()+mark.Sign, tapped, mark.Colour
	if mark.Sign == "" {
		c.colour = theme.ColorNameForeground
	}
	c.Stress(current)
	c.row.set(append(slices.Clip(written), boardwords.Sign{Text: mark.Sign}))
	if c.Aside != "" || c.aside.Content != "" {
		c.width = c.WidthOf(written, mark, c.Points)
		c.aside.Set(c.Aside)
	}
	c.arrange(c.Size())
}

// Stress marks it as the one on the board, or takes that mark away.
func (c *Cell) Stress(current bool) { look.SetVisible(c.patch, current) }

// WidthOf is what a cell needs for an action.
func (*Cell) WidthOf(written boardwords.Signs, mark Mark, points float32) float32 {
	text := look.Text{Content: mark.Sign, Points: points}
	size := text.Natural()
	width := size.Width + 2*cellMargin
	for _, sign := range written {
		if isText(sign) {
			text.Content = sign.Text
			width += text.Natural().Width
		} else {
			side, margin := pictureIn(sign, size.Height)
			width += side + 2*margin
		}
	}
	return width
}

// Tapped implements fyne.Tappable.
func (c *Cell) Tapped(*fyne.PointEvent) { c.tapped() }

// TappedSecondary implements fyne.SecondaryTappable.
func (c *Cell) TappedSecondary(*fyne.PointEvent) {
	if c.OnMenu != nil {
		c.OnMenu()
	}
}

// CreateRenderer implements fyne.Widget.
func (c *Cell) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(c.box) }
