package term

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/nextgame"
)

type selfplayCommand struct {
	gameFlags
	Games      uint          `default:"1" help:"How many games." placeholder:"N"`
	Seed       uint64        `help:"The same seed gives the same games on every machine." placeholder:"N"`
	Level      engine.Level  `default:"1" help:"0 plays at random; 1 to 8 search." placeholder:"L"`
	BlackLevel *engine.Level `help:"Black's level, if it differs." placeholder:"L"`
}

func (s selfplayCommand) Run(c *console) error {
	levels := [2]engine.Level{s.Level, s.Level}
	if s.BlackLevel != nil {
		levels[engine.Black] = *s.BlackLevel
	}
	if top := max(levels[0], levels[1]); top > engine.MaxLevel {
		return usageError{fmt.Errorf("a level is from 0 to %d, not %d", engine.MaxLevel, top)}
	}
	var wins [3]int
	for number := range s.Games {
		game, err := s.start("", games.Entry.Plain, s.Seed+uint64(number))
		if err != nil {
			return err
		}
		random, actions := rand.NewPCG(s.Seed, uint64(number)), []engine.Action{}
		for lane := 0; !game.Outcome().Over(); lane = (lane + 1) % len(game.Lanes) {
			c.progressf("game %d of %d, action %d", number+1, s.Games, len(actions)+1)
			side := game.Lanes[lane].Step.Next.Turn().First()
			if side == engine.Nobody {
				continue
			}
			action := game.Game.Choose(game.Lanes[lane].Step.Next,
				engine.Brief{Side: side, Level: levels[side], Seed: random.Uint64()})
			if err := cmp.Or(game.Apply(lockstep.Lane(lane), action), game.Resolve()); err != nil {
				return fmt.Errorf("game %d, action %d: %w", number+1, len(actions)+1, err)
			}
			actions = append(actions, action)
		}
		wins[game.Outcome().Winner]++
		c.progressf("")
		c.sayf("Game %d: %s, after %d actions", number+1, describe.Outcome(game.Outcome()), len(actions))
		emit(c, struct {
			Actions []engine.Action `json:"actions"`
			Outcome *outcomeJSON    `json:"outcome"`
			Hash    string          `json:"hash"`
			Layout  int             `json:"layout,omitempty"`
		}{actions, outcomeOf(game.Outcome()), game.Hash().String(), nextgame.LayoutOf(game.Lanes[0].Step.Next)})
	}
	c.sayf("White %d, Black %d, drawn %d", wins[engine.White], wins[engine.Black], wins[engine.Nobody])
	return nil
}
