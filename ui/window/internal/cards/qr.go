package cards

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"github.com/skip2/go-qrcode"

	"rookery/ui/window/internal/look"
)

// QRCode has a pixel for each module. It is blank for a text that is too long for one.
func QRCode(text string) *canvas.Image {
	var bitmap image.Image = image.NewAlpha(image.Rect(0, 0, 1, 1))
	if code, err := qrcode.New(text, qrcode.Low); err == nil {
		bitmap = code.Image(-1)
	}
	picture := look.Blocks(bitmap)
	picture.FillMode = canvas.ImageFillContain
	return picture
}

// CentredQRCode has so many units for each module, as far as a phone's width allows. A whole number keeps it sharp.
func CentredQRCode(text string, units float32) fyne.CanvasObject {
	const widest = 300
	picture := QRCode(text)
	picture.SetMinSize(fyne.NewSquareSize(min(widest, units*float32(picture.Image.Bounds().Dx()))))
	return container.NewCenter(picture)
}
