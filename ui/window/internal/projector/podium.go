package projector

import (
	"image/color"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"rookery/lockstep/tourney"
	"rookery/ui/internal/person"
	"rookery/ui/window/internal/look"
)

// A podium has a step for each of the first three places that somebody holds. Those who share one stand on it together.
type podium struct {
	*fyne.Container
	of *tourney.Tournament
}

func newPodium() *podium { return &podium{Container: container.NewStack()} }

var medals = [...]color.NRGBA{{0xe8, 0xb4, 0x4a, 0xff}, {0xc2, 0xc8, 0xd0, 0xff}, {0xcd, 0x8b, 0x55, 0xff}}

type step struct {
	rank    int
	block   *canvas.Rectangle
	numeral *look.Text
	lines   []*look.Text // the names, and under them the points
}

func (p *podium) show(state *tourney.Tournament, names person.Namer) {
	if p.of == state {
		return
	}
	p.of = state
	var steps []step
	var objects []fyne.CanvasObject
	for _, rank := range []int{2, 1, 3} {
		if s := newStep(state, names, rank); s.lines != nil {
			steps, objects = append(steps, s), append(objects, s.block, s.numeral)
			for _, line := range s.lines {
				objects = append(objects, line)
			}
		}
	}
	look.Fill(p.Container, look.NewPlate(look.Surface), look.Custom(func() fyne.Size {
		return fyne.Size{}
	}, func(size fyne.Size) {
		width := look.Whole(0.92 * size.Width / float32(max(2, len(steps))))
		free := look.Rect((size.Width-width*float32(len(steps)))/2, 0, size.Width, 0.94*size.Height)
		for _, s := range steps {
			s.arrange(free.Left(width-look.Tight, look.Tight))
		}
	}, objects...))
}

func newStep(state *tourney.Tournament, names person.Namer, rank int) step {
	const most = 6
	s := step{rank: rank, block: canvas.NewRectangle(medals[rank-1]), numeral: look.Strong(strconv.Itoa(rank)).Centred()}
	s.block.CornerRadius, s.numeral.Colour = look.Gap, look.BlackSide
	var points tourney.Points
	for _, row := range state.Standings() {
		switch {
		case row.Rank != rank || len(s.lines) > most:
		case len(s.lines) == most:
			s.lines = append(s.lines, look.Strong("…").Centred())
		default:
			s.lines, points = append(s.lines, look.Strong(names.Name(person.In(state, row.Key))).Centred()), row.Points
		}
	}
	if s.lines != nil && state.Format != tourney.Knockout {
		s.lines = append(s.lines, look.Small(points.String()).Centred())
	}
	return s
}

func (s step) arrange(free look.Region) {
	block := free.Bottom(look.Whole(free.Height*(0.62-0.13*float32(s.rank))), look.Gap)
	block.Holds(s.block)
	s.numeral.Fills(block.Top(min(block.Height, 0.6*block.Width), 0))
	line := look.Whole(min(free.Width/5, free.Height/float32(len(s.lines))))
	for _, text := range slices.Backward(s.lines) {
		text.Fills(free.Bottom(line, 0))
	}
}
