package term

import (
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/games"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/prompt"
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
	*flickJSON
}

type boardJSON struct {
	Board   string       `json:"board"`
	Turn    string       `json:"turn"`
	Outcome *outcomeJSON `json:"outcome"`
	Hash    string       `json:"hash"`
}

func (s *sandbox) play(typed string) error {
	if g, ok := s.lanes[0].(*chess.Game); ok {
		s.lanes[0] = g.PlayOn()
	}
	lane, named := prompt.LaneOf(s.Entry, typed, 0)
	switch err := s.resolve(); {
	case err != nil:
		return err
	case !named:
		return errUnplaced(s.Entry, typed)
	case len(s.lanes) > 1 && s.outcome().Over():
		return fmt.Errorf("%.40q cannot be played: the game is over", typed)
	}
	action, err := s.Parse(s.lanes[lane], s.lanes[lane].Turn().First(), typed)
	if err != nil {
		return err
	}
	return s.apply(int(lane), action)
}

func (s *sandbox) describe() stateJSON {
	out := stateJSON{
		Position: s.Entry.PositionOf(s.lanes), Turn: s.turn().String(), Outcome: outcomeOf(s.outcome()), Hash: s.hash().String(),
		Legal: []engine.Action{}, Claims: []engine.Reason{}, Layout: nextgame.LayoutOf(s.lanes[0]),
	}
	for lane, game := range s.lanes {
		if out.Outcome == nil {
			out.Legal = append(append(out.Legal, game.Legal(engine.White)...), game.Legal(engine.Black)...)
			out.Claims = append(out.Claims, game.Claims()...)
		}
		if s.Lanes != nil {
			out.Boards = append(out.Boards, boardJSON{s.Lanes[lane], game.Turn().String(), outcomeOf(game.Outcome()), engine.StateHash(game).String()})
		}
	}
	slices.Sort(out.Legal)
	out.flickJSON = flickState(s.lanes[0])
	if g, ok := s.lanes[0].(interface{ CannotWin(engine.Side) bool }); ok {
		out.CannotWin = []string{}
		for side := range engine.Nobody {
			if g.CannotWin(side) {
				out.CannotWin = append(out.CannotWin, side.String())
			}
		}
	}
	return out
}

func (s stateCommand) Run(c *console) error {
	game, err := s.start(s.Position, games.Entry.Pasted, s.Seed)
	if err != nil {
		return err
	}
	for i, typed := range s.Actions {
		if err := game.play(typed); err != nil {
			return fmt.Errorf("action %d: %w", i+1, err)
		}
	}
	out, turn := game.describe(), game.turn()
	emit(c, out)
	c.sayf("%s\nPosition: %s\nHash: %s", draw.Board(game.lanes, engine.White), out.Position, out.Hash)
	switch legal := strings.Trim(fmt.Sprint(out.Legal), "[]"); {
	case turn == engine.TurnOver:
		c.sayf("%s.", describe.Outcome(game.outcome()))
	case engine.SetupTime(game.lanes[0]) > 0:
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
