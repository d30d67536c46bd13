package frame

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/window/internal/look"
)

// Bars is the most that a link's mark has.
const Bars = 3

const linkWidth, linkHeight = 5*Bars - 2, 4 * Bars

// A linkMark is rising bars. Those that the link lacks are stumps.
type linkMark struct{ *fyne.Container }

func newLinkMark() *linkMark {
	m := &linkMark{container.NewWithoutLayout()}
	for range Bars {
		m.Add(look.NewPatch(look.Muted, 1))
	}
	m.Hide()
	return m
}

func (m *linkMark) set(bars int) {
	colour := look.Muted
	if bars == 0 {
		colour = theme.ColorNameError
	}
	for i, bar := range m.Objects {
		height := float32(2)
		if i < bars {
			height = float32(4 * (i + 1))
		}
		bar.(*look.Patch).Set(colour)
		look.Place(bar, float32(5*i), linkHeight-height, 3, height)
	}
}
