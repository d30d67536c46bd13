package analyser

import (
	"cmp"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/study"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/frame"
	"rookery/ui/window/internal/match/notation"
	"rookery/ui/window/internal/notice"
)

// lines is the engine's page.
type lines struct {
	board       *Board
	box, glance *fyne.Container

	power, threat, count *look.Button
	score, status        *look.Text
	rows                 []*frame.Cell
	list                 *container.Scroll
	best                 *frame.Cell // in the glance
	aside                *look.Text  // there, while it has no line
	shown                int         // the advice's version
}

func newLines(b *Board) *lines {
	l := &lines{
		board: b, power: look.NewButton("", b.adviser.toggle),
		threat: look.NewButton(words.Say("Threat"), b.adviser.toggleThreat),
		score:  look.Strong("").Lines(1), status: look.Small("").Snug(), best: frame.NewCell(), aside: look.Small("").Lines(1),
		shown: -1,
	}
	l.count = look.IconButton("moves", l.chooseCount)
	l.count.Name = words.Say("Lines")
	rows := look.Custom(func() fyne.Size {
		return fyne.NewSize(0, float32(len(b.adviser.advice.Lines))*l.rowHeight(b.desk.Dense))
	}, l.arrangeRows)
	for range review.MostLines {
		l.rows = append(l.rows, frame.NewCell())
		rows.Objects = append(rows.Objects, l.rows[len(l.rows)-1])
	}
	l.list = container.NewVScroll(rows)
	plate := look.NewPlate(look.Surface)
	l.box = look.Custom(noSize, func(size fyne.Size) {
		plate.Resize(size)
		l.arrange(look.Rect(2, 2, size.Width-4, size.Height-4))
	}, plate, l.power, l.score, l.status, l.threat, l.count, l.list)
	l.glance = look.Custom(noSize, func(size fyne.Size) {
		l.best.Resize(size)
		height := l.aside.Natural().Height
		look.Place(l.aside, look.Gap, (size.Height-height)/2, size.Width-look.Gap, height)
	}, l.best, l.aside)
	return l
}

func noSize() fyne.Size { return fyne.Size{} }

func enable(button *look.Button, enabled bool) {
	if enabled {
		button.Enable()
	} else {
		button.Disable()
	}
}

func (l *lines) rowHeight(dense bool) float32 {
	if dense {
		return look.Whole(l.best.MinSize().Height + 3)
	}
	return look.Touch
}

func (l *lines) height(dense bool) float32 {
	if settings := l.board.adviser.settings(); settings.On {
		return look.Touch + 8 + float32(settings.Lines)*l.rowHeight(dense)
	}
	return look.Touch + 4
}

func (l *lines) arrange(r look.Region) {
	head := r.Top(look.Touch, 2)
	head.Left(max(look.Touch+look.Margin, l.power.MinSize().Width), look.Gap).Holds(l.power)
	head.Right(look.Touch, 0).Holds(l.count)
	head.Right(l.threat.MinSize().Width, look.Tight).Holds(l.threat)
	head.Top(head.Height/2+2, 0).Holds(l.score)
	head.Holds(l.status)
	r.Height = max(0, r.Height)
	r.Holds(l.list)
	l.list.Content.Refresh()
}

func (l *lines) arrangeRows(size fyne.Size) {
	height := l.rowHeight(l.board.desk.Dense)
	for i, row := range l.rows {
		look.Place(row, 0, float32(i)*height, size.Width, height)
	}
}

func (l *lines) chooseCount() {
	a := l.board.adviser
	var choices []notice.Action
	for count := 1; count <= review.MostLines; count++ {
		choice := notice.Plain(strconv.Itoa(count), func() { a.change(func(s *home.Advice) { s.On, s.Lines = true, count }) })
		if count == a.settings().Lines {
			choice.Weight = notice.Strong
		}
		choices = append(choices, choice)
	}
	l.board.Screen.Dialogs.Menu(words.Say("Lines"), words.Say("How many of the engine's lines are shown"), choices...)
}

func (l *lines) statusWords() string {
	a := l.board.adviser
	switch {
	case a.withheld():
		return words.Say("Not while your match goes on")
	case !a.settings().On:
		return words.Say("The engine is off")
	case a.refusal != "" || a.asked.at == nil:
		return a.refusal
	case l.board.judge.working():
		return words.Say("Reviewing…")
	case a.advice.Depth == 0:
		return words.Say("Thinking…")
	}
	return describe.List(words.Say("Depth %d", a.advice.Depth), cmp.Or(a.advice.Engine, words.Say("Rookery")))
}

func (l *lines) show() {
	a, label := l.board.adviser, words.Say("Off")
	on := a.settings().On && !a.withheld()
	if on {
		label = words.Say("On")
	}
	if l.power.Text != label {
		l.power.SetText(label)
	}
	l.power.Choose(on)
	l.threat.Choose(a.asked.threat)
	enable(l.power, !a.withheld())
	enable(l.count, !a.withheld())
	enable(l.threat, a.asked.at != nil)
	l.status.Set(l.statusWords())
	l.aside.Set(l.status.Content)
	look.SetVisible(l.aside, len(a.advice.Lines) == 0 || l.board.judge.working())
	look.SetVisible(l.best, !l.aside.Visible())
	if l.shown == a.version {
		return
	}
	l.shown = a.version
	headline := words.Say("Engine")
	if score, known := a.score(); known {
		headline = review.ScoreWords(score)
	} else if a.asked.threat {
		headline = words.Say("Threat")
	}
	l.score.Set(headline)
	for rank, row := range l.rows {
		look.SetVisible(row, rank < len(a.advice.Lines))
		l.fill(row, rank)
	}
	l.fill(l.best, 0)
	l.list.Refresh()
}

func (l *lines) fill(row *frame.Cell, rank int) {
	const longest = 10
	a := l.board.adviser
	if rank >= len(a.advice.Lines) {
		return
	}
	line, move := a.advice.Lines[rank], study.Move{Half: l.board.node().Move.Half}
	if a.asked.threat {
		move.Half++
	}
	signs := boardwords.Signs{{Text: review.ScoreFigures(line.Score) + "  "}}
	for i, ply := range line.Plies[:min(len(line.Plies), longest)] {
		move.Half++
		signs = append(signs, boardwords.Sign{Text: " " + notation.Number(move, i == 0)})
		signs = append(signs, boardwords.Written(sandbox.ActionOf(ply))...)
	}
	row.Points = look.BodyPoints
	row.Set(signs, frame.Mark{}, false, func() { a.play(rank) })
}

// score is the best that is known of the position in sight: its end, the engine's, the review's or the file's.
func (b *Board) score() (white engine.Score, known bool) {
	if ending := b.node().Move.Ply.Step.Next.Outcome(); ending.Over() {
		return engine.Final(ending, engine.White), true
	}
	if score, known := b.adviser.score(); known {
		return score, true
	}
	return study.Score(b.node())
}

// showBar leaves the bar as it is while the engine has yet to speak, so that it does not jump at each step.
func (b *Board) showBar() {
	share := b.desk.Bar.Share
	if score, known := b.score(); known {
		share = review.Chance(score)
	} else if b.adviser.asked.at == nil {
		share = 0.5
	}
	b.desk.Bar.Set(share, b.Screen.Bottom() == engine.Black)
}
