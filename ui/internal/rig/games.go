package rig

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"rookery/lockstep"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/pgn"
	"rookery/ui/internal/sandbox"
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

// ClubGames writes a file of games that are random, and so have more different positions than real ones.
// Each player has about 20 of them. The position is from the middle of the first.
func ClubGames(tb testing.TB, count, plies int) (path, position string) {
	tb.Helper()
	random := rand.New(rand.NewPCG(24, 6))
	var text []byte
	for i := range count {
		name := func() string { return fmt.Sprintf("Member %05d", random.IntN(count/10)) }
		g := RandomGame(tb, random, "standard", plies/2+random.IntN(plies), pgn.Tag{Name: "Date", Value: RandomDate(random)},
			pgn.Tag{Name: "White", Value: name()}, pgn.Tag{Name: "Black", Value: name()},
			pgn.Tag{Name: "Round", Value: fmt.Sprint(i)})
		text = g.Append(text)
		if i == 0 {
			position = positionAfter(tb, g.Actions()[:g.Plies()/2])
		}
	}
	path = filepath.Join(tb.TempDir(), "games.pgn")
	Check(tb, os.WriteFile(path, text, 0o600))
	return path, position
}

func positionAfter(tb testing.TB, actions []engine.Action) string {
	tb.Helper()
	game, _ := games.Find("standard")
	s, err := sandbox.Start(game, engine.Setup{})
	for _, action := range actions {
		err = errors.Join(err, s.Apply(0, action))
	}
	Check(tb, err)
	return game.Position(s.States()[0])
}

// Studies lists the files that a home holds for a game's analysis.
func Studies(home string, id lockstep.MatchID) []string {
	paths, _ := filepath.Glob(filepath.Join(home, "studies", id.String()+"*"))
	return paths
}
