package look

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// Parts is the list of objects that a renderer draws. Embedding it supplies two of a renderer's methods.
type Parts []fyne.CanvasObject

// Objects implements fyne.WidgetRenderer.
func (p Parts) Objects() []fyne.CanvasObject { return p }

// Destroy implements fyne.WidgetRenderer.
func (Parts) Destroy() {}

// Place moves and sizes an object.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(width, height))
}

// HeightAt is the height that an object needs at a width, which for wrapping text is known only once it has that width.
func HeightAt(o fyne.CanvasObject, width float32) float32 {
	o.Resize(fyne.NewSize(width, o.Size().Height))
	return o.MinSize().Height
}

// SetVisible shows or hides an object.
func SetVisible(o fyne.CanvasObject, visible bool) {
	if visible && !o.Visible() {
		o.Show()
	} else if !visible && o.Visible() {
		o.Hide()
	}
}

// Custom is a container laid out by two functions.
func Custom(minSize func() fyne.Size, arrange func(fyne.Size), objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(custom{minSize, arrange}, objects...)
}

type custom struct {
	minSize func() fyne.Size
	arrange func(fyne.Size)
}

func (c custom) MinSize([]fyne.CanvasObject) fyne.Size        { return c.minSize() }
func (c custom) Layout(_ []fyne.CanvasObject, size fyne.Size) { c.arrange(size) }

func visible(objects []fyne.CanvasObject) []fyne.CanvasObject {
	return slices.DeleteFunc(slices.Clone(objects), func(o fyne.CanvasObject) bool { return !o.Visible() })
}

// Column stacks objects at their least heights, with a gap between them.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column(gap), objects...)
}

type column float32

func (gap column) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewCustomPaddedVBoxLayout(float32(gap)).MinSize(objects)
}

func (gap column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var y float32
	for _, o := range visible(objects) {
		height := HeightAt(o, size.Width)
		Place(o, 0, y, size.Width, height)
		y += height + float32(gap)
	}
}

// Row gives the main object all the width that the others, on its right, do not need. Each is centred in height.
func Row(main fyne.CanvasObject, others ...fyne.CanvasObject) *fyne.Container {
	return RowAround(0, append([]fyne.CanvasObject{main}, others...)...)
}

// RowAround is a Row whose main object is the one with the given index.
func RowAround(main int, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(row{objects[main]}, objects...)
}

type row struct{ main fyne.CanvasObject }

func (row) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewCustomPaddedHBoxLayout(Gap).MinSize(objects)
}

func (r row) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	spare, x := size.Width-r.MinSize(objects).Width, float32(0)
	for _, o := range visible(objects) {
		width := o.MinSize().Width
		if o == r.main {
			width += spare
		}
		height := HeightAt(o, width)
		Place(o, x, (size.Height-height)/2, width, height)
		x += width + Gap
	}
}

// Flow lays controls out in lines that each fill the width, with as many on a line as fit.
func Flow(objects ...fyne.CanvasObject) *fyne.Container { return container.New(&flow{}, objects...) }

type flow struct{ width float32 }

const flowGap = 6

func flowWidth(o fyne.CanvasObject) float32 { return max(o.MinSize().Width, Touch) + flowGap }

// lines shares the objects out evenly over as few lines as hold them.
func (f *flow) lines(objects []fyne.CanvasObject) [][]fyne.CanvasObject {
	objects = visible(objects)
	fill := func(most int) (lines [][]fyne.CanvasObject) {
		var spare float32
		for _, o := range objects {
			if n := len(lines); n == 0 || len(lines[n-1]) == most || f.width > 0 && spare < flowWidth(o) {
				lines, spare = append(lines, nil), f.width+flowGap
			}
			lines[len(lines)-1], spare = append(lines[len(lines)-1], o), spare-flowWidth(o)
		}
		return lines
	}
	tight := fill(len(objects))
	if even := fill((len(objects)-1)/max(len(tight), 1) + 1); len(even) == len(tight) {
		return even
	}
	return tight
}

func (f *flow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, max(0, float32(len(f.lines(objects)))*(Touch+flowGap)-flowGap))
}

// Layout gives a line's objects equal widths if all fit in that, so that a changed label moves nothing.
func (f *flow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	f.width = size.Width
	for i, line := range f.lines(objects) {
		var x, widest, total float32
		for _, o := range line {
			widest, total = max(widest, flowWidth(o)), total+flowWidth(o)
		}
		share := (size.Width + flowGap) / float32(len(line))
		for _, o := range line {
			width := share
			if widest > share {
				width += flowWidth(o) - total/float32(len(line))
			}
			Place(o, x, float32(i)*(Touch+flowGap), width-flowGap, Touch)
			x += width
		}
	}
}

// Inset puts a margin round an object.
func Inset(margin float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(margin, margin, margin, margin), o)
}

// Readable centres an object at no more than a readable width, with a margin.
func Readable(o fyne.CanvasObject) *fyne.Container {
	const widest = 720
	return centred(o, widest)
}

// Wide is Readable for what is laid out in columns.
func Wide(o fyne.CanvasObject) *fyne.Container {
	const widest = 1760
	return centred(o, widest)
}

func centred(o fyne.CanvasObject, widest float32) *fyne.Container {
	const roomyFrom = 1150
	return Custom(func() fyne.Size { return o.MinSize().AddWidthHeight(2*Margin, 2*Margin) }, func(size fyne.Size) {
		margin := Margin
		if size.Width >= roomyFrom {
			margin = Break
		}
		width := min(size.Width-2*margin, widest)
		Place(o, (size.Width-width)/2, Margin, width, size.Height-2*Margin)
	}, o)
}

// Page is a screen that scrolls.
func Page(objects ...fyne.CanvasObject) *container.Scroll {
	return container.NewVScroll(Wide(Column(Margin, objects...)))
}

// Fill replaces what a container holds.
func Fill(c *fyne.Container, objects ...fyne.CanvasObject) {
	c.Objects = objects
	c.Refresh()
}
