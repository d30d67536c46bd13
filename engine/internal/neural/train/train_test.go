package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/neural"
	"rookery/engine/internal/outside"
)

// randomPositions are those of some random games of Chess960, in order.
func randomPositions(games int) (positions []board.Position) {
	random := rand.New(rand.NewPCG(1, 0))
	for range games {
		p, _ := board.ParseFEN(board.Chess960, board.Chess960FEN(random.IntN(960)))
		for ply := 0; ply < 200 && !p.Outcome().Over(); ply++ {
			moves := p.Moves()
			positions = append(positions, p)
			p.PlayUnchecked(moves[random.IntN(len(moves))])
		}
	}
	return positions
}

func TestTrainingLearnsARuleAndRoundingKeepsIt(t *testing.T) {
	var samples []sample
	for _, p := range randomPositions(4) {
		s := sample{Placement: neural.PlacementOf(&p), mover: p.Turn()}
		if lead := s.Material() * (1 - 2*engine.Score(s.mover)); max(lead, -lead) < 400 {
			// The made-up rule is that it pays to be the mover, and more with a queen.
			s.score = lead + 50 + 100*engine.Score((p.All(board.Queen)&p.Army(s.mover)).Count())
			samples = append(samples, s)
		}
	}
	m := train(samples, 8, 32, rand.New(rand.NewPCG(1, 0)), func(*model) {})
	n, p := m.rounded(), &worker{}
	if before, after := rmsError(&neural.Network{}, samples), rmsError(n, samples); after > before/4 {
		t.Errorf("the error falls only from %.3f to %.3f", before, after)
	}
	for _, s := range samples {
		if exact, rounded := p.forward(m, &s), new(neural.Evaluator).ScoreWith(n,
			&s.Placement, s.mover); math.Abs(float64(exact)-float64(rounded)) > 10 {
			t.Fatalf("the model gives %.1f, and the network %d", exact, rounded)
		}
	}
}

func TestTheStoredNetworkKnowsFarMoreThanMaterialOfNewGames(t *testing.T) {
	samples, err := gather(outside.Program(t, "stockfish"), 5000, rand.New(rand.NewPCG(1, 0)))
	if err != nil {
		t.Fatal(err)
	}
	if got, bare := rmsError(neural.Trained, samples), rmsError(&neural.Network{}, samples); got > bare*2/3 {
		t.Errorf("its error is %.3f, and that of material alone %.3f", got, bare)
	}
}
