// Package after offers what may follow a match: the same again, a rematch that both agree on, or a tournament's
// next round. It knows nothing of how the match was played.
package after

import (
	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/table"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/attendance"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/live"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/search"
)

// A Table is the match that has ended.
type Table interface {
	Local() bool
	Players() [2]table.Player
	Rematch() *nextgame.Rematch
}

// A Starter begins matches.
type Starter interface {
	Start(game string, opponent home.Opponent)
	StartLocal(lockstep.Conditions, [2]table.Player)
}

// Ways are the means to get another match.
type Ways struct {
	Choice     *options.Choice
	Starter    Starter
	Search     *search.Search
	Tournament *attendance.Attendance
	SetUp      func(games.Entry) // opens a game's page
}

// After gives what follows a screen's match.
func (w Ways) After(s *match.Screen, table Table) live.Next {
	if table.Local() {
		return local{w, s, table.Players()}
	}
	return &online{Ways: w, screen: s, table: table}
}

// local follows a match on one device.
type local struct {
	Ways
	screen  *match.Screen
	players [2]table.Player
}

func (local) Ended() {}
func (local) Close() {}

func (l local) Offer(n *notice.Notice, review notice.Action) {
	s := l.screen
	if s.Game.Layouts > 0 {
		n.Actions = []notice.Action{notice.Primary(words.Say("Next game"), l.chooseLayout), review}
		return
	}
	again := func() { l.Starter.StartLocal(s.View.Swapped(s.Home.Key()), l.players) }
	n.Actions = []notice.Action{
		notice.Primary(words.Say("Rematch"), again), review,
		notice.Plain(words.Say("New game"), func() { s.Leave(nav.Play) }),
	}
}

func (l local) chooseLayout() {
	s := l.screen
	again := func(label string, way nextgame.Way) notice.Action {
		return notice.Plain(label, func() { l.Starter.StartLocal(way.After(s.View), l.players) })
	}
	s.Dialogs.Menu(words.Say("Next game"), "",
		again(words.Say("Repeat same layout"), nextgame.SameLayout), again(words.Say("Swap sides"), nextgame.SwapSides),
		again(words.Say("New layout"), nextgame.NewLayout),
		notice.Plain(words.Say("New rules"), l.newRules), notice.Plain(words.Say("Quit"), func() { s.Leave(nav.Play) }))
}

// newRules opens the options as this match had them.
func (l local) newRules() {
	c, game, conditions := l.Choice, l.screen.Game, l.screen.View.Terms.Conditions
	c.Game, c.Options, c.Position = conditions.Game, conditions.Options, ""
	c.LocalTime, c.Opponent = conditions.Time.String(), home.OnThisDevice
	if guest := l.players[lockstep.Guest]; guest.Computer {
		c.Opponent, c.Level = home.VersusComputer, min(guest.Level, engine.MaxLevel)
	}
	l.screen.Leave(nav.Play)
	l.SetUp(game)
}
