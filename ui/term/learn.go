package term

import (
	"errors"
	"fmt"
	"slices"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/boardwords"
	"rookery/ui/internal/learn"
	"rookery/ui/term/internal/draw"
)

type learnCommand struct {
	Game   string `arg:"" help:"A name from the games command."`
	Lesson *int   `arg:"" optional:"" help:"Play only the lesson with this number."`
}

type lessonJSON struct {
	Event    string `json:"event"`
	Lesson   int    `json:"lesson"`
	Text     string `json:"text"`
	Position string `json:"position"`
}

func (l learnCommand) Run(c *console) error {
	game, err := games.Find(l.Game)
	if err != nil {
		return err
	}
	lessons := learn.Lessons(game.Name)
	if l.Lesson != nil && (*l.Lesson < 1 || *l.Lesson > len(lessons)) {
		return usageError{fmt.Errorf("%s has lessons 1 to %d, and no lesson %d", game.Title, len(lessons), *l.Lesson)}
	}
	c.sayf("%s. %s\nType an action such as %s, or hint, skip or quit. For all of the rules: rookery-cli rules %s",
		game.Title, game.Summary, game.Example, game.Name)
	for i, lesson := range lessons {
		if l.Lesson != nil && *l.Lesson != i+1 {
			continue
		}
		attempt, err := lesson.Begin(game)
		if err != nil {
			return err
		}
		c.sayf("\nLesson %d of %d: %s", i+1, len(lessons), lesson.Title)
		if err := (&tutor{c, attempt, game, i + 1}).run(); errors.Is(err, errQuit) {
			return nil
		} else if err != nil {
			return err
		}
	}
	c.sayf("\nTry it: rookery-cli play %s --black bot:1", game.Name)
	return nil
}

// A tutor takes a person through one lesson.
type tutor struct {
	*console
	*learn.Attempt
	game   games.Entry
	number int
}

func (t *tutor) tell(event, text string) {
	states := t.States()
	if event == "task" || event == "solved" {
		t.sayf("%s", draw.Board(states, t.Side))
	}
	t.sayf("%s", text)
	emit(t.console, lessonJSON{event, t.number, text, t.game.PositionOf(states)})
}

func (t *tutor) run() error {
	t.tell("task", t.TypedTask())
	for line := range t.lines() {
		switch word, _ := splitWord(line); word {
		case "quit":
			return errQuit
		case "skip":
			return nil
		case "hint", "help", "?":
			_, action := t.Hint()
			t.tell("hint", "Try "+string(action)+".")
		default:
			if err := t.take(line); err != nil {
				t.complain(err)
			} else if t.Stage == learn.Solved {
				return nil
			}
		}
	}
	return fmt.Errorf("the input ended before lesson %d did", t.number)
}

func (t *tutor) take(line string) error {
	lane, action, err := t.Read(line)
	if err != nil {
		return err
	}
	if err := t.Play(lane, action); err != nil {
		return err
	}
	played := slices.Clone(t.Lanes)
	t.recount(played[lane])
	if err := t.Reply(); err != nil {
		return err
	}
	if t.Lanes[lane] != played[lane] {
		t.recount(t.Lanes[lane])
	}
	switch t.Stage {
	case learn.Missed:
		t.Retry()
		t.tell("missed", "That is not it. "+t.TypedTask())
	case learn.Solved:
		t.tell("solved", "Well done. "+t.Point)
	default:
		t.tell("task", t.TypedTask())
	}
	return nil
}

func (t *tutor) recount(ply *lockstep.Ply) {
	t.sayf("%s: %s", ply.Side.Title(), ply.Step.Label)
	if boardwords.Story(ply.Step.Events) != "" {
		t.sayf("%s", boardwords.Story(ply.Step.Events))
	}
}
