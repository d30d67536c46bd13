package history

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
)

// sideFrom is the width from which the form stands beside the list, and not behind a button over it.
const sideFrom, sideWidth = 900, 320

// A frame lays the page out. Errands and news stay in sight under the list.
type frame struct {
	box              *fyne.Container
	main, side, foot *container.Scroll
	form             fyne.CanvasObject
	inline, beside   *fyne.Container // of which one holds the form
	errands          *fyne.Container
	toggle           *look.Button
	arranged         func()
}

// newFrame puts the search's input and the form between the top and the rest.
func newFrame(top, search, form fyne.CanvasObject, arranged func(), rest ...fyne.CanvasObject) *frame {
	f := &frame{form: form, inline: look.Column(0), beside: look.Column(0), errands: look.Column(look.Gap), arranged: arranged}
	f.toggle = look.NewButton(words.Say("Filters"), func() {
		f.toggle.Choose(!f.toggle.Chosen)
		f.refresh()
	})
	f.main = look.Page(append([]fyne.CanvasObject{top, look.Row(search, f.toggle), f.inline}, rest...)...)
	f.side = container.NewVScroll(look.Inset(look.Margin, f.beside))
	f.foot = container.NewVScroll(look.Inset(look.Gap, f.errands))
	f.box = look.Custom(func() fyne.Size { return fyne.Size{} }, f.arrange, f.main, f.side, f.foot)
	return f
}

func (f *frame) refresh() {
	f.arrange(f.box.Size())
	f.main.Refresh()
	f.arranged()
}

func (f *frame) arrange(size fyne.Size) {
	free, wide := look.Rect(0, 0, size.Width, size.Height), size.Width >= sideFrom
	holder, other := f.inline, f.beside
	if wide {
		holder, other = other, holder
	}
	if len(holder.Objects) == 0 {
		look.Fill(other)
		look.Fill(holder, f.form)
	}
	look.SetVisible(f.toggle, !wide)
	look.SetVisible(f.inline, !wide && f.toggle.Chosen)
	look.SetVisible(f.side, wide)
	if wide {
		free.Right(sideWidth, 0).Holds(f.side)
	}
	look.SetVisible(f.foot, len(f.errands.Objects) > 0)
	if f.foot.Visible() {
		// The first call gives wrapping text its width, and the second measures it.
		look.HeightAt(f.foot.Content, free.Width)
		free.Bottom(min(look.HeightAt(f.foot.Content, free.Width), look.Whole(size.Height*0.45)), 0).Holds(f.foot)
	}
	free.Holds(f.main)
	f.arranged()
}

// sightOf gives the part of one of the page's objects that the window shows.
func (f *frame) sightOf(o fyne.CanvasObject) (top, height float32) {
	return f.main.Offset.Y - look.Margin - o.Position().Y, f.main.Size().Height
}
