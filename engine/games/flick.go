package games

import (
	"rookery/engine"
	"rookery/engine/flick"
	"rookery/engine/message"
)

func flickChess() Entry {
	return Entry{
		Name: "flick", Family: Flick, Title: message.Fixed("Flick chess"), Text: rulesText("flick"), Example: "w3>@e8",
		Summary: message.Fixed("Arrange your army in secret, then flick it across the board to fell the king."),
		Options: []Option{{
			Name: "setup", Help: message.Fixed("Setup: both at once and unseen, or White first"),
			Default: "hidden", Words: []string{
				message.Fixed("hidden"), message.Fixed("open"),
			},
		}},
		Parse: func(g engine.Game, side engine.Side, typed string) (engine.Action, error) {
			return g.(*flick.Game).Parse(side, typed)
		},
		Position: func(g engine.Game) string { return g.(*flick.Game).Position() },
		Choose:   func(g engine.Game, b engine.Brief) engine.Action { return g.(*flick.Game).Choose(b) },
		Analyst:  func(engine.Megabytes) engine.Analyst { return flick.Analyst{} },
		Pass:     func(g engine.Game) (engine.Game, error) { return g.(*flick.Game).Pass(), nil },
		versions: []engine.Rules{flick.Rules{Version: flick.Unguarded}, flick.Rules{Version: flick.Guarded}},
	}
}
