package analyser

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/engine"
	"rookery/engine/tree"
	"rookery/ui/internal/review"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/notation"
	"rookery/ui/window/internal/notice"
)

// A report is the review's page: its progress, or each side's accuracy, over a chart of the chances or of the time.
type report struct {
	board  *Board
	box    *fyne.Container
	latest *summary
	timing bool // the chart shows the time of each move

	state        *look.Text
	track, fill  *look.Patch
	sides        [2]sideTally
	chart        *look.Chart
	main, toggle *look.Button
}

// A sideTally is a side's accuracy, and its count of each fault.
type sideTally struct {
	box      *fyne.Container
	accuracy *look.Text
	counts   [len(faults)]*look.Text
}

var faults = [...]struct {
	fault review.Fault
	glyph tree.Glyph
}{{review.Blunder, tree.Blunder}, {review.Mistake, tree.Mistake}, {review.Inaccuracy, tree.Dubious}}

func newSideTally() sideTally {
	t := sideTally{accuracy: look.Strong("").At(look.BodyPoints)}
	parts := []fyne.CanvasObject{t.accuracy}
	for i, f := range faults {
		t.counts[i] = look.Body("").At(look.BodyPoints)
		t.counts[i].Colour = notation.Colour(f.glyph)
		parts = append(parts, t.counts[i])
	}
	t.box = look.Custom(noSize, func(size fyne.Size) {
		r := look.Rect(0, 0, size.Width, size.Height)
		r.Top(size.Height/2, 0).Holds(t.accuracy)
		for _, count := range t.counts {
			r.Left(min(52, size.Width/3), 0).Holds(count)
		}
	}, parts...)
	return t
}

func newReport(b *Board) *report {
	r := &report{
		board: b, state: look.Small("").Lines(2), sides: [2]sideTally{newSideTally(), newSideTally()},
		track: look.NewPatch(theme.ColorNameButton, 2), fill: look.NewPatch(theme.ColorNamePrimary, 2),
		main: look.NewButton("", nil),
	}
	r.chart = look.NewChart(func(index int) { b.goTo(r.summary().course[index]) })
	r.toggle = look.NewButton(words.Say("Time"), func() {
		r.timing = !r.timing
		r.show()
	})
	plate := look.NewPlate(look.Surface)
	r.box = look.Custom(noSize, func(size fyne.Size) {
		plate.Resize(size)
		r.show()
	}, plate, r.state, r.track, r.fill, r.sides[0].box, r.sides[1].box, r.chart, r.main, r.toggle)
	return r
}

func (r *report) summary() *summary {
	if b := r.board; r.latest == nil || r.latest.revision != b.file.Revision() || r.latest.lane != b.Screen.Lane {
		r.latest = summarise(b)
	}
	return r.latest
}

// due reports that there are moves to review, and that they may be.
func (r *report) due() bool { return r.summary().judged < r.summary().all && !r.summary().barred }

func (r *report) arrange() {
	const margin, headHeight, barHeight = 4, 38, 4
	s, free := r.summary(), look.Rect(margin, 2, r.box.Size().Width-2*margin, r.box.Size().Height-margin-2)
	buttons := free.Bottom(look.Touch, 2)
	if r.toggle.Visible() {
		buttons.Right(r.toggle.MinSize().Width, margin).Holds(r.toggle)
	}
	buttons.Holds(r.main)
	// On a low page the chart goes beside the figures.
	head := free.Top(headHeight, 2)
	if free.Height < 30 {
		free = head.Right(look.Whole(head.Width*0.3), margin)
	}
	free.Holds(r.chart)
	head.Left(margin, 0)
	head.Holds(r.state)
	bar := look.Rect(head.X, head.Y+headHeight-barHeight, head.Width-margin, barHeight)
	bar.Holds(r.track)
	bar.Left(bar.Width*float32(s.judged)/float32(max(1, s.all)), 0).Holds(r.fill)
	head.Left(look.Whole(head.Width/2), 0).Holds(r.sides[0].box)
	head.Holds(r.sides[1].box)
}

// stateWords is empty once the review is complete.
func (r *report) stateWords() string {
	switch s := r.summary(); {
	case r.board.judge.working():
		return words.Say("Reviewing: %d of %d moves", s.judged, s.all)
	case s.barred:
		return words.Say("A match is reviewed once it is over.")
	case s.all == 0:
		return words.Say("Play some moves, and the computer can review them.")
	case s.judged < s.all:
		return words.Say("A review finds each side's accuracy and mistakes.")
	}
	return ""
}

func (r *report) action() notice.Action {
	const roomForLabel = 320
	b, s := r.board, r.summary()
	switch {
	case b.judge.working():
		return notice.Plain(words.Say("Stop the review"), b.judge.stop)
	case r.stateWords() != "":
		return notice.Plain(words.Say("Review"), b.judge.begin).OnlyIf(r.due())
	}
	side, label := b.Screen.Bottom(), words.Say("Learn from your mistakes")
	if s.puzzles[side] == 0 && s.puzzles[side.Other()] > 0 {
		side, label = side.Other(), words.Say("Learn from %s's mistakes", side.Other().Name())
	}
	if r.box.Size().Width < roomForLabel {
		label = words.Say("Puzzles")
	}
	return notice.Plain(label, func() { b.learn(side) }).OnlyIf(s.puzzles[side] > 0)
}

func (r *report) show() {
	s, state := r.summary(), r.stateWords()
	r.state.Set(state)
	look.SetVisible(r.track, r.board.judge.working())
	look.SetVisible(r.fill, r.board.judge.working())
	for side := range engine.Nobody {
		t := r.sides[side]
		look.SetVisible(t.box, state == "")
		t.accuracy.Set(words.Say("%s %d%%", side.Name(), s.tally.Accuracy(side)))
		for i, f := range faults {
			t.counts[i].Set(fmt.Sprintf("%d %v", s.tally.Count(side, f.fault), f.glyph))
		}
	}
	cards.Dress(r.main, r.action())
	look.SetVisible(r.toggle, s.spent)
	timing := s.spent && (r.timing || !s.scored)
	r.toggle.Choose(timing)
	readings := s.chances
	if timing {
		readings = s.times
	}
	r.chart.Bars = timing
	look.SetVisible(r.chart, len(readings) > 1 && (timing || s.scored))
	r.chart.Set(readings, r.board.place().lastInGame().Move.Half-s.course[0].Move.Half)
	r.arrange()
}
