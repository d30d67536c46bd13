package frame

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
)

// A drawer holds the rules or the settings while the match goes on. In a large window the board and the clocks stay clear.
type drawer struct {
	box, holder *fyne.Container
	title       *look.Text
}

func newDrawer(closed func()) *drawer {
	d := &drawer{title: look.Strong("").Lines(1), holder: container.NewStack()}
	bar := look.Row(d.title, named(words.Say("Close"), "close", closed))
	plate := look.NewPlate(look.Surface)
	d.box = look.Custom(bar.MinSize, func(size fyne.Size) {
		plate.Resize(size)
		look.Place(bar, look.Margin, 0, size.Width-look.Margin, look.Touch+look.Tight)
		look.Place(d.holder, 0, look.Touch+look.Tight, size.Width, size.Height-look.Touch-look.Gap)
	}, plate, bar, d.holder)
	d.box.Hide()
	return d
}

// OpenDrawer shows a page that scrolls.
func (w *Frame) OpenDrawer(title string, page fyne.CanvasObject) {
	w.Result.Dismiss()
	w.drawer.title.Set(title)
	w.drawer.holder.Objects, w.sheetOpen = []fyne.CanvasObject{page}, false
	w.drawer.box.Show()
	w.rearrange()
	w.drawer.holder.Refresh()
	w.covered()
}

// CloseDrawer reports whether it was open.
func (w *Frame) CloseDrawer() bool {
	if !w.drawer.box.Visible() {
		return false
	}
	w.drawer.box.Hide()
	w.drawer.holder.Objects = nil
	w.rearrange()
	w.covered()
	return true
}
