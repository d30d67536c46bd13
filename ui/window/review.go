package window

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/internal/review"
	"rookery/ui/window/internal/look"
)

// A postMortem is the review of a match that is over.
type postMortem struct {
	match    *matchScreen
	ctx      context.Context
	stop     context.CancelFunc
	verdicts map[*lockstep.Ply]review.Verdict
	judging  bool

	// tried ends a line that was not played, or is nil. The line leaves the match after the ply with the index fork.
	tried   *lockstep.Ply
	triedIn lockstep.Lane
	fork    int
}

func (m *matchScreen) beginReview() {
	r := &postMortem{match: m, verdicts: map[*lockstep.Ply]review.Verdict{}}
	r.ctx, r.stop = context.WithCancel(m.ctx)
	m.study, m.moves.mark, m.panel.more = r, r.mark, true
	m.showChart(true)
	m.browse(0)
}

func (r *postMortem) end() {
	m := r.match
	r.stop()
	m.field.Cancel()
	m.study, m.moves.mark, m.cursor = nil, nil, following
	m.showChart(false)
	m.show()
	m.moves.list.Refresh()
}

func (r *postMortem) title() string { return "Review · " + r.match.conditionsWords() }

func (r *postMortem) played() []*lockstep.Ply { return r.match.head().Ply.Line() }

// tip forgets the line that was tried once the person has stepped back out of it.
func (r *postMortem) tip() *lockstep.Ply {
	m := r.match
	if r.triedIn != m.lane || m.cursor != following && m.cursor <= r.fork {
		r.tried = nil
	}
	return cmp.Or(r.tried, m.head().Ply)
}

func (r *postMortem) mover(lane lockstep.Lane) engine.Side {
	if m := r.match; lane == m.lane {
		return review.Mover(m.line[m.index()])
	}
	return engine.Nobody
}

func (r *postMortem) act(_ lockstep.Lane, action engine.Action) error {
	m := r.match
	if next := m.index() + 1; next < len(m.line) && m.line[next].Action == action {
		m.browse(next)
		return nil
	}
	ply, err := review.Branch(m.shown, action)
	if err == nil {
		r.try(ply, m.index())
	}
	return err
}

func (r *postMortem) try(ply *lockstep.Ply, fork int) {
	m := r.match
	if r.tried == nil {
		r.fork = fork
	}
	r.tried, r.triedIn, m.cursor = ply, m.lane, following
	m.field.acted(review.ActionOf(ply))
	m.show()
}

// tryBetter puts the computer's action in the place of the one that is shown.
func (r *postMortem) tryBetter(better *lockstep.Ply) {
	m := r.match
	m.browse(slices.Index(m.line, review.ActionOf(better).Previous))
	r.try(better, m.index())
}

func (r *postMortem) unjudged(ply *lockstep.Ply) bool {
	_, judged := r.verdicts[ply]
	return !judged && review.Judgeable(ply)
}

// judgeNext works through the match, one action at a time. The one on the board goes first.
func (r *postMortem) judgeNext() {
	m := r.match
	due := append([]*lockstep.Ply{review.ActionOf(m.shown)}, r.played()...)
	i := slices.IndexFunc(due, r.unjudged)
	if r.judging || i < 0 {
		return
	}
	r.judging = true
	game := m.entry()
	m.shell.workers.Go(func() {
		verdict, _ := review.Judge(r.ctx, game, due[i]) // it fails only when the review has ended
		m.shell.postWhile(r.ctx, func() {
			r.verdicts[due[i]], r.judging = verdict, false
			if verdict.Fault != review.Sound {
				m.moves.list.Refresh()
			}
			m.showPanel()
		})
	})
}

func (r *postMortem) mark(ply *lockstep.Ply) string { return r.verdicts[ply].Fault.Mark() }

// plot draws the chances after each ply that has been judged. One that is no action has those of the ply before.
func (r *postMortem) plot(played []*lockstep.Ply) {
	points := make([]look.Reading, len(played))
	for i, ply := range played {
		switch verdict, judged := r.verdicts[ply]; {
		case judged:
			points[i] = look.Reading{Share: review.Chance(verdict.Score), Known: true, Marked: verdict.Fault >= review.Mistake}
		case i == 0:
			points[i] = look.Reading{Share: 0.5, Known: true}
		case !review.Judgeable(ply):
			points[i] = look.Reading{Share: points[i-1].Share, Known: points[i-1].Known}
		}
	}
	at := r.match.index()
	if r.tried != nil {
		at = r.fork
	}
	r.match.chart.Set(points, at)
}

// goTo shows a ply of the match itself.
func (r *postMortem) goTo(index int) {
	r.tried, r.match.line = nil, r.played()
	r.match.browse(index)
}

// nextFault is the index of the first mistake or blunder after the ply that is shown, going round at the end, or else of an inaccuracy.
func (r *postMortem) nextFault(played []*lockstep.Ply) (index int, found bool) {
	for _, least := range []review.Fault{review.Mistake, review.Inaccuracy} {
		for step := range played {
			if index = (r.match.index() + 1 + step) % len(played); r.verdicts[played[index]].Fault >= least {
				return index, true
			}
		}
	}
	return 0, false
}

func (r *postMortem) summary(played []*lockstep.Ply) string {
	var tally review.Tally
	var left int
	for _, ply := range played {
		if verdict, judged := r.verdicts[ply]; judged {
			tally[ply.Side][verdict.Fault]++
		} else if review.Judgeable(ply) {
			left++
		}
	}
	if left > 0 {
		return fmt.Sprintf("The computer is going through the game. Moves left: %d.", left)
	}
	return tally.Words(engine.White) + "\n" + tally.Words(engine.Black)
}

func (r *postMortem) notice() notice {
	m, played := r.match, r.played()
	r.judgeNext()
	r.plot(played)
	shown, last := m.shown, review.ActionOf(m.shown)
	n := notice{title: "Review" + app.OnBoard(m.entry(), m.lane), detail: r.summary(played), routine: true}
	verdict, judged := r.verdicts[last]
	if last.Previous != nil {
		n.title, n.detail = last.Step.Label+verdict.Fault.Mark(), verdict.FaultWords()
	}
	if ending := shown.Step.Next.Outcome(); ending.Over() {
		n.detail = cmp.Or(n.detail, app.OutcomeWords(ending)+".")
	} else if judged {
		n.title += " · " + verdict.ScoreWords()
	}
	game := m.entry()
	advice := plain("Hint", func() {
		m.suggestWhenKnown(func() (engine.Action, error) { return review.Best(r.ctx, game, shown), r.ctx.Err() })
	}).onlyIf(review.Mover(shown) != engine.Nobody)
	if verdict.Better != nil {
		advice = primary("Better", func() { r.tryBetter(verdict.Better) })
	}
	fault, found := r.nextFault(played)
	n.actions = []action{plain("Next slip", func() { r.goTo(fault) }).onlyIf(found), advice, plain("Done", r.end)}
	if r.tried != nil {
		n.actions = []action{plain("Back to the game", func() { r.goTo(r.fork) }), advice}
		n.detail = cmp.Or(n.detail, "This line was not played.")
	}
	return n
}
