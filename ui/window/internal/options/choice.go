// Package options holds the match that the player would start next, and the forms that change it.
// It starts nothing, and knows no screen.
package options

import (
	"cmp"
	"maps"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
	"rookery/ui/internal/uci"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// A Choice is the game, the opponent and the options as they were last set on any screen.
type Choice struct {
	home.Choice
	// EngineSeated has the outside engine play the online matches. It is not stored, so that nobody comes back to
	// find an engine playing for them.
	EngineSeated bool
	Env
}

// Env is what a choice is given.
type Env struct {
	Home    *home.Home
	Thread  *thread.Thread
	Report  func(error)
	Failed  func(error)                             // called in the background, if the choice is not stored
	Dismiss func()                                  // the last error, which a good choice makes stale
	SetUp   func(game games.Entry, position string) // in the editor
	LayOut  func()                                  // the page, when a form has changed its size
}

// Last is the stored choice. A seek with a side or a position pairs with few, so neither outlasts a restart.
func Last(env Env) *Choice {
	c := &Choice{Choice: env.Home.Settings.Get().Last, Env: env}
	if c.Opponent.Online() {
		c.startAsUsual()
	}
	return c
}

func (c *Choice) startAsUsual() { c.Colour, c.Position = "random", "" }

// Draft is a copy, for a form that may be given up.
func (c *Choice) Draft() *Choice { return new(*c) }

// Set drops what was chosen for another game, and what was chosen for practice once the match is to be online.
func (c *Choice) Set(game string, opponent home.Opponent) {
	if c.Game != game {
		c.Game, c.Options, c.Position = game, nil, ""
		c.Time = cmp.Or(c.Home.Settings.Get().Clocks[game], usualClock(game))
	}
	if opponent.Online() && !c.Opponent.Online() {
		c.startAsUsual()
	}
	c.Opponent = opponent
}

// Confirm checks the choice for a game and an opponent, and remembers it for Play now.
func (c *Choice) Confirm(game string, opponent home.Opponent) (lockstep.Conditions, bool) {
	c.Set(game, opponent)
	conditions, err := c.Conditions()
	if err != nil {
		c.Report(err)
		return conditions, false
	}
	c.Dismiss()
	last := c.Choice
	c.Home.Settings.ChangeNow(func(settings *home.Settings) {
		settings.Last = last
		if opponent.Online() {
			// Copies of the settings share the old map.
			clocks := map[string]string{}
			maps.Copy(clocks, settings.Clocks)
			clocks[game], settings.Clocks = last.Time, clocks
		}
	}, c.Failed)
	return conditions, true
}

// Computer is the opponent that the choice asks for.
func (c *Choice) Computer() table.Player {
	return c.atLevel(c.outsideOr(c.Outside && uci.Speaks(c.Game), c.BuiltIn()))
}

// atLevel passes the chosen level on to an outside engine.
func (c *Choice) atLevel(p table.Player) table.Player {
	if p.Engine != "" {
		p.Level = c.BuiltIn().Level
	}
	return p
}

// BuiltIn is our own computer, which also plays the games that an outside engine lacks.
func (c *Choice) BuiltIn() table.Player { return table.Computer(min(c.Level, engine.MaxLevel)) }

// ResumedEngine takes over an outside engine's seat in a local match that is resumed.
func (c *Choice) ResumedEngine() table.Player {
	return c.atLevel(c.outsideOr(true, table.Computer(engine.MaxLevel)))
}

// OnlinePlayer is who plays this window's online matches.
func (c *Choice) OnlinePlayer() table.Player { return c.outsideOr(c.EngineSeated, table.Player{}) }

func (c *Choice) outsideOr(wanted bool, other table.Player) table.Player {
	if program := c.Home.Settings.Get().Engine; wanted && program != "" {
		return table.Outside(program)
	}
	return other
}

// Words describes the match, with the side if one is chosen.
func (c *Choice) Words() string {
	conditions, err := c.Conditions()
	switch {
	case err != nil:
		return notice.Sentence(err)
	case conditions.Colour == lockstep.RandomColour || c.Opponent == home.OnThisDevice:
		return describe.Conditions(conditions)
	case conditions.Colour == lockstep.HostIsWhite:
		return describe.List(describe.Conditions(conditions), words.Say("you play White"))
	}
	return describe.List(describe.Conditions(conditions), words.Say("you play Black"))
}

// OnlineWords describes what would be offered to another device.
func (c *Choice) OnlineWords() string {
	online := c.Draft()
	online.Set(c.Game, home.Nearby)
	return online.Words()
}
