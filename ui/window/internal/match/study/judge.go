package study

import (
	"context"
	"slices"
	"sync"

	"rookery/lockstep"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/thread"
)

// A judge has a reviewer work in the background, and holds its verdicts for the widgets' thread.
type judge struct {
	screen   *match.Screen
	on       *thread.Thread
	remark   func() // is called when a mark has changed
	verdicts map[*lockstep.Ply]review.Verdict

	working  sync.Mutex // guards the reviewer
	reviewer *review.Reviewer
	// task is the plies that are being judged, and interrupt ends that. Both are nil between tasks.
	task      []*lockstep.Ply
	interrupt context.CancelFunc
}

func newJudge(m *match.Screen, on *thread.Thread, remark func()) *judge {
	j := &judge{
		screen: m, on: on, remark: remark, verdicts: map[*lockstep.Ply]review.Verdict{},
		reviewer: review.New(m.Game, m.Home.Settings.Get().Engine),
	}
	on.Background(func() func() {
		<-on.Context().Done()
		j.working.Lock()
		defer j.working.Unlock()
		j.reviewer.Close()
		return nil
	})
	return j
}

func (j *judge) unjudged(ply *lockstep.Ply) bool {
	_, judged := j.verdicts[sandbox.ActionOf(ply)]
	return !judged && review.Judgeable(sandbox.ActionOf(ply))
}

// keepAt has the match judged. A line that is being tried comes before it.
func (j *judge) keepAt(played []*lockstep.Ply, shown *lockstep.Ply) {
	task := played
	if j.unjudged(shown) && !slices.Contains(played, shown) {
		task = []*lockstep.Ply{shown}
	}
	switch {
	case !slices.ContainsFunc(task, j.unjudged):
	case j.task == nil:
		j.begin(task)
	case j.task[len(j.task)-1] != task[len(task)-1]:
		j.interrupt()
	}
}

func (j *judge) begin(task []*lockstep.Ply) {
	ctx, interrupt := context.WithCancel(j.on.Context())
	j.task, j.interrupt = task, interrupt
	j.on.Background(func() func() {
		defer interrupt()
		j.working.Lock()
		defer j.working.Unlock()
		if ctx.Err() != nil {
			return func() { j.end(nil) }
		}
		err := j.reviewer.Judge(ctx, task, func(ply *lockstep.Ply, v review.Verdict) { j.on.Post(func() { j.take(ply, v) }) })
		if ctx.Err() != nil {
			err = nil
		}
		return func() { j.end(err) }
	})
}

func (j *judge) take(ply *lockstep.Ply, v review.Verdict) {
	before := j.verdicts[ply]
	j.verdicts[ply] = v
	if v.Fault != before.Fault {
		j.remark()
	}
	j.screen.ShowPanel()
}

// end takes an outside engine's fault, after which ours begins again.
func (j *judge) end(fault error) {
	j.task, j.interrupt = nil, nil
	if fault != nil {
		clear(j.verdicts)
		j.remark()
		j.screen.Banner.Warn(fault)
	}
	j.screen.ShowPanel()
}
