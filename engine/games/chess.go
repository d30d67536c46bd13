package games

import (
	_ "embed"

	"rookery/engine"
	"rookery/engine/chess"
)

var (
	//go:embed rules/standard.md
	standardText string
	//go:embed rules/chess960.md
	chess960Text string
)

func standard() Entry {
	return chessGame(Entry{
		Name: "standard", Title: "Chess", Text: standardText,
		Summary: "The classic game: checkmate the king.",
	}, chess.Standard())
}

func chess960() Entry {
	return chessGame(Entry{
		Name: "chess960", Title: "Chess960", Text: chess960Text,
		Summary: "Chess with a shuffled home rank, so nobody knows the opening.",
		Options: []Option{{Name: "position", Help: "Starting position", Default: "random", Words: []string{"random"}, Max: 959}},
	}, chess.Chess960())
}

// chessGame adds what all the games of package chess have in common.
func chessGame(e Entry, versions ...engine.Rules) Entry {
	e.versions, e.Example = versions, "Nf3"
	e.Parse = func(g engine.Game, _ engine.Side, typed string) (engine.Action, error) {
		return g.(*chess.Game).Parse(typed)
	}
	e.Position = func(g engine.Game) string { return g.(*chess.Game).FEN() }
	e.Choose = func(g engine.Game, b engine.Brief) engine.Action { return g.(*chess.Game).Choose(b) }
	e.Perft = func(g engine.Game, depth int, each func(engine.Action, uint64)) { g.(*chess.Game).Perft(depth, each) }
	return e
}
