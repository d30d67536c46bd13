package look

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/widget"
)

// Card puts objects in a column on a plate.
func Card(objects ...fyne.CanvasObject) *fyne.Container {
	return container.NewStack(NewPlate(Surface), Inset(Margin, Column(Margin, objects...)))
}

// Section is a card under a title.
func Section(title string, objects ...fyne.CanvasObject) *fyne.Container {
	return Card(append([]fyne.CanvasObject{Strong(title)}, objects...)...)
}

// Labelled puts a line of lesser text over controls.
func Labelled(label string, objects ...fyne.CanvasObject) *fyne.Container {
	return Column(Tight, append([]fyne.CanvasObject{Small(label)}, objects...)...)
}

// Drawing has a bitmap made for the very pixels of its square, once that is in sight.
func Drawing(side float32, draw func(pixels int) image.Image) *canvas.Raster {
	picture := canvas.NewRaster(func(width, _ int) image.Image { return draw(width) })
	picture.SetMinSize(fyne.NewSquareSize(side))
	return picture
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
