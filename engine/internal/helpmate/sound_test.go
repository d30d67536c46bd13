package helpmate

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rookery/engine"
	"rookery/engine/internal/board"
)

// lockedPosition builds a pawn wall, often a flawed one, and scatters a few pieces about it.
func lockedPosition(dice *rand.Rand) board.Position {
	for {
		cells := []byte(strings.Repeat("1", 64))
		put := func(letter byte, file, rank int) { cells[8*(7-rank)+file] = letter }
		lock := func(file, rank int) {
			gap := dice.IntN(8) / 7
			put('P', file, rank)
			put('p', file, min(rank+1+gap, 6))
		}
		rank, stride := 1+dice.IntN(5), 1+dice.IntN(2)
		for file := dice.IntN(stride); file < 8; file += stride {
			lock(file, rank)
			if stride == 1 || dice.IntN(4) == 0 {
				rank = 1 + (rank+dice.IntN(2)*3)%5
			}
		}
		for range dice.IntN(6) {
			lock(dice.IntN(8), 1+dice.IntN(5))
		}
		for range dice.IntN(5) {
			const men = "BBBBbbbbPPppNnRrQq1"
			put(men[dice.IntN(len(men))], dice.IntN(8), dice.IntN(8))
		}
		put('K', dice.IntN(8), dice.IntN(8))
		put('k', dice.IntN(8), dice.IntN(8))
		var ranks []string
		for i := range 8 {
			ranks = append(ranks, string(cells[8*i:8*i+8]))
		}
		if p, err := board.ParseFEN(board.Standard,
			strings.Join(ranks, "/")+[]string{" w", " b"}[dice.IntN(2)]+" KQkq"); err == nil {
			return p
		}
	}
}

func isMate(p *board.Position) bool { return p.InCheck() && p.CountMoves() == 0 }

// wander plays at random, but takes any mate in one. It returns every position on the way.
func wander(p board.Position, dice *rand.Rand, plies int) []board.Position {
	line := append(make([]board.Position, 0, plies+1), p)
	var list board.MoveList
	for range plies {
		p.Generate(&list)
		moves := list.All()
		if len(moves) == 0 {
			break
		}
		for _, m := range moves {
			next := p
			next.PlayUnchecked(m)
			if isMate(&next) {
				return append(line, next)
			}
		}
		p.PlayUnchecked(moves[dice.IntN(len(moves))])
		line = append(line, p)
	}
	return line
}

func drawDice(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) }

func TestNoPositionOnTheWayToAMateIsCalledHopeless(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dice := drawDice(t)
		for range 20 {
			line := wander(lockedPosition(dice), dice, 300)
			end := &line[len(line)-1]
			if !isMate(end) {
				continue
			}
			for i := range line {
				effort := Quick
				if i == 0 {
					effort = Deep
				}
				if winner := end.Turn().Other(); Impossible(&line[i], winner, effort) {
					t.Fatalf("%s: %v is said to have no mate, but reaches %s", line[i].FEN(), winner, end.FEN())
				}
			}
		}
	})
}

// A flaw in the reach seldom shows as a mate, so this checks the bounds themselves.
func TestNoPieceLeavesItsReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dice := drawDice(t)
		for range 2000 {
			p, b := lockedPosition(dice), quickBudget
			r := reach{p: &p, walls: p.Occupied(), steady: p.All(board.Pawn)}
			if hasSpecialRight(&p) || !r.fixpoint(&b) {
				continue
			}
			for _, later := range wander(p, dice, 100) {
				if !r.contains(&later) {
					t.Fatalf("%s leads out of its reach, to %s", p.FEN(), later.FEN())
				}
			}
		}
	})
}

func (r *reach) contains(p *board.Position) bool {
	for side := range engine.Nobody {
		army, king := r.armies[side], p.King(side)
		switch {
		case army.finals.Has(king):
			return p.CountMoves() == 0
		case !army.king.Has(king), p.Army(side)&^king.Bit()&^army.men != 0:
			return false
		}
	}
	for walls := r.walls; walls != 0; walls = walls.Rest() {
		if p.At(walls.First()) != r.p.At(walls.First()) {
			return false
		}
	}
	return true
}
