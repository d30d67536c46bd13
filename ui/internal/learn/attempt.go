// Package learn holds each game's lessons and diagrams, and plays a lesson by the game's own rules. It knows no screen.
package learn

import (
	"cmp"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/study"
	"rookery/ui/internal/words"
)

// A Diagram is a position that shows one rule.
type Diagram struct {
	Section  string // the heading of the rules that it goes under; empty for their first words
	Point    string // the rule, in a sentence or two
	Position string
	Reach    string // a square whose piece's moves are marked, if any
}

// A Lesson is a diagram that can be played.
type Lesson struct {
	Title string
	Diagram
	Army    string // as the learner finds it, in a lesson that begins with a setup
	options engine.Options
	opening string // the other side's action before the first task, if any
	tasks   []task
	skipped int // the tasks that are done before the illustration
}

// A task is one action that the learner is asked for. One that wins is always right.
type task struct {
	words string
	// byHand and byKeys say how it is done in the window and in the terminal, where that is not plain.
	byHand, byKeys string
	answers        []string // as a player would type them; the first is the hint
	// goal, if set, tells which other actions are right. A shot has too many to list.
	goal  func(engine.Step) bool
	reply string // the other side's, if any
}

// A Stage is how far an attempt has come with its task.
type Stage uint8

// The stages.
const (
	Asked    Stage = iota
	Missed         // the action is on the board, until Retry
	Answered       // the other side's Reply is due
	Solved
)

// An Attempt is a lesson being played.
type Attempt struct {
	Lesson
	sandbox.Sandbox
	// Study has the right actions as its main line, and the wrong ones as variations.
	Study *study.Study
	Side  engine.Side
	Stage Stage

	done int         // tasks
	last *study.Node // the learner's
}

// SetUp gives the diagram's position.
func (d Diagram) SetUp(game games.Entry) (*sandbox.Sandbox, error) {
	return sandbox.Start(game, engine.Setup{Position: d.Position})
}

// Begin starts a lesson of a game.
func (l Lesson) Begin(game games.Entry) (*Attempt, error) {
	board, err := sandbox.Start(game, engine.Setup{Position: l.Position, Options: l.options})
	if err != nil {
		return nil, err
	}
	a := &Attempt{Lesson: l, Sandbox: *board, Study: study.New(game, board.Lanes)}
	err = a.script(l.opening)
	a.Side = a.Lanes[0].Step.Next.Turn().Side()
	return a, err
}

func (a *Attempt) script(typed string) error {
	if typed == "" {
		return nil
	}
	lane, action, err := a.Read(typed)
	if err == nil {
		_, err = a.reach(lane, action)
	}
	return err
}

func (a *Attempt) reach(lane lockstep.Lane, action engine.Action) (*study.Node, error) {
	n, err := a.Study.Reach(a.Study.NodeOf(a.Lanes[lane]), action)
	if err == nil {
		a.Lanes[lane] = n.Move.Ply
	}
	return n, err
}

// Task is what the learner is asked to do on a board, or has last done.
func (a *Attempt) Task() string {
	return strings.TrimSpace(words.Lookup(a.task().words) + " " + words.Lookup(a.task().byHand))
}

// TypedTask is the same for a learner who types.
func (a *Attempt) TypedTask() string {
	return strings.TrimSpace(a.task().words + " " + a.task().byKeys)
}

func (a *Attempt) task() task { return a.tasks[min(a.done, len(a.tasks)-1)] }

// MayAct reports whether the learner is to act in a lane.
func (a *Attempt) MayAct(lane lockstep.Lane) bool {
	return a.Stage == Asked && a.Lanes[lane].Step.Next.Turn().Side() == a.Side
}

// Hint is a right action.
func (a *Attempt) Hint() (lane lockstep.Lane, action engine.Action) {
	for _, answer := range a.task().answers {
		var err error
		if lane, action, err = a.Read(answer); err == nil {
			break
		}
	}
	return lane, action
}

// Play makes the learner's action, right or wrong. An illegal one changes nothing.
func (a *Attempt) Play(lane lockstep.Lane, action engine.Action) error {
	if !a.MayAct(lane) {
		return message.Errorf("it is not your turn there")
	}
	// The answers are read before the board changes.
	t := a.task()
	listed := slices.ContainsFunc(t.answers, func(answer string) bool {
		inLane, wanted, err := a.Read(answer)
		return err == nil && inLane == lane && wanted == action
	})
	n, err := a.reach(lane, action)
	if err != nil {
		return err
	}
	step := n.Move.Ply.Step
	ending := step.Next.Outcome()
	right := listed || ending.Over() && ending.Winner == a.Side || t.goal != nil && t.goal(step)
	a.last = n
	if right {
		n.SetRank(0)
	}
	switch {
	case !right:
		a.Stage = Missed
	case t.reply != "" && !ending.Over():
		a.Stage = Answered
	default:
		a.advance()
	}
	return nil
}

func (a *Attempt) advance() {
	a.done++
	if a.done == len(a.tasks) || a.Outcome().Over() {
		a.Stage = Solved
	} else {
		a.Stage = Asked
	}
}

// Reply plays the other side's action, if it is due.
func (a *Attempt) Reply() error {
	if a.Stage != Answered {
		return nil
	}
	defer a.advance()
	return a.script(a.task().reply)
}

// Retry takes a wrong action back.
func (a *Attempt) Retry() {
	if a.Stage == Missed {
		a.Lanes[a.last.Move.Lane], a.Stage = a.last.Parent().Move.Ply, Asked
	}
}

// Illustration is the attempt that shows a lesson's point: solved if that is how a game ends, and otherwise to be
// drawn with its next hint.
func (l Lesson) Illustration(game games.Entry) (*Attempt, error) {
	a, err := l.Begin(game)
	for err == nil && a.done < l.skipped {
		err = cmp.Or(a.Play(a.Hint()), a.Reply())
	}
	// On one floor of five, or after a shot, the end would not show how it came about.
	if game.Family != games.Chess && game.Family != games.Tavreli {
		return a, err
	}
	for err == nil && a.Stage == Asked {
		err = cmp.Or(a.Play(a.Hint()), a.Reply())
	}
	if err != nil || a.Outcome().Over() {
		return a, err
	}
	return l.Begin(game)
}
