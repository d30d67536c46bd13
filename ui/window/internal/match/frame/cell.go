package frame

import (
	"rookery/ui/internal/boardwords"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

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

	patch  *look.Patch
	row    *signRow
	box    *fyne.Container
	colour fyne.ThemeColorName
	tapped func()
}

func newCell() *Cell {
	c := &Cell{patch: look.NewPatch(look.Selected, look.Tight), colour: theme.ColorNameForeground}
	c.ExtendBaseWidget(c)
	c.row = newSignRow(func(text *look.Text) { text.Sized(look.StrongPoints).SetIn(text.Content, c.colour) })
	c.box = look.Custom(c.row.box.MinSize, func(size fyne.Size) {
		const margin = 6
		c.patch.Resize(size)
		look.Place(c.row.box, margin, 0, size.Width-margin, size.Height)
	}, c.patch, c.row.box)
	return c
}

func (c *Cell) show(written boardwords.Signs, mark Mark, current bool, tapped func()) {
	c.Action, c.tapped, c.colour = written.String()+mark.Sign, tapped, mark.Colour
	if mark.Sign == "" {
		c.colour = theme.ColorNameForeground
	}
	look.SetVisible(c.patch, current)
	c.row.set(append(written, boardwords.Sign{Text: mark.Sign}))
}

// Tapped implements fyne.Tappable.
func (c *Cell) Tapped(*fyne.PointEvent) { c.tapped() }

// CreateRenderer implements fyne.Widget.
func (c *Cell) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(c.box) }
