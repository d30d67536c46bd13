package window

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/learn"
	"rookery/ui/internal/review"
	"rookery/ui/window/internal/look"
)

// A still is the study of a position that is only looked at.
type still struct{ match *matchScreen }

func (s still) tip() *lockstep.Ply { return s.match.head().Ply }
func (still) notice() notice       { return notice{} }
func (still) title() string        { return "" }

func (s still) mover(lane lockstep.Lane) engine.Side {
	return review.Mover(s.match.view.Lanes[lane].Ply)
}

func (still) act(lockstep.Lane, engine.Action) error { return errors.New("a diagram is not played") }

// diagrams draws the figures of one game's rules with the game's own board.
type diagrams struct {
	shell *shell
	entry games.Entry
	page  *container.Scroll
}

func (d diagrams) figure(lanes []*lockstep.Ply, near engine.Side, point string, annotate func(field), tapped func()) fyne.CanvasObject {
	const side, beside = 264, 480
	m := newBareScreen(d.shell, d.entry, lanes, near)
	defer m.stop()
	m.study = still{m}
	m.show()
	annotate(m.field)
	board, caption := container.NewStack(m.board, look.NewPane(d.page, tapped)), look.Body(point)
	var width float32
	return look.Custom(func() fyne.Size {
		if width >= beside {
			return fyne.NewSize(0, side)
		}
		return fyne.NewSize(0, side+look.Gap+caption.MinSize().Height)
	}, func(size fyne.Size) {
		if width = size.Width; width >= beside {
			look.Place(board, 0, 0, side, side)
			height := look.HeightAt(caption, width-side-16)
			look.Place(caption, side+16, (side-height)/2, width-side-16, height)
			return
		}
		look.Place(board, whole((width-side)/2), 0, side, side)
		look.Place(caption, 0, side+look.Gap, width, look.HeightAt(caption, width))
	}, board, caption)
}

// under gives those of a section. A lesson's shows its first answer, and starts it when tapped.
func (d diagrams) under(section string) (figures []fyne.CanvasObject) {
	for _, diagram := range learn.Diagrams(d.entry.Name) {
		if diagram.Section != section {
			continue
		}
		lanes, err := diagram.SetUp(d.entry)
		d.shell.report(err)
		if err == nil {
			figures = append(figures, d.figure(lanes, engine.White, diagram.Point, func(f field) {
				f.(*chessField).Select(chess.SquareAt(int(diagram.Reach[0]-'a'), int(diagram.Reach[1]-'1')))
			}, func() {}))
		}
	}
	for number, l := range learn.Lessons(d.entry.Name) {
		if l.Section != section {
			continue
		}
		attempt, err := l.Begin(d.entry)
		d.shell.report(err)
		if err == nil {
			figures = append(figures, d.figure(attempt.Lanes, attempt.Side, l.Point, func(f field) {
				lane, action := attempt.Hint()
				f.face(lane, action)
				f.suggest(action)
			}, func() { d.shell.startLesson(d.entry, number) }))
		}
	}
	return figures
}
