package ladders

import (
	"math/rand/v2"
	"testing"

	"rookery/engine"
)

func TestTheProverFindsAWinOnTheThirdTurnAndNotOnTheFourth(t *testing.T) {
	for _, c := range []struct {
		scene
		white, black bool
	}{
		{drawn(t, Escape, `
			-2                +2
			. . . . . . . . | . . . . . . . .
			. # . k . . . O | . . . . . . # .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . # . | . # . . K . . O
			. . . . . . . . | . . . . . . . .`, ""), true, false},
		{drawn(t, Escape, `
			-2                +2
			. . . . . . . . | . . . . . . . .
			. # . . k . . O | . . . . . . # .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . # . | . # . K . . . O
			. . . . . . . . | . . . . . . . .`, ""), false, true},
		{drawn(t, Escape, `
			-2                +2
			. . . . . . . . | . . . . . . . .
			. # . k . . . O | . . . . . . # .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . # . | . # . K . . . O
			. . . . . . . . | . . . . . . . .`, ""), false, false},
		// Black's rook can cut the king off on the g-file.
		{drawn(t, Escape, `
			-2                +2
			. . . . . . . . | . . . . . . . .
			. # . k . . . O | . . . . . . # .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | r . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . . . | . . . . . . . .
			. . . . . . # . | . # . . K . . O
			. . . . . . . . | . . . . . . . .`, ""), false, false},
	} {
		p := &c.g.position
		if white, black := forcesEarlyWin(p, engine.White),
			forcesEarlyWin(p, engine.Black); white != c.white || black != c.black {
			t.Errorf("White wins: %t, Black wins: %t, in %s", white, black, c.g.Position())
		}
	}
}

// eagerness weights an opening toward the actions that get furthest.
func eagerness(p *position, a Play) int {
	switch {
	case a.Kind == Shoot || a.Kind == Castle || a.Kind == SummonPawns:
		return 300
	case a.Kind == Summon:
		return 10
	case a.Kind != Move:
		return 1
	case p.pickupAt(a.To) != NoPickup:
		return 60
	case a.Exit != NoSquare || a.From.Floor() != Ground:
		return 20
	}
	return 1
}

func eagerPlay(p *position, plays []Play, random *rand.Rand) (chosen Play) {
	total := 0
	for _, a := range plays {
		weight := eagerness(p, a)
		if total += weight; random.IntN(total) < weight {
			chosen = a
		}
	}
	return chosen
}

// landings lists where an action's pieces end their move.
func landings(a Play) []Square {
	ends := []Square{a.To}
	switch _, rook := a.Rook(); a.Kind {
	case Castle:
		ends = append(ends, rook)
	case Move:
	default:
		return nil
	}
	if a.Exit != NoSquare {
		ends[len(ends)-1] = a.Exit
	}
	return ends
}

// checkOpeningWithin plays six plies, and tries every legal move on the way, not only those that it plays.
func checkOpeningWithin(t *testing.T, p position, bounds [Floors]squares, random *rand.Rand, played map[string]int) {
	t.Helper()
	var line []engine.Action
	for range 6 {
		plays := p.legal(nil)
		if len(plays) == 0 {
			return
		}
		for _, a := range plays {
			for _, end := range landings(a) {
				if !bounds[end.Floor()].Has(end.Flat()) {
					t.Fatalf("layout %d: after %v, %s ends out of early reach", p.site.layout, line, a.Action())
				}
			}
		}
		a := eagerPlay(&p, plays, random)
		switch {
		case a.Kind == Shoot:
			played["shots"]++
		case a.Cost() > 0:
			played["summonses"]++
		case a.Exit != NoSquare && a.From.Floor() != Ground:
			played["second trips"]++
		}
		p.play(a, nil)
		line = append(line, a.Action())
	}
}

func TestNoOpeningMoveEndsOutOfEarlyReach(t *testing.T) {
	for _, mode := range []Mode{Escape, Hunt, Siege, Flag} {
		t.Run(mode.String(), func(t *testing.T) {
			t.Parallel()
			random, played := rand.New(rand.NewPCG(1, uint64(mode))), map[string]int{}
			for number := 1; number <= Layouts; number++ {
				start := mode.Rules().layout(number).usualStart()[0]
				bounds := earlyReach(start)
				for range 50 {
					checkOpeningWithin(t, *start, bounds, random, played)
				}
			}
			if min(played["shots"], played["summonses"], played["second trips"]) < 50 {
				t.Errorf("the openings were too tame to show anything: %v", played)
			}
		})
	}
}
