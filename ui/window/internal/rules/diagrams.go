package rules

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/learn"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/match/study"
)

// diagrams draws the figures of one game's rules with the game's own board.
type diagrams struct {
	course
	page  *container.Scroll
	start func(lesson int)
}

func (d diagrams) figure(
	lanes []*lockstep.Ply, near engine.Side, point string, annotate func(field.Field), tapped func(),
) fyne.CanvasObject {
	const side, beside = 264, 480
	drawn := study.Diagram(d.screen.Env, d.game, lanes, near, annotate)
	board, caption := container.NewStack(drawn, look.NewPane(d.page, tapped)), look.Body(words.Lookup(point))
	var width float32
	return look.Custom(func() fyne.Size {
		if width >= beside {
			return fyne.NewSize(0, side)
		}
		return fyne.NewSize(0, side+look.Gap+caption.MinSize().Height)
	}, func(size fyne.Size) {
		width = size.Width
		if width >= beside {
			look.Place(board, 0, 0, side, side)
			height := look.HeightAt(caption, width-side-16)
			look.Place(caption, side+16, (side-height)/2, width-side-16, height)
			return
		}
		look.Place(board, look.Whole((width-side)/2), 0, side, side)
		look.Place(caption, 0, side+look.Gap, width, look.HeightAt(caption, width))
	}, board, caption)
}

// under gives those of a section. A lesson's starts it when tapped.
func (d diagrams) under(section string) (figures []fyne.CanvasObject) {
	for _, diagram := range learn.Diagrams(d.game.Name) {
		if diagram.Section != section {
			continue
		}
		board, err := diagram.SetUp(d.game)
		d.screen.Report(err)
		if err == nil {
			figures = append(figures, d.figure(board.Lanes, engine.White, diagram.Point, func(f field.Field) {
				if selector, is := f.(field.Selector); is {
					selector.ShowReach(diagram.Reach)
				}
			}, func() {}))
		}
	}
	for number, l := range learn.Lessons(d.game.Name) {
		if l.Section != section {
			continue
		}
		attempt, err := l.Illustration(d.game)
		d.screen.Report(err)
		if err == nil {
			figures = append(figures, d.figure(attempt.Lanes, attempt.Side, l.Point, func(f field.Field) {
				if attempt.Stage == learn.Asked {
					lane, action := attempt.Hint()
					field.Reveal(f, lane, action)
					f.Suggest(action)
				}
			}, func() { d.start(number) }))
		}
	}
	return figures
}
