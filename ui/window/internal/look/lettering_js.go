package look

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"sync"
	"syscall/js"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// In a browser Fyne has only its own font, so the browser draws each line that has another script or an emoji.

func needsBrowser(text string) bool {
	const firstSymbol = '\u2190'
	return strings.ContainsFunc(text, func(r rune) bool {
		return r >= firstSymbol && r != '−' || !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Common)
	})
}

var sheet = sync.OnceValue(func() js.Value {
	return js.Global().Get("document").Call("createElement", "canvas").
		Call("getContext", "2d", map[string]any{"willReadFrequently": true})
})

func setFont(pixels float32, style fyne.TextStyle) {
	weight := "normal"
	if style.Bold {
		weight = "bold"
	}
	sheet().Set("font", strings.Join([]string{weight, fmt.Sprint(pixels, "px"), "sans-serif"}, " "))
}

func measure(text string, points float32, style fyne.TextStyle) fyne.Size {
	if !needsBrowser(text) {
		return fyne.MeasureText(text, points, style)
	}
	setFont(points, style)
	width := float32(sheet().Call("measureText", text).Get("width").Float())
	return fyne.NewSize(width, fyne.MeasureText("M", points, style).Height)
}

// CSSColour writes a colour for the page.
func CSSColour(c color.Color) string {
	plain := color.NRGBAModel.Convert(c).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x%02x", plain.R, plain.G, plain.B, plain.A)
}

// lettered gives a line that has been placed, or a picture of it.
func lettered(line *canvas.Text) fyne.CanvasObject {
	if !needsBrowser(line.Text) {
		return line
	}
	const baseline = 1.07 // in points from the top, as in Fyne's font
	scale, size := float32(js.Global().Get("devicePixelRatio").Float()), measure(line.Text, line.TextSize, line.TextStyle)
	// A line that has yet to be given a width is not wrapped, and may be very long.
	size.Width = min(size.Width, line.Size().Width)
	width, height := max(1, int(math.Ceil(float64(size.Width*scale)))), int(math.Ceil(float64(size.Height*scale)))
	sheet().Get("canvas").Set("width", width)
	sheet().Get("canvas").Set("height", height)
	setFont(line.TextSize*scale, line.TextStyle)
	sheet().Set("fillStyle", CSSColour(line.Color))
	sheet().Call("fillText", line.Text, 0, baseline*line.TextSize*scale)
	bitmap := image.NewNRGBA(image.Rect(0, 0, width, height))
	js.CopyBytesToGo(bitmap.Pix, sheet().Call("getImageData", 0, 0, width, height).Get("data"))

	picture, spare := &canvas.Image{Image: bitmap, ScaleMode: canvas.ImageScalePixels}, line.Size().Width-size.Width
	indent := map[fyne.TextAlign]float32{fyne.TextAlignCenter: spare / 2, fyne.TextAlignTrailing: spare}[line.Alignment]
	Place(picture, indent, line.Position().Y, float32(width)/scale, float32(height)/scale)
	return picture
}
