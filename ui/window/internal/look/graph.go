package look

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// Graph draws two or more values as a line between round bounds, with a caption under each end. Each value has its place
// across, from 0 to 1.
func Graph(values, places []float64, first, last string) *fyne.Container {
	const height, margin, line, mostSegments, step = 170, 44, 18, 240, 50
	low, high := math.Floor(slices.Min(values)/step)*step, math.Floor(slices.Max(values)/step)*step+step
	levels := []float64{low, (low + high) / 2, high}
	captions := [2]*Text{Small(first), Small(last)}
	captions[1].Align = fyne.TextAlignTrailing
	objects := []fyne.CanvasObject{captions[0], captions[1]}
	var rules, segments []*canvas.Line
	var labels []*Text
	for _, level := range levels {
		rules = append(rules, canvas.NewLine(theme.Color(theme.ColorNameSeparator)))
		labels = append(labels, Small(fmt.Sprintf("%.0f", level)).Lines(1))
		objects = append(objects, rules[len(rules)-1], labels[len(labels)-1])
	}
	for range min(len(values)-1, mostSegments) {
		segments = append(segments, &canvas.Line{StrokeColor: theme.Color(theme.ColorNamePrimary), StrokeWidth: 2})
		objects = append(objects, segments[len(segments)-1])
	}
	return Custom(func() fyne.Size { return fyne.NewSize(0, height) }, func(size fyne.Size) {
		width := size.Width - margin
		y := func(value float64) float32 { return line/2 + float32((high-value)/(high-low))*(size.Height-2*line) }
		point := func(i int) fyne.Position {
			at := i * (len(values) - 1) / len(segments)
			return fyne.NewPos(margin+width*float32(places[at]), y(values[at]))
		}
		for i, level := range levels {
			rules[i].Position1, rules[i].Position2 = fyne.NewPos(margin, y(level)), fyne.NewPos(size.Width, y(level))
			Place(labels[i], 0, y(level)-line/2, margin, line)
		}
		for i, segment := range segments {
			segment.Position1, segment.Position2 = point(i), point(i+1)
		}
		for i, caption := range captions {
			Place(caption, margin+float32(i)*width/2, size.Height-line, width/2, line)
		}
	}, objects...)
}
