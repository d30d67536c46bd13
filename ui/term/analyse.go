package term

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"rookery/engine/games"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/analysis"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
)

type analyseCommand struct {
	stateCommand
	Lines int           `default:"1" help:"How many lines to give, from 1 to 64. Defaults to 1." placeholder:"N"`
	For   time.Duration `default:"5s" help:"How long to think, 5s by default. Ctrl-C ends that sooner." placeholder:"TIME"`
}

type lineJSON struct {
	Depth int `json:"depth"`
	Line  int `json:"line"`
	scoreJSON
	Actions []engine.Action `json:"actions"`
}

func (a analyseCommand) Validate() error {
	const mostLines = 64
	switch {
	case a.Lines < 1 || a.Lines > mostLines:
		return fmt.Errorf("--lines is from 1 to %d, not %d", mostLines, a.Lines)
	case a.For <= 0:
		return fmt.Errorf("--for is a time such as 5s, not %v", a.For)
	}
	return nil
}

func (a analyseCommand) Run(c *console) error {
	const memory engine.Megabytes = 64
	game, err := a.play()
	if err != nil {
		return err
	}
	lane, err := a.lane(game)
	if err != nil {
		return err
	}
	ply := game.Lanes[lane]
	mover := sandbox.Mover(ply)
	// A verdict's score is White's, and counts the action before.
	forWhite := func(t engine.Thought) engine.Score { return t.Score.Before() * (2*engine.Score(mover) - 1) }
	var told []engine.Thought
	tell := func(lines []engine.Thought) {
		told = lines
		for i, t := range lines {
			emit(c, lineJSON{t.Depth, i + 1, scoreOf(forWhite(t)), t.Line})
		}
	}
	searcher := analysis.New(game.Game, memory, runtime.GOMAXPROCS(0))
	ctx, stop := interruptible()
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, a.For)
	defer cancel()
	lines := searcher.Analyse(ctx, ply.Step.Next, engine.Question{Lines: a.Lines, Report: tell})
	if !slices.EqualFunc(lines, told, func(a, b engine.Thought) bool { return a.Score == b.Score && a.Line[0] == b.Line[0] }) {
		tell(lines)
	}
	c.sayf("%s%s. %s to move, at depth %d. Scores are White's.",
		game.Game.Title, onBoard(game.Game, lane), mover.Title(), lines[0].Depth)
	for _, t := range lines {
		text := labels(ply, t.Line)
		if game.Game.Family == games.Flick {
			text = fmt.Sprintf("%s (%s)", text, t.Line[0]) // a shot's label leaves out its angle
		}
		c.sayf("%5s  %s", review.ScoreWords(forWhite(t)), text)
	}
	return nil
}

// lane is that of the last action, or the middle one.
func (a analyseCommand) lane(game *sandbox.Sandbox) (lockstep.Lane, error) {
	if err := game.Resolve(); err != nil {
		return 0, err
	}
	lane := len(game.Lanes) / 2
	if game.Game.LaneOf != nil && len(a.Actions) > 0 {
		lane, _ = game.Game.LaneOf(a.Actions[len(a.Actions)-1])
	}
	switch ply := game.Lanes[lane]; {
	case ply.Step.Next.Outcome().Over():
		return 0, fmt.Errorf("there is nothing to analyse: %s", describe.Outcome(ply.Step.Next.Outcome()))
	case sandbox.Mover(ply) == engine.Nobody:
		return 0, errors.New("a setup cannot be analysed: give both, such as setup:classic setup:fortress, or a --position")
	}
	return lockstep.Lane(lane), nil
}

func labels(from *lockstep.Ply, line []engine.Action) string {
	var all []string
	for _, ply := range sandbox.Follow(from, line) {
		all = append(all, sandbox.ActionOf(ply).Step.Label)
	}
	return strings.Join(all, " ")
}
