package explorer

import (
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/ui/internal/collection"
	"rookery/ui/window/internal/look"
)

// A row is a button with an action, its count of games, and a bar of how they ended.
type row struct {
	box          *fyne.Container
	button       *look.Button
	label, count *look.Text
	edge         *look.Patch
	parts        [3]part
	action       engine.Action
}

// A part of the bar is White's wins, the draws or Black's wins.
type part struct {
	patch *look.Patch
	text  *look.Text
	share float32
}

func newRow(picked func(engine.Action)) *row {
	r := &row{label: look.Body("").Lines(1), count: look.Small("").Lines(1), edge: look.NewPatch(theme.ColorNameInputBorder, 0)}
	r.count.Align = fyne.TextAlignTrailing
	objects := []fyne.CanvasObject{r.label, r.count, r.edge}
	for i, colours := range [][2]fyne.ThemeColorName{
		{look.WhiteSide, look.BlackSide}, {look.NeitherSide, look.WhiteSide}, {look.BlackSide, look.WhiteSide},
	} {
		p := part{patch: look.NewPatch(colours[0], 0), text: look.Small("").At(look.SmallPoints).Centred()}
		p.text.Colour = colours[1]
		r.parts[i], objects = p, append(objects, p.patch, p.text)
	}
	face := look.Custom(func() fyne.Size { return fyne.NewSize(0, look.Touch) }, r.arrange, objects...)
	r.box, r.button = look.Tile("", face, func() { picked(r.action) })
	r.button.Importance = widget.LowImportance
	return r
}

// show leaves the layout to a refresh of the list.
func (r *row) show(m collection.Move) {
	r.action, r.button.Name = m.Action, m.Label
	r.label.Set(m.Label)
	r.count.Set(strconv.Itoa(m.Games))
	ended := m.WhiteWins + m.Draws + m.BlackWins
	look.SetVisible(r.edge, ended > 0)
	for i, count := range []int{m.WhiteWins, m.Draws, m.BlackWins} {
		p := &r.parts[i]
		p.share = float32(count) / float32(max(ended, 1))
		p.text.Set(fmt.Sprintf("%.0f%%", 100*p.share))
	}
}

func (r *row) arrange(size fyne.Size) {
	const labelWidth, countWidth, barHeight = 64, 52, 22
	centre := func(t *look.Text, in look.Region) {
		height := t.Natural().Height
		look.Place(t, in.X, look.Whole((size.Height-height)/2), in.Width, height)
	}
	free := look.Rect(look.Gap, look.Whole((size.Height-barHeight)/2), size.Width-2*look.Gap, barHeight)
	centre(r.label, free.Left(min(max(labelWidth, r.label.Natural().Width+1), free.Width/2), 0))
	centre(r.count, free.Left(countWidth, look.Gap))
	look.Place(r.edge, free.X-1, free.Y-1, free.Width+2, free.Height+2)
	width := free.Width
	for _, p := range r.parts {
		place := free.Left(p.share*width, 0)
		place.Holds(p.patch)
		centre(p.text, place)
		look.SetVisible(p.patch, p.share > 0)
		look.SetVisible(p.text, place.Width > p.text.Natural().Width+2)
	}
}
