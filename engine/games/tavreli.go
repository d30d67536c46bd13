package games

import (
	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/message"
	"rookery/engine/tavreli"
)

func towers() Entry {
	return Entry{
		Name: "tavreli", Family: Tavreli, Title: message.Fixed("Tavreli"), Text: rulesText("tavreli"), Example: "c1-d2",
		Summary: message.Fixed("Russian chess with towers: a captured piece is buried, and can be freed."),
		Parse: func(g engine.Game, _ engine.Side, typed string) (engine.Action, error) {
			return g.(*tavreli.Game).Parse(typed)
		},
		Position: func(g engine.Game) string { return g.(*tavreli.Game).FEN() },
		Choose:   func(g engine.Game, b engine.Brief) engine.Action { return g.(*tavreli.Game).Choose(b) },
		Analyst:  tavreli.NewAnalyst,
		Pass:     func(g engine.Game) (engine.Game, error) { return g.(*tavreli.Game).Pass() },
		Perft:    func(g engine.Game, depth int, each func(engine.Action, uint64)) { g.(*tavreli.Game).Perft(depth, each) },
		plain:    board.PlainFEN,
		versions: []engine.Rules{tavreli.Rules{}},
	}
}
