package term

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"rookery/ui/internal/home"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/library"
	"rookery/ui/internal/review"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/study"
)

type reviewCommand struct {
	Match string `arg:"" optional:"" help:"A match id from history, or its first characters. Defaults to the latest finished match."`

	Engine string `placeholder:"PATH" help:"An outside engine to judge with, or none. Defaults to the one in the settings."`
}

type judgedJSON struct {
	Lane   lockstep.Lane        `json:"lane"`
	Number lockstep.EntryNumber `json:"n"`
	Side   string               `json:"side"`
	Action engine.Action        `json:"action"`
	scoreJSON
	Verdict  string          `json:"verdict"`
	Better   engine.Action   `json:"better,omitempty"`
	Position string          `json:"position"`
	Line     []engine.Action `json:"line,omitempty"`
	Accuracy int             `json:"accuracy"`
}

type scoreJSON struct {
	Score  *engine.Score `json:"score"`
	WinIn  *int          `json:"win_in,omitempty"`
	Chance float64       `json:"chance"`
}

// scoreOf takes White's score as a verdict has it.
func scoreOf(score engine.Score) scoreJSON {
	out := scoreJSON{Score: &score, Chance: math.Round(1000*review.Chance(score)) / 1000}
	if plies, forced := score.Forced(); forced {
		out.Score, out.WinIn = nil, new(plies/2)
	}
	return out
}

func (r reviewCommand) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	view, err := r.find(library)
	if err != nil {
		return err
	}
	game, err := games.Find(view.Terms.Conditions.Game)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	program, err := r.program(c)
	if err != nil {
		return err
	}
	reviewer := review.New(game, program)
	defer reviewer.Close()
	judged := study.Of(study.Subject{View: view})
	for _, line := range judged.Lines() {
		err := reviewer.Judge(ctx, line, judged.Judged)
		if ctx.Err() != nil {
			return errors.New("interrupted")
		} else if err != nil {
			return fmt.Errorf("%w; --engine none has our own computer judge", err)
		}
	}
	tally, _, _ := judged.Tally()
	for lane := range lockstep.Lane(len(view.Lanes)) {
		c.sayf("%s%s. The bar is White's chances.", game.Title, onBoard(game, lane))
		for _, n := range judged.Course(lane) {
			if ply := n.Move.Action(); n.Move.Verdict != nil {
				c.tellVerdict(game, lane, ply, *n.Move.Verdict, tally.Accuracy(ply.Side))
			}
		}
	}
	c.sayf("%s\n%s\n%s.", tally.Words(engine.White), tally.Words(engine.Black), describe.Outcome(view.Result.Outcome))
	return nil
}

// program is the outside engine's, or empty.
func (r reviewCommand) program(c *console) (string, error) {
	if r.Engine != "" {
		if strings.EqualFold(r.Engine, "none") {
			return "", nil
		}
		return r.Engine, nil
	}
	dir, err := home.Locate(c.home)
	if err != nil {
		return "", err
	}
	settings, err := home.ReadSettings(dir)
	return settings.Engine, err
}

func (c *console) tellVerdict(game games.Entry, lane lockstep.Lane, ply *lockstep.Ply, v review.Verdict, accuracy int) {
	const barWidth = 20
	told := judgedJSON{
		Lane: lane, Number: ply.Number, Side: ply.Side.String(), Action: ply.Action,
		scoreJSON: scoreOf(v.Score), Verdict: v.Fault.String(),
		Position: game.Position(ply.Step.Next), Accuracy: accuracy,
	}
	for _, better := range v.Better {
		told.Line = append(told.Line, sandbox.ActionOf(better).Action)
		told.Better = told.Line[0]
	}
	emit(c, told)
	filled := int(math.Round(barWidth * told.Chance))
	c.sayf("%s", strings.TrimRight(fmt.Sprintf("%3d %s %-10s %s%s %5s  %s",
		ply.Number, ply.Side.Title(), ply.Step.Label+v.Fault.Mark(),
		strings.Repeat("#", filled), strings.Repeat(".", barWidth-filled), review.ScoreWords(v.Score),
		v.FaultWords(func(better *lockstep.Ply) string { return better.Step.Label })), " "))
}

// find refuses a match that is still being played: a review would be a hint.
func (r reviewCommand) find(lib *library.Library) (lockstep.View, error) {
	if r.Match == "" {
		history, err := lib.History()
		for _, s := range history {
			if s.Problem == nil && s.Result.Over() && s.Plies > 0 {
				return reviewCommand{Match: s.ID.String()}.find(lib)
			}
		}
		return lockstep.View{}, cmp.Or(err, errors.New("this home has no finished match"))
	}
	s, err := lib.Find(r.Match)
	if errors.Is(err, library.ErrNoMatch) {
		imported, err := findImported(lib, r.Match)
		if err != nil {
			return lockstep.View{}, err
		}
		return imported.View()
	} else if err != nil {
		return lockstep.View{}, err
	}
	record, _, err := lib.Record(s.ID)
	switch {
	case err != nil:
		return lockstep.View{}, err
	case !s.Result.Over():
		return lockstep.View{}, fmt.Errorf("match %s is not over, and only a finished one is reviewed", s.ID.Short())
	}
	return record.View(), nil
}
