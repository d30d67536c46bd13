package frame

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/window/internal/look"
)

// Teach puts the panel first and large, under a bar with a part for each lesson. The current one is thicker.
func (w *Frame) Teach(solved []bool, current int) {
	w.progress.Objects = nil
	for i, done := range solved {
		colour := theme.ColorNameButton
		if done || i == current {
			colour = theme.ColorNamePrimary
		}
		w.progress.Objects = append(w.progress.Objects, look.NewPatch(colour, look.Tight/2))
	}
	w.lesson, w.teaching = current, true
	w.progress.Refresh()
	w.rearrange()
}

func (w *Frame) arrangeProgress(size fyne.Size) {
	step := (size.Width + look.Tight) / float32(len(w.progress.Objects))
	for i, part := range w.progress.Objects {
		height := look.Tight
		if i == w.lesson {
			height = look.Margin
		}
		look.Place(part, float32(i)*step, look.Whole((size.Height-height)/2), step-look.Tight, height)
	}
}
