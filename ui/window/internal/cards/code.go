package cards

import (
	"fyne.io/fyne/v2"

	"rookery/ui/window/internal/look"
)

// ShortCode is large enough to be read out, and fits a phone on one line.
func ShortCode(code string) fyne.CanvasObject {
	text := look.Heading(code).At(look.DisplayPoints).Centred()
	height := text.Natural().Height
	return look.Custom(func() fyne.Size { return fyne.NewSize(0, height) }, func(size fyne.Size) {
		natural := text.Natural().Width * look.DisplayPoints / text.Points
		text.At(max(look.BodyPoints, look.Whole(look.DisplayPoints*min(1, 0.95*size.Width/natural))))
		look.Place(text, 0, 0, size.Width, size.Height)
	}, text)
}
