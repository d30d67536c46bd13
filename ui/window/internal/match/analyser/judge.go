package analyser

import (
	"context"
	"slices"

	"rookery/lockstep"
	"rookery/ui/internal/review"
)

// A judge has a reviewer go through the game in the background, and writes its verdicts into the study.
type judge struct {
	board *Board
	stop  context.CancelFunc // nil unless it is working
	// program is the outside engine's, until that has failed.
	program string
}

func newJudge(b *Board) *judge { return &judge{board: b, program: b.Screen.Home.Settings.Get().Engine} }

func (j *judge) working() bool { return j.stop != nil }

// begin does nothing if every move has its verdict.
func (j *judge) begin() {
	b := j.board
	if !b.report.due() || j.working() {
		return
	}
	ctx, stop := context.WithCancel(b.thread.Context())
	j.stop = stop
	lines, reviewer := b.file.Lines(), review.New(b.file.Game, j.program)
	// The lane in sight comes first.
	lines = slices.Concat(lines[b.Screen.Lane:], lines[:b.Screen.Lane])
	b.thread.Go(func() {
		defer reviewer.Close()
		var err error
		for i := 0; i < len(lines) && err == nil; i++ {
			err = reviewer.Judge(ctx, lines[i], func(action *lockstep.Ply, v review.Verdict) {
				b.thread.Post(func() {
					b.file.Judged(action, v)
					b.Screen.ShowPanel()
				})
			})
		}
		b.thread.Post(func() { j.end(ctx, err) })
	})
	b.Screen.ShowPanel()
}

// end takes an outside engine's fault, after which ours begins again.
func (j *judge) end(ctx context.Context, fault error) {
	b, cancelled := j.board, ctx.Err() != nil
	j.stop()
	j.stop = nil
	switch {
	case cancelled:
	case fault == nil:
		b.file.AddBetterLines()
	default:
		b.Screen.Banner.Warn(fault)
		if j.program != "" {
			j.program = ""
			b.file.ForgetVerdicts()
			j.begin()
		}
	}
	for lane, p := range b.places {
		b.places[lane] = b.placeAt(p.node)
	}
	b.Screen.Show()
	b.save()
}
