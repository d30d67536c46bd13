package analyser

import (
	"context"
	"errors"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/notice"
)

// A question is what the engine is asked. The zero value is none.
type question struct {
	at     *lockstep.Ply
	lines  int
	threat bool
}

// An adviser keeps the engine at the position in sight, for as long as somebody looks.
type adviser struct {
	board  *Board
	threat *lockstep.Ply // the position whose threat is wanted, or nil

	asked   question
	advice  review.Advice
	version int                // of the advice
	stop    context.CancelFunc // nil unless the engine is working
	rested  bool               // it has gone as deep as it will
	refusal string             // why there is no advice

	working sync.Mutex // guards the engine
	engine  *review.Adviser
}

func newAdviser(b *Board) *adviser {
	a := &adviser{board: b, engine: review.NewAdviser(b.file.Game, b.Screen.Home.Settings.Get().Engine)}
	b.thread.Go(func() {
		<-b.thread.Context().Done()
		a.working.Lock()
		defer a.working.Unlock()
		a.engine.Close()
	})
	return a
}

func (a *adviser) settings() home.Advice {
	s := a.board.Screen.Home.Settings.Get().Advice
	s.Lines = min(max(s.Lines, 1), review.MostLines)
	return s
}

func (a *adviser) change(change func(*home.Advice)) {
	m, changed := a.board.Screen, a.settings()
	change(&changed)
	m.Home.Settings.ChangeNow(func(s *home.Settings) { s.Advice = changed },
		func(err error) { m.Thread.Post(func() { m.Banner.Warn(err) }) })
	m.ShowPanel()
	a.board.desk.Rearrange()
}

func (a *adviser) toggle() { a.change(func(s *home.Advice) { s.On = !s.On }) }

// toggleThreat holds for one position.
func (a *adviser) toggleThreat() {
	if a.threat == nil {
		a.threat = a.board.node().Move.Ply
	} else {
		a.threat = nil
	}
	a.board.Screen.ShowPanel()
}

func (a *adviser) withheld() bool { return a.board.held || a.board.ongoing.Near(a.board.node()) }

func (a *adviser) wanted() question {
	at, settings := a.board.node().Move.Ply, a.settings()
	if a.threat != at {
		a.threat = nil
	}
	if !settings.On || sandbox.Mover(at) == engine.Nobody || a.withheld() {
		return question{}
	}
	return question{at, settings.Lines, a.threat != nil}
}

func (a *adviser) keepUp() {
	b := a.board
	if q := a.wanted(); q != a.asked {
		a.halt()
		a.asked, a.rested, a.refusal = q, false, ""
		a.take(review.Advice{})
	}
	switch {
	// The review has first call on the cores.
	case b.unseen || b.Screen.Frame.BoardCovered() || b.judge.working():
		a.halt()
	case a.asked.at != nil && a.stop == nil && !a.rested:
		a.begin()
	}
}

func (a *adviser) take(advice review.Advice) {
	a.advice = advice
	a.version++
}

func (a *adviser) halt() {
	if a.stop != nil {
		a.stop()
	}
	a.stop = nil
}

func (a *adviser) begin() {
	b, q := a.board, a.asked
	if q.threat {
		var err error
		if q.at, err = review.Passed(b.file.Game, q.at); err == nil && sandbox.Mover(q.at) == engine.Nobody {
			err = errors.New(words.Say("nothing is threatened"))
		}
		if err != nil {
			a.rested, a.refusal = true, notice.Sentence(err)
			return
		}
	}
	ctx, stop := context.WithCancel(b.thread.Context())
	a.stop = stop
	b.thread.Go(func() {
		err := a.work(ctx, q)
		b.thread.Post(func() {
			if ctx.Err() == nil {
				// After an outside engine's fault, ours begins.
				a.halt()
				a.rested = err == nil
				b.Screen.ShowPanel()
			}
			b.Screen.Banner.Warn(err)
		})
	})
}

// work runs in the background. Of the reports that come while the window is busy, only the last is shown.
func (a *adviser) work(ctx context.Context, q question) error {
	const steppedOver = 60 * time.Millisecond
	select {
	case <-ctx.Done():
		return nil
	case <-time.After(steppedOver):
	}
	a.working.Lock()
	defer a.working.Unlock()
	if ctx.Err() != nil {
		return nil
	}
	var latest atomic.Pointer[review.Advice]
	return a.engine.Advise(ctx, q.at, q.lines, func(advice review.Advice) {
		if latest.Swap(&advice) != nil {
			return
		}
		a.board.thread.Post(func() {
			// After a pause it begins again from the first depth.
			if advice := latest.Swap(nil); ctx.Err() == nil &&
				(advice.Depth >= a.advice.Depth || advice.Engine != a.advice.Engine) {
				a.take(*advice)
				a.board.Screen.ShowPanel()
			}
		})
	})
}

// score is the best line's, unless that is a threat.
func (a *adviser) score() (white engine.Score, known bool) {
	if len(a.advice.Lines) == 0 || a.asked.threat || a.asked.at != a.board.node().Move.Ply {
		return 0, false
	}
	return a.advice.Lines[0].Score, true
}

// play makes the first action of one of the lines.
func (a *adviser) play(rank int) {
	if rank < len(a.advice.Lines) && !a.asked.threat {
		a.board.Play(sandbox.ActionOf(a.advice.Lines[rank].Plies[0]).Action)
	}
}

// rivals reports that a line is nearly as good as the best.
func (a *adviser) rivals(rank int) bool {
	const near = 0.04
	return math.Abs(review.Chance(a.advice.Lines[0].Score)-review.Chance(a.advice.Lines[rank].Score)) < near
}
