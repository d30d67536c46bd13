package term

import (
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/openings"
	"rookery/ui/internal/prompt"
	"rookery/ui/internal/sandbox"
	"rookery/ui/term/internal/draw"
)

type stateCommand struct {
	gameFlags
	Actions  []string `arg:"" optional:"" name:"action" sep:"none" help:"Actions to play, such as e2e4 or Nf3."`
	Position string   `help:"Start from this position." placeholder:"FEN"`
	Seed     uint64   `help:"Decides whatever is random." placeholder:"N"`
}

type stateJSON struct {
	Position  string          `json:"position"`
	Turn      string          `json:"turn"`
	Legal     []engine.Action `json:"legal"`
	Outcome   *outcomeJSON    `json:"outcome"`
	Hash      string          `json:"hash"`
	CannotWin []string        `json:"cannot_win,omitzero"`
	Claims    []engine.Reason `json:"claims"`
	Layout    int             `json:"layout,omitempty"`
	Boards    []boardJSON     `json:"boards,omitempty"`
	openingJSON
	*flickJSON
}

type openingJSON struct {
	Opening string `json:"opening,omitempty"`
	ECO     string `json:"eco,omitempty"`
}

func openingAsJSON(o openings.Opening) openingJSON { return openingJSON{o.Name, o.ECO} }

type boardJSON struct {
	Board   string       `json:"board"`
	Turn    string       `json:"turn"`
	Outcome *outcomeJSON `json:"outcome"`
	Hash    string       `json:"hash"`
}

func playTyped(s *sandbox.Sandbox, typed string) error {
	if g, ok := s.Lanes[0].Step.Next.(engine.Unwinnable); ok {
		s.Lanes[0].Step.Next = g.PlayingOn()
	}
	if err := s.Resolve(); err != nil {
		return err
	}
	if len(s.Lanes) > 1 && s.Outcome().Over() && prompt.Read(s.Game, typed, 0).Unplaced() == nil {
		return fmt.Errorf("%.40q cannot be played: the game is over", typed)
	}
	lane, action, err := s.Read(typed)
	if err != nil {
		return err
	}
	return s.Apply(lane, action)
}

func stateOf(s *sandbox.Sandbox) stateJSON {
	states := s.States()
	out := stateJSON{
		Position: s.Game.PositionOf(states), Turn: s.Turn().String(),
		Outcome: outcomeOf(s.Outcome()), Hash: s.Hash().String(),
		Legal: []engine.Action{}, Claims: []engine.Reason{}, Layout: nextgame.LayoutOf(states[0]),
	}
	for lane, game := range states {
		if out.Outcome == nil {
			out.Legal = append(append(out.Legal, game.Legal(engine.White)...), game.Legal(engine.Black)...)
			out.Claims = append(out.Claims, game.Claims()...)
		}
		if s.Game.Lanes != nil {
			out.Boards = append(out.Boards, boardJSON{
				s.Game.Lanes[lane], game.Turn().String(), outcomeOf(game.Outcome()), engine.StateHash(game).String(),
			})
		}
	}
	slices.Sort(out.Legal)
	out.flickJSON = flickState(states[0])
	if g, ok := states[0].(engine.Unwinnable); ok {
		out.CannotWin = []string{}
		for side := range engine.Nobody {
			if g.CannotWin(side) {
				out.CannotWin = append(out.CannotWin, side.String())
			}
		}
	}
	return out
}

func (s stateCommand) play() (*sandbox.Sandbox, error) {
	game, err := s.start(s.Position, games.Entry.Pasted, s.Seed)
	if err != nil {
		return nil, err
	}
	for i, typed := range s.Actions {
		if err := playTyped(game, typed); err != nil {
			return nil, fmt.Errorf("action %d: %w", i+1, err)
		}
	}
	return game, nil
}

func (s stateCommand) Run(c *console) error {
	game, err := s.play()
	if err != nil {
		return err
	}
	out, turn := stateOf(game), game.Turn()
	opening := openings.Name(game.Game, game.Lanes[0].States())
	out.openingJSON = openingAsJSON(opening)
	emit(c, out)
	c.sayf("%s\nPosition: %s\nHash: %s", draw.Board(game.States(), engine.White), out.Position, out.Hash)
	if opening.Name != "" {
		c.sayf("Opening: %s", opening)
	}
	switch legal := strings.Trim(fmt.Sprint(out.Legal), "[]"); {
	case turn == engine.TurnOver:
		c.sayf("%s.", describe.Outcome(game.Outcome()))
	case engine.SetupTime(game.States()[0]) > 0:
		c.sayf("%s's setup comes next.", turn.First().Title())
	case turn == engine.TurnChance:
		c.sayf("A mystery laser's type is drawn next, before any further action.")
	case turn == engine.TurnBoth:
		c.sayf("Both sides to move: %s", legal)
	default:
		c.sayf("%s to move: %s", turn.Side().Title(), legal)
	}
	for _, claim := range out.Claims {
		c.sayf("A draw by %s may be claimed.", describe.Grounds(claim, ""))
	}
	return nil
}
