package look

import (
	"image"
	"image/color"

	"rookery/ui/window/internal/art"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// Ink is for what is drawn on a board, which is the same in both themes.
var Ink = color.NRGBA{0x1c, 0x26, 0x21, 0xff}

// A Pool hands out the same objects in every frame, because each may hold a texture.
type Pool[T any] struct {
	all  []*T
	used int
}

// Next gives an object that this frame has not used.
func (p *Pool[T]) Next() *T {
	p.used++
	if p.used > len(p.all) {
		p.all = append(p.all, new(T))
	}
	return p.all[p.used-1]
}

// Reset begins a frame.
func (p *Pool[T]) Reset() { p.used = 0 }

// SetBitmap makes a new texture only if the bitmap is another.
func SetBitmap(picture *canvas.Image, bitmap image.Image) {
	if picture.Image != bitmap {
		picture.Image, picture.ScaleMode = bitmap, canvas.ImageScaleFastest
		// Fyne's painter for phones and browsers lacks that mode, and logs an error for each texture. Their pixels are
		// too fine for it to matter.
		if device := fyne.CurrentDevice(); device.IsMobile() || device.IsBrowser() {
			picture.ScaleMode = canvas.ImageScalePixels
		}
		picture.Refresh()
	}
}

// Blocks shows each pixel of a bitmap as a sharp block.
func Blocks(bitmap image.Image) *canvas.Image {
	return &canvas.Image{Image: bitmap, ScaleMode: canvas.ImageScalePixels}
}

// Squares gives the picture of an empty board in the colours that are chosen, and keeps one that already has them.
func Squares(picture *canvas.Image) *canvas.Image {
	if bitmap := art.Squares(); picture.Image != image.Image(bitmap) {
		picture.Image, picture.ScaleMode = bitmap, canvas.ImageScalePixels
		picture.Refresh()
	}
	return picture
}

// PixelsPerUnit is the scale of the canvas that shows an object.
func PixelsPerUnit(o fyne.CanvasObject) float32 {
	c := fyne.CurrentApp().Driver().CanvasForObject(o)
	if c == nil {
		return 1
	}
	x, _ := c.PixelCoordinateForPosition(fyne.NewPos(1000, 0))
	return float32(x) / 1000
}

// Coordinates are the letters and digits along the bottom and the left of a board.
type Coordinates [16]canvas.Text

// Lay places them, given the board's top left corner and a square's side. Turned is for a board seen from the eighth rank.
func (c *Coordinates) Lay(origin fyne.Position, side float32, turned bool) (labels Parts) {
	texts := "abcdefgh87654321"
	if turned {
		texts = "hgfedcba12345678"
	}
	for i := range c {
		label := &c[i]
		label.Text, label.Color, label.TextSize, label.TextStyle.Bold = texts[i:i+1], Ink, float32(int(max(9, side/7))), true
		size := label.MinSize()
		at := origin.AddXY(2, float32(i-8)*side)
		if i < 8 {
			at = origin.AddXY(float32(i+1)*side-size.Width-2, 8*side-size.Height)
		}
		Place(label, at.X, at.Y, size.Width, size.Height)
		labels = append(labels, label)
	}
	return labels
}
