// Package options holds the match that the player would start next, and the forms that change it.
// It starts nothing, and knows no screen.
package options

import (
	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
	"rookery/ui/internal/uci"
	"rookery/ui/window/internal/notice"
)

// A Choice is the game, the opponent and the options as they were last set on any screen.
type Choice struct {
	home.Choice
	// EngineSeated has the outside engine play the online matches. It is not stored, so that nobody comes back to
	// find an engine playing for them.
	EngineSeated bool

	Home    *home.Home
	Report  func(error)
	Failed  func(error) // called in the background, if the choice is not stored
	Dismiss func()      // the last error, which a good choice makes stale
	LayOut  func()      // the page, when a form has opened or closed
}

// Confirm checks the choice for a game and an opponent, and remembers it for Play now.
func (c *Choice) Confirm(game string, opponent home.Opponent) (lockstep.Conditions, bool) {
	c.setGame(game)
	c.Opponent = opponent
	conditions, err := c.Conditions()
	if err != nil {
		c.Report(err)
		return conditions, false
	}
	c.Dismiss()
	last := c.Choice
	c.Home.Settings.ChangeNow(func(settings *home.Settings) { settings.Last = last }, c.Failed)
	return conditions, true
}

func (c *Choice) setGame(game string) {
	if c.Game != game {
		c.Game, c.Options, c.Position = game, nil, ""
	}
}

// Computer is the opponent that the choice asks for.
func (c *Choice) Computer() table.Player {
	return c.outsideOr(c.Outside && uci.Speaks(c.Game), table.Computer(min(c.Level, engine.MaxLevel)))
}

// ResumedEngine takes over an outside engine's seat in a local match that is resumed.
func (c *Choice) ResumedEngine() table.Player {
	return c.outsideOr(true, table.Computer(engine.MaxLevel))
}

// OnlinePlayer is who plays this window's online matches.
func (c *Choice) OnlinePlayer() table.Player { return c.outsideOr(c.EngineSeated, table.Player{}) }

func (c *Choice) outsideOr(wanted bool, other table.Player) table.Player {
	if program := c.Home.Settings.Get().Engine; wanted && program != "" {
		return table.Outside(program)
	}
	return other
}

// OnlineWords describes what would be offered to another device.
func (c *Choice) OnlineWords() string {
	online := c.Choice
	online.Opponent = home.Nearby
	conditions, err := online.Conditions()
	if err != nil {
		return notice.Sentence(err)
	}
	return describe.Conditions(conditions)
}
