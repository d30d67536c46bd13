package review

import (
	"context"
	"runtime"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/analysis"
	"rookery/ui/internal/uci"
	"rookery/ui/internal/wait"
)

// An effort is how closely a position has been looked at.
type effort uint8

const (
	unseen effort = iota
	glance
	look
	stare
)

// nodesAt are our own computer's limits, and timeAt an outside engine's, whose nodes are not like ours.
var (
	nodesAt = [...]int64{glance: 30_000, look: 120_000, stare: 420_000}
	timeAt  = [...]time.Duration{glance: 60 * time.Millisecond, look: 200 * time.Millisecond, stare: 600 * time.Millisecond}
)

const memory engine.Megabytes = 16

// A subject is a position to look at: with any action, or with only one.
type subject struct {
	at   *lockstep.Ply
	only engine.Action
}

// An examiner looks at one subject at a time.
type examiner func(context.Context, subject, effort) (engine.Thought, error)

func question(ctx context.Context, game games.Entry, s subject) engine.Question {
	ended := wait.Ended(ctx)
	q := engine.Question{Proof: 5, Stop: func(int64) bool { return ended() }}
	if game.Family == games.Ladders {
		q.Proof = 3 // five floors have too many actions to try three of each side's
	}
	if s.only != "" {
		q.Only = []engine.Action{s.only}
	}
	return q
}

// ownExaminers are one for each core, with one table.
func ownExaminers(game games.Entry) (all []examiner) {
	for _, analyst := range analysis.Team(game, memory, runtime.GOMAXPROCS(0)) {
		all = append(all, func(ctx context.Context, s subject, e effort) (engine.Thought, error) {
			q := question(ctx, game, s)
			q.Nodes = nodesAt[e]
			return analyst.Analyse(s.at.Step.Next, q)[0], ctx.Err()
		})
	}
	return all
}

// startOutside gives no engine, and no error, if the program lacks the game.
func startOutside(ctx context.Context, program string, game games.Entry, start engine.Game, threads int) (*uci.Engine, error) {
	if program == "" || !uci.Speaks(game.Name) {
		return nil, nil
	}
	outside, err := uci.Start(ctx, program, uci.UsualPatience)
	if err != nil {
		return nil, err
	}
	if err = outside.NewGame(ctx, game.Name, start, outside.WithRoom(threads, 4*memory)); err == nil {
		return outside, nil
	}
	outside.Close()
	if uci.Lacks(err) {
		return nil, nil
	}
	return nil, err
}

// outsideExaminer still finds short wins itself, as an engine that prunes may miss one.
func outsideExaminer(game games.Entry, outside *uci.Engine) examiner {
	prover := game.Analyst(1)
	return func(ctx context.Context, s subject, e effort) (engine.Thought, error) {
		q := question(ctx, game, s)
		q.Depth = 1
		if own := prover.Analyse(s.at.Step.Next, q)[0]; own.Score >= engine.Won-engine.Score(q.Proof) || ctx.Err() != nil {
			return own, ctx.Err()
		}
		// Cut short, the engine would owe an answer, and could not be asked again.
		thought, err := outside.Think(context.WithoutCancel(ctx), s.at, uci.Limit{Time: timeAt[e]})
		if err == nil && thought.Depth == 0 {
			err = &uci.FaultError{Engine: outside.Name, What: "gives no score, so it cannot review"}
		}
		return thought, err
	}
}
