package frame

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/ui/window/internal/look"
)

// A Bar shows White's chances as the light share of its length. It lies along whichever side is longer.
type Bar struct {
	Box   *fyne.Container
	Share float64

	whiteFar bool
}

func newBar() *Bar {
	b := &Bar{Share: 0.5}
	dark := &canvas.Rectangle{FillColor: color.NRGBA{0x4a, 0x50, 0x4d, 0xff}}
	light := &canvas.Rectangle{FillColor: color.NRGBA{0xff, 0xfe, 0xfa, 0xff}}
	middle := &canvas.Rectangle{FillColor: color.NRGBA{0xd9, 0x6a, 0x0b, 0xff}}
	b.Box = look.Custom(func() fyne.Size { return fyne.Size{} }, func(size fyne.Size) {
		dark.Resize(size)
		free, share := look.Rect(1, 1, size.Width-2, size.Height-2), float32(b.Share)
		switch {
		case size.Width > size.Height:
			free.Left(share*free.Width, 0).Holds(light)
			look.Place(middle, size.Width/2-1, 0, 2, size.Height)
			return
		case b.whiteFar:
			free.Top(share*free.Height, 0).Holds(light)
		default:
			free.Bottom(share*free.Height, 0).Holds(light)
		}
		look.Place(middle, 0, size.Height/2-1, size.Width, 2)
	}, dark, light, middle)
	return b
}

// Set takes a share from 0 to 1, and whether White sits at the far side.
func (b *Bar) Set(share float64, whiteFar bool) {
	if share != b.Share || whiteFar != b.whiteFar {
		b.Share, b.whiteFar = share, whiteFar
		b.Box.Refresh()
	}
}
