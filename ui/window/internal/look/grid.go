package look

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Grid shares its width out evenly among as many columns of the least width as fit. A row's cells are equally high,
// and a single row fills its height.
func Grid(leastWidth, gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&grid{least: leastWidth, gap: gap}, objects...)
}

type grid struct{ least, gap, width float32 }

// rows are as even as they can be.
func (g *grid) rows(objects []fyne.CanvasObject) [][]fyne.CanvasObject {
	objects = visible(objects)
	if len(objects) == 0 {
		return nil
	}
	most := max(1, int((g.width+g.gap)/(g.least+g.gap)))
	count := (len(objects) + most - 1) / most
	return slices.Collect(slices.Chunk(objects, (len(objects)+count-1)/count))
}

func (g *grid) MinSize(objects []fyne.CanvasObject) fyne.Size {
	height := -g.gap
	for _, row := range g.rows(objects) {
		var tallest float32
		for _, o := range row {
			tallest = max(tallest, o.MinSize().Height)
		}
		height += tallest + g.gap
	}
	return fyne.NewSize(0, max(0, height))
}

func (g *grid) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	g.width = size.Width
	var y float32
	rows := g.rows(objects)
	for _, row := range rows {
		step := (size.Width + g.gap) / float32(len(rows[0]))
		var height float32
		if len(rows) == 1 {
			height = size.Height
		}
		for _, o := range row {
			height = max(height, HeightAt(o, Whole(step-g.gap)))
		}
		for i, o := range row {
			Place(o, Whole(float32(i)*step), y, Whole(step-g.gap), height)
		}
		y += height + g.gap
	}
}

// Beside gives controls a set width on the right of the main object. Without room for that, they go under it.
func Beside(main, controls fyne.CanvasObject, width float32) *fyne.Container {
	const leastMain = 260
	return beside(main, leastMain, controls, width)
}

// WithButtons has buttons on the right of the main object, or under it where they would leave it less than its least width.
func WithButtons(main fyne.CanvasObject, least float32, buttons ...fyne.CanvasObject) *fyne.Container {
	width := float32(-flowGap)
	for _, b := range buttons {
		width += flowWidth(b)
	}
	return beside(main, least+Gap, Flow(buttons...), Whole(width+1))
}

func beside(main fyne.CanvasObject, leastMain float32, controls fyne.CanvasObject, width float32) *fyne.Container {
	stacked := true
	return Custom(func() fyne.Size {
		if stacked {
			return fyne.NewSize(0, main.MinSize().Height+Gap+controls.MinSize().Height)
		}
		return fyne.NewSize(0, max(main.MinSize().Height, controls.MinSize().Height))
	}, func(size fyne.Size) {
		free := Rect(0, 0, size.Width, size.Height)
		stacked = size.Width < leastMain+width
		if stacked {
			free.Top(HeightAt(main, size.Width), Gap).Holds(main)
			free.Top(HeightAt(controls, size.Width), 0).Holds(controls)
			return
		}
		middle := func(r Region, o fyne.CanvasObject) {
			height := HeightAt(o, r.Width)
			Place(o, r.X, Whole((r.Height-height)/2), r.Width, height)
		}
		middle(free.Right(width, Gap), controls)
		middle(free, main)
	}, main, controls)
}

// FilledPage is a Page whose last part takes whatever height is left.
func FilledPage(last fyne.CanvasObject, above ...fyne.CanvasObject) *container.Scroll {
	top := Column(Margin, above...)
	return container.NewVScroll(Wide(Custom(func() fyne.Size {
		return fyne.NewSize(0, top.MinSize().Height+Margin+last.MinSize().Height)
	}, func(size fyne.Size) {
		free := Rect(0, 0, size.Width, size.Height)
		free.Top(HeightAt(top, size.Width), Margin).Holds(top)
		free.Holds(last)
	}, top, last)))
}

// HalfPage is the least width of each of two columns on a page.
const HalfPage float32 = 420
