package games

import (
	"cmp"
	"embed"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

//go:embed rules
var rulesFiles embed.FS

func rulesText(name string) string {
	text, err := rulesFiles.ReadFile("rules/" + name + ".md")
	if err != nil {
		panic(err) // the files are part of the program
	}
	return string(text)
}

func chess960() Entry {
	e := chessGame(chess.Chess960, message.Fixed("Chess960"),
		message.Fixed("Chess with a shuffled home rank, so nobody knows the opening."))
	e.Options = []Option{{
		Name: "position", Help: message.Fixed("Starting position"), Default: "random",
		Words: []string{message.Fixed("random")}, Max: 959,
	}}
	return e
}

func chessGame(variant chess.Variant, title, summary string) Entry {
	return Entry{
		Name: variant.String(), Title: title, Summary: summary, Text: rulesText(variant.String()),
		Example: cmp.Or(map[chess.Variant]string{chess.Horde: "e5", chess.RacingKings: "Kh3"}[variant], "Nf3"),
		Parse: func(g engine.Game, _ engine.Side, typed string) (engine.Action, error) {
			return g.(*chess.Game).Parse(typed)
		},
		Position: func(g engine.Game) string { return g.(*chess.Game).FEN() },
		Choose:   func(g engine.Game, b engine.Brief) engine.Action { return g.(*chess.Game).Choose(b) },
		Analyst:  chess.NewAnalyst,
		Pass:     func(g engine.Game) (engine.Game, error) { return g.(*chess.Game).Pass() },
		Perft:    func(g engine.Game, depth int, each func(engine.Action, uint64)) { g.(*chess.Game).Perft(depth, each) },
		plain:    board.PlainFEN,
		pasted:   chess.Rules{Variant: variant}.Pasted,
		versions: []engine.Rules{chess.Rules{Variant: variant}},
	}
}
