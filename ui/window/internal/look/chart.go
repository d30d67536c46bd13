package look

import (
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"
)

// A Reading is one point of a Chart.
type Reading struct {
	Share         float64 // of the height that is light, from 0 to 1
	Known, Marked bool
}

// A Chart shows how two sides' shares change, as light under dark. Pressing it picks a reading.
type Chart struct {
	widget.BaseWidget
	Bars bool // each reading is a bar from the middle

	picked   func(index int)
	readings []Reading
	current  int
}

var (
	chartLight, chartDark = color.NRGBA{0xf2, 0xef, 0xe6, 0xff}, color.NRGBA{0x3b, 0x40, 0x3d, 0xff}
	chartGrey, chartMark  = color.NRGBA{0x96, 0x98, 0x92, 0xff}, color.NRGBA{0xe0, 0x3e, 0x36, 0xff}
	chartCursor           = color.NRGBA{0x2f, 0x8f, 0xe8, 0xff}
)

// chartMargin keeps the marks at the edges whole.
const chartMargin = 4

// NewChart makes an empty chart.
func NewChart(picked func(index int)) *Chart {
	c := &Chart{picked: picked}
	c.ExtendBaseWidget(c)
	return c
}

// Set changes the readings, of which there are at least two, and the current one.
func (c *Chart) Set(readings []Reading, current int) {
	if current != c.current || !same(readings, c.readings) {
		c.readings, c.current = readings, current
		c.Refresh()
	}
}

// same need not read a list that is the very same.
func same(a, b []Reading) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// Tapped implements fyne.Tappable.
func (c *Chart) Tapped(e *fyne.PointEvent) {
	along := float64((e.Position.X - chartMargin) / (c.Size().Width - 2*chartMargin))
	if index := int(math.Round(min(max(along, 0), 1) * float64(len(c.readings)-1))); index != c.current && index >= 0 {
		c.picked(index)
	}
}

// Dragged implements fyne.Draggable.
func (c *Chart) Dragged(e *fyne.DragEvent) { c.Tapped(&e.PointEvent) }

// DragEnd implements fyne.Draggable.
func (*Chart) DragEnd() {}

// CreateRenderer implements fyne.Widget.
func (c *Chart) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(canvas.NewRaster(c.draw))
}

func (c *Chart) draw(width, height int) image.Image {
	bitmap := image.NewNRGBA(image.Rect(0, 0, width, height))
	last := len(c.readings) - 1
	if last < 1 || width < 1 {
		return bitmap
	}
	margin := chartMargin * float64(width) / float64(c.Size().Width)
	step := (float64(width) - 2*margin) / float64(last)
	level := func(share float64) float64 { return margin + (1-share)*(float64(height)-2*margin) }
	for x := range width {
		along := min(max((float64(x)-margin)/step, 0), float64(last))
		left, right := c.readings[int(along)], c.readings[min(int(along)+1, last)]
		edge := level(left.Share + (right.Share-left.Share)*(along-math.Floor(along)))
		for y := range height {
			ink := blend(chartDark, chartLight, float64(y)+1-edge)
			if c.Bars {
				ink = barInk(level(c.readings[int(math.Round(along))].Share), float64(y), float64(height)/2)
			}
			if !left.Known || !right.Known || y == height/2 {
				ink = chartGrey
			}
			bitmap.SetNRGBA(x, y, blend(ink, chartCursor, margin/4+0.5-math.Abs(float64(x)-margin-step*float64(c.current))))
		}
	}
	for i, reading := range c.readings {
		if reading.Marked {
			dot(bitmap, margin+step*float64(i), level(reading.Share), margin)
		}
	}
	return bitmap
}

// barInk is light above the middle and dark below it, on grey.
func barInk(end, y, middle float64) color.NRGBA {
	switch {
	case end <= y && y < middle:
		return chartLight
	case middle < y && y <= end:
		return chartDark
	}
	return chartGrey
}

func dot(bitmap *image.NRGBA, x, y, radius float64) {
	for row := int(y - radius); row <= int(y+radius); row++ {
		for column := int(x - radius); column <= int(x+radius); column++ {
			bitmap.SetNRGBA(column, row,
				blend(bitmap.NRGBAAt(column, row), chartMark, radius-math.Hypot(float64(column)-x, float64(row)-y)))
		}
	}
}

// blend covers one colour with another, by a share that is clamped.
func blend(under, over color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*min(max(share, 0), 1)) }
	return color.NRGBA{mix(under.R, over.R), mix(under.G, over.G), mix(under.B, over.B), 0xff}
}
