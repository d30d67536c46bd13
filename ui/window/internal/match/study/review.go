// Package study has the match screen's sources for play outside any match: a review, a lesson and a diagram.
// Nothing that is played in them is stored or sent. It builds no widget, and knows no other screen.
package study

import (
	"cmp"
	"slices"

	"rookery/ui/internal/boardwords"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/window/internal/match/frame"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/field"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// reviewing lies over the source of a match that is over, which goes on underneath.
type reviewing struct {
	match.Still
	under  match.Source
	thread *thread.Thread
	*judge

	// tried ends a line that was not played, or is nil. The line leaves the match after the ply with the index fork.
	tried   *lockstep.Ply
	triedIn lockstep.Lane
	fork    int
}

// Review has the computer go through a screen's match, and lets the player try other lines.
func Review(m *match.Screen) {
	r := &reviewing{
		Still: match.Still{Screen: m}, under: m.Source, thread: m.Thread.Child(),
	}
	r.judge = newJudge(m, r.thread, func() { m.Frame.Moves.Mark(r.mark) })
	m.Source, m.Frame.OnChart = r, r.goTo
	m.Frame.Moves.Mark(r.mark)
	m.Frame.Panel.PreferActions()
	m.Frame.ShowChart(true)
	m.Browse(0)
}

func (r *reviewing) end() {
	m := r.Screen
	r.thread.Stop()
	m.Field.Cancel()
	m.Source = r.under
	m.Follow()
	m.Frame.ShowChart(false)
	m.Show()
	m.Frame.Moves.Mark(nil)
}

func (r *reviewing) Close(putAside bool) { r.under.Close(putAside) }
func (r *reviewing) Title() string       { return describe.List(words.Say("Review"), r.Still.Title()) }

func (r *reviewing) Seat() field.Seat {
	seat := r.under.Seat()
	seat.Study = true
	return seat
}

func (r *reviewing) Act(_ lockstep.Lane, _ *lockstep.Ply, action engine.Action) {
	m := r.Screen
	m.Banner.Clear()
	if next := m.Index() + 1; next < len(m.Line) && m.Line[next].Action == action {
		m.Browse(next)
		return
	}
	ply, err := sandbox.Branch(m.Shown, action)
	m.Refuse(err)
	if err == nil {
		r.try(ply, m.Index())
	}
}

func (r *reviewing) played() []*lockstep.Ply { return r.Screen.Head().Ply.Line() }

// Tip forgets the line that was tried once the person has stepped back out of it.
func (r *reviewing) Tip() *lockstep.Ply {
	m := r.Screen
	if r.triedIn != m.Lane || !m.Following() && m.Index() <= r.fork {
		r.tried = nil
	}
	return cmp.Or(r.tried, m.Head().Ply)
}

func (r *reviewing) Mover(lane lockstep.Lane) engine.Side {
	if m := r.Screen; lane == m.Lane {
		return sandbox.Mover(m.Line[m.Index()])
	}
	return engine.Nobody
}

func (r *reviewing) try(ply *lockstep.Ply, fork int) {
	m := r.Screen
	if r.tried == nil {
		r.fork = fork
	}
	r.tried, r.triedIn = ply, m.Lane
	m.Follow()
	m.Field.Acted(sandbox.ActionOf(ply))
	m.Show()
}

// tryBetter puts the computer's action in the place of the one that is shown. Stepping forward shows the rest of its line.
func (r *reviewing) tryBetter(line []*lockstep.Ply) {
	m := r.Screen
	m.Browse(slices.Index(m.Line, sandbox.ActionOf(line[0]).Previous))
	r.try(line[0], m.Index())
	if len(line) > 1 {
		r.tried = line[len(line)-1]
		m.Line = r.tried.Line()
		m.Browse(slices.Index(m.Line, line[0]))
	}
}

func (r *reviewing) mark(ply *lockstep.Ply) frame.Mark {
	fault := r.verdicts[ply].Fault
	return frame.Mark{Sign: fault.Mark(), Colour: map[review.Fault]fyne.ThemeColorName{
		review.Inaccuracy: look.Doubt, review.Mistake: theme.ColorNameWarning, review.Blunder: theme.ColorNameError,
	}[fault]}
}

// plot draws the chances after each ply that has been judged. One that is no action has those of the ply before.
func (r *reviewing) plot(played []*lockstep.Ply) {
	points := make([]look.Reading, len(played))
	for i, ply := range played {
		switch verdict, judged := r.verdicts[ply]; {
		case judged:
			points[i] = look.Reading{
				Share: review.Chance(verdict.Score), Known: true, Marked: verdict.Fault >= review.Mistake,
			}
		case i == 0:
			points[i] = look.Reading{Share: 0.5, Known: true}
		case !review.Judgeable(ply):
			points[i] = look.Reading{Share: points[i-1].Share, Known: points[i-1].Known}
		}
	}
	at := r.Screen.Index()
	if r.tried != nil {
		at = r.fork
	}
	r.Screen.Frame.Chart.Set(points, at)
}

// goTo shows a ply of the match itself.
func (r *reviewing) goTo(index int) {
	r.tried, r.Screen.Line = nil, r.played()
	r.Screen.Browse(index)
}

// nextFault is the index of the first mistake or blunder after the ply that is shown, going round at the end, or else
// of an inaccuracy.
func (r *reviewing) nextFault(played []*lockstep.Ply) (index int, found bool) {
	for _, least := range []review.Fault{review.Mistake, review.Inaccuracy} {
		for step := range played {
			index = (r.Screen.Index() + 1 + step) % len(played)
			if r.verdicts[played[index]].Fault >= least {
				return index, true
			}
		}
	}
	return 0, false
}

func (r *reviewing) summary(played []*lockstep.Ply) string {
	var tally review.Tally
	var left int
	for _, ply := range played {
		if verdict, judged := r.verdicts[ply]; judged {
			tally.Add(ply.Side, verdict)
		} else if review.Judgeable(ply) {
			left++
		}
	}
	if left > 0 {
		return words.Say("The computer is going through the game. Moves left: %d.", left)
	}
	return tally.Words(engine.White) + "\n" + tally.Words(engine.Black)
}

func (r *reviewing) Notice() notice.Notice {
	if n := r.under.Notice(); n.Urgent {
		return n
	}
	m, played := r.Screen, r.played()
	r.keepAt(played, m.Shown)
	r.plot(played)
	shown, last := m.Shown, sandbox.ActionOf(m.Shown)
	n := notice.Notice{
		Title: describe.OnBoard(m.Game, m.Lane, words.Say("Review")), Detail: r.summary(played), Routine: true,
	}
	verdict, judged := r.verdicts[last]
	if last.Previous != nil {
		written := func(ply *lockstep.Ply) string { return boardwords.Written(ply).String() }
		n.Title, n.Detail = written(last)+verdict.Fault.Mark(), verdict.FaultWords(written)
	}
	if ending := shown.Step.Next.Outcome(); ending.Over() {
		n.Detail = cmp.Or(n.Detail, words.Say("%s.", describe.Outcome(ending)))
	} else if judged {
		n.Title += " · " + review.ScoreWords(verdict.Score)
	}
	ctx := r.thread.Context()
	advice := notice.Plain(words.Say("Hint"), func() {
		m.Suggest(func() (engine.Action, error) { return review.Best(ctx, m.Game, shown), ctx.Err() })
	}).OnlyIf(sandbox.Mover(shown) != engine.Nobody)
	advice.Spare = true
	if len(verdict.Better) > 0 {
		advice = notice.Primary(words.Say("Better"), func() { r.tryBetter(verdict.Better) })
	}
	fault, found := r.nextFault(played)
	n.Actions = []notice.Action{
		notice.Plain(words.Say("Next mistake"), func() { r.goTo(fault) }).OnlyIf(found),
		advice, notice.Plain(words.Say("Done"), r.end),
	}
	if r.tried != nil {
		n.Actions = []notice.Action{notice.Plain(words.Say("Back to the game"), func() { r.goTo(r.fork) }), advice}
		n.Detail = cmp.Or(n.Detail, words.Say("This line was not played."))
	}
	return n
}
