//go:build !js

package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

func measure(text string, points float32, style fyne.TextStyle) fyne.Size {
	return fyne.MeasureText(text, points, style)
}

// lettered is the line itself, as Fyne finds the system's fonts for other scripts.
func lettered(line *canvas.Text) fyne.CanvasObject { return line }
