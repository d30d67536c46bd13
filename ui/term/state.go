package term

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/flick"
	"rookery/engine/games"
	"rookery/ui/internal/app"
)

// gameFlags name a game and its options.
type gameFlags struct {
	Game   string            `arg:"" help:"A name from the games command."`
	Option map[string]string `help:"Set one of the game's options. May be repeated." placeholder:"K=V" mapsep:"none"`
}

// start gives the first lane of a game.
func (f gameFlags) start(position string, seed uint64) (games.Entry, engine.Game, error) {
	entry, err := games.Find(f.Game)
	if err != nil {
		return entry, nil, err
	}
	lanes, err := entry.Rules().Start(engine.Setup{
		Options: f.Option, Position: position, Seed: sha256.Sum256(binary.BigEndian.AppendUint64(nil, seed)),
	})
	if err != nil {
		return entry, nil, err
	}
	return entry, lanes[0], nil
}

type stateCommand struct {
	gameFlags
	Actions  []string `arg:"" optional:"" name:"action" sep:"none" help:"Actions to play, such as e2e4 or Nf3."`
	Position string   `help:"Start from this position." placeholder:"FEN"`
	Seed     uint64   `help:"Decides whatever is random at the start." placeholder:"N"`
}

type stateJSON struct {
	Position  string          `json:"position"`
	Turn      string          `json:"turn"`
	Legal     []engine.Action `json:"legal"`
	Outcome   *outcomeJSON    `json:"outcome"`
	Hash      string          `json:"hash"`
	CannotWin []string        `json:"cannot_win,omitzero"`
	Claims    []engine.Reason `json:"claims"`
	*flickJSON
}

func (s stateCommand) Run(c *console) error {
	entry, game, err := s.start(s.Position, s.Seed)
	if err != nil {
		return err
	}
	for i, typed := range s.Actions {
		if g, ok := game.(*chess.Game); ok {
			game = g.PlayOn()
		}
		var step engine.Step
		action, err := entry.Parse(game, game.Turn().First(), typed)
		if err == nil {
			step, err = game.Apply(game.Turn().First(), action)
		}
		if err != nil {
			return fmt.Errorf("action %d: %w", i+1, err)
		}
		game = step.Next
	}
	out := stateJSON{
		Position: entry.Position(game), Turn: game.Turn().String(), Outcome: outcomeOf(game.Outcome()),
		Legal: list(slices.Concat(game.Legal(engine.White), game.Legal(engine.Black))),
		Hash:  engine.StateHash(game).String(), Claims: list(game.Claims()),
	}
	slices.Sort(out.Legal)
	if g, ok := game.(*chess.Game); ok {
		out.CannotWin = []string{}
		for side := range engine.Nobody {
			if g.CannotWin(side) {
				out.CannotWin = append(out.CannotWin, side.String())
			}
		}
	}
	if g, ok := game.(*flick.Game); ok {
		out.flickJSON = flickState(g)
	}
	emit(c, out)
	c.sayf("%s\nPosition: %s\nHash: %s", drawBoard(game, engine.White), out.Position, out.Hash)
	if game.Outcome().Over() {
		c.sayf("%s.", app.OutcomeWords(game.Outcome()))
		return nil
	}
	if engine.SetupTime(game) > 0 {
		c.sayf("%s's setup comes next.", game.Turn().First().Title())
		return nil
	}
	c.sayf("%s to move: %s", game.Turn().Side().Title(), strings.Trim(fmt.Sprint(out.Legal), "[]"))
	for _, claim := range out.Claims {
		c.sayf("A draw by %s may be claimed.", app.ReasonWords(claim))
	}
	return nil
}
