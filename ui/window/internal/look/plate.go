package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Patch is a rectangle of a theme colour.
type Patch struct {
	widget.BaseWidget
	Colour fyne.ThemeColorName
	radius float32
}

// NewPatch makes a patch, with the radius of its corners.
func NewPatch(colour fyne.ThemeColorName, radius float32) *Patch {
	p := &Patch{Colour: colour, radius: radius}
	p.ExtendBaseWidget(p)
	return p
}

// Set changes the colour.
func (p *Patch) Set(colour fyne.ThemeColorName) {
	if p.Colour != colour {
		p.Colour = colour
		p.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (p *Patch) CreateRenderer() fyne.WidgetRenderer {
	shape := &canvas.Rectangle{FillColor: theme.Color(p.Colour), CornerRadius: p.radius}
	return patchRenderer{widget.NewSimpleRenderer(shape), p, shape}
}

type patchRenderer struct {
	fyne.WidgetRenderer
	patch *Patch
	shape *canvas.Rectangle
}

func (r patchRenderer) Refresh() {
	r.shape.FillColor = theme.Color(r.patch.Colour)
	r.shape.Refresh()
}

// Rule is the hairline between two rows.
func Rule() *Patch { return NewPatch(theme.ColorNameSeparator, 0) }

// A Plate is a rounded patch that takes presses, so nothing under it does.
type Plate struct {
	Patch
	OnTapped func() // may be nil
}

// NewPlate makes a plate.
func NewPlate(colour fyne.ThemeColorName) *Plate {
	p := &Plate{}
	p.Colour, p.radius = colour, Gap+2
	p.ExtendBaseWidget(p)
	return p
}

// Tapped implements fyne.Tappable.
func (p *Plate) Tapped(*fyne.PointEvent) {
	if p.OnTapped != nil {
		p.OnTapped()
	}
}
