package rig

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/pgn"
)

// RandomGame has few choices in its first moves, so that games share their openings and transpose, as people's do.
func RandomGame(tb testing.TB, random *rand.Rand, name string, plies int, tags ...pgn.Tag) *pgn.Game {
	tb.Helper()
	game, err := games.Find(name)
	Check(tb, err)
	lanes, err := game.Rules().Start(engine.Setup{})
	Check(tb, err)
	state := lanes[0]
	g, err := pgn.New(state, tags)
	Check(tb, err)
	usual := [2][]string{{"e4", "d4", "Nf3", "c4", "Nc3"}, {"e5", "d5", "Nf6", "c5", "e6"}}
	for ply := 0; ply < plies && !state.Outcome().Over(); ply++ {
		side := state.Turn().Side()
		action, err := game.Parse(state, side, usual[side][random.IntN(len(usual[side]))])
		if err != nil || ply >= 8 {
			legal := state.Legal(side)
			action = legal[random.IntN(len(legal))]
		}
		step, err := state.Apply(side, action)
		Check(tb, errors.Join(err, g.Play(action, "")))
		state = step.Next
	}
	g.Result = pgn.ResultOf(state.Outcome())
	if g.Result == pgn.Unknown {
		g.Result = []pgn.Result{pgn.WhiteWins, pgn.BlackWins, pgn.Drawn, pgn.Unknown}[random.IntN(4)]
	}
	return g
}

// RandomDate is in PGN's form, within ten years.
func RandomDate(random *rand.Rand) string {
	return fmt.Sprintf("%d.%02d.%02d", 2015+random.IntN(10), 1+random.IntN(12), 1+random.IntN(28))
}
