package look

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/art"
)

// A Plate is a rounded patch of a theme colour. It takes presses, so nothing under it does.
type Plate struct {
	widget.BaseWidget
	Colour   fyne.ThemeColorName
	OnTapped func() // may be nil
}

// NewPlate makes a plate.
func NewPlate(colour fyne.ThemeColorName) *Plate {
	p := &Plate{Colour: colour}
	p.ExtendBaseWidget(p)
	return p
}

// Set changes the colour.
func (p *Plate) Set(colour fyne.ThemeColorName) {
	if p.Colour != colour {
		p.Colour = colour
		p.Refresh()
	}
}

// Tapped implements fyne.Tappable.
func (p *Plate) Tapped(*fyne.PointEvent) {
	if p.OnTapped != nil {
		p.OnTapped()
	}
}

// CreateRenderer implements fyne.Widget.
func (p *Plate) CreateRenderer() fyne.WidgetRenderer {
	patch := &canvas.Rectangle{FillColor: theme.Color(p.Colour), CornerRadius: 10}
	return plateRenderer{widget.NewSimpleRenderer(patch), p, patch}
}

type plateRenderer struct {
	fyne.WidgetRenderer
	plate *Plate
	patch *canvas.Rectangle
}

func (r plateRenderer) Refresh() {
	r.patch.FillColor = theme.Color(r.plate.Colour)
	r.patch.Refresh()
}

// Card puts objects in a column on a plate.
func Card(objects ...fyne.CanvasObject) *fyne.Container {
	return container.NewStack(NewPlate(Surface), Inset(12, Column(10, objects...)))
}

// Caption is a title over a line of lesser text.
func Caption(title, detail string) *fyne.Container {
	return Column(0, Strong(title), Small(detail))
}

// Picture shows a bitmap in a square of the given side.
func Picture(bitmap image.Image, side float32) *canvas.Image {
	picture := &canvas.Image{Image: bitmap, FillMode: canvas.ImageFillContain}
	picture.SetMinSize(fyne.NewSquareSize(side))
	return picture
}

// Choices is a labelled line of buttons of which one is chosen. A tick marks it, as colour alone must not.
func Choices[T comparable](label string, values []T, name func(T) string, current T, chosen func(T)) *fyne.Container {
	buttons := Flow()
	mark := func(current T) {
		for i, value := range values {
			b := buttons.Objects[i].(*Button)
			b.Importance, b.Icon = widget.MediumImportance, nil
			if value == current {
				b.Importance, b.Icon = widget.HighImportance, art.Icon("tick")
			}
		}
		buttons.Refresh()
	}
	if !slices.Contains(values, current) {
		values = append(slices.Clone(values), current)
	}
	for _, value := range values {
		buttons.Add(NewButton(name(value), func() {
			mark(value)
			chosen(value)
		}))
	}
	mark(current)
	return Column(4, Small(label), buttons)
}

// An Input is a one-line entry that gives the keyboard back on Esc.
type Input struct {
	widget.Entry
	OnLeave func() // may be nil
}

// NewInput makes an input with a placeholder.
func NewInput(placeholder string) *Input {
	in := &Input{}
	in.ExtendBaseWidget(in)
	in.PlaceHolder, in.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	return in
}

// TypedKey implements fyne.Focusable.
func (in *Input) TypedKey(key *fyne.KeyEvent) {
	if key.Name != fyne.KeyEscape && key.Name != mobile.KeyBack {
		in.Entry.TypedKey(key)
		return
	}
	if c := canvasOf(in); c != nil {
		c.Unfocus()
	}
}

// FocusGained implements fyne.Focusable.
func (in *Input) FocusGained() {
	in.Entry.FocusGained()
	reveal(in)
}

// FocusLost implements fyne.Focusable.
func (in *Input) FocusLost() {
	in.Entry.FocusLost()
	if in.OnLeave != nil {
		in.OnLeave()
	}
}
