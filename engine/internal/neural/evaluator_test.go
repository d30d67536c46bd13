package neural

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"rookery/engine"
	"rookery/engine/internal/board"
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

func scoreOf(t *testing.T, fen string) engine.Score {
	t.Helper()
	p, err := board.ParseFEN(board.Standard, fen)
	if err != nil {
		t.Fatal(err)
	}
	return new(Evaluator).Score(&p)
}

func TestAScoreDoesNotDependOnEarlierOnes(t *testing.T) {
	var used Evaluator
	for _, p := range randomPositions(10) {
		if got, want := used.Score(&p), new(Evaluator).Score(&p); got != want {
			t.Fatalf("%s scores %d after others, and %d alone", p.FEN(), got, want)
		}
	}
}

func upsideDown(pieces string) string {
	ranks := strings.Split(pieces, "/")
	slices.Reverse(ranks)
	return strings.Join(ranks, "/")
}

func otherCase(letter rune) rune {
	if unicode.IsUpper(letter) {
		return unicode.ToLower(letter)
	}
	return unicode.ToUpper(letter)
}

func TestAScoreIsTheSameForTheOtherColourAndInAMirror(t *testing.T) {
	for _, p := range randomPositions(3) {
		pieces, turn := strings.Fields(p.FEN())[0], []string{" w - - 0 1", " b - - 0 1"}
		backwards := []byte(pieces)
		slices.Reverse(backwards)
		for _, fen := range []string{
			upsideDown(strings.Map(otherCase, pieces)) + turn[p.Turn().Other()],
			upsideDown(string(backwards)) + turn[p.Turn()],
		} {
			if got, want := scoreOf(t, fen), new(Evaluator).Score(&p); got != want {
				t.Fatalf("%s scores %d, and %s %d", fen, got, p.FEN(), want)
			}
		}
	}
}

func TestTheMoverPrefersWhatAnyPlayerWould(t *testing.T) {
	for reason, fens := range map[string][2]string{
		"a pawn more":        {"4k3/ppp2ppp/8/8/8/8/PPP2PPP/4K3", "4k3/ppp2ppp/8/8/8/8/PPP3PP/4K3"},
		"a rook to a knight": {"1n2k3/ppp2ppp/8/8/8/8/PPP2PPP/R3K3", "1n2k3/ppp2ppp/8/8/8/8/PPP2PPP/1N2K3"},
		"a knight in the game": {
			"rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R", "rnbqkbnr/pppppppp/8/8/8/7N/PPPPPPPP/RNBQKB1R",
		},
		"a sheltered king": {
			"r1bq1rk1/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQ1RK1",
			"r1bq1rk1/pppp1ppp/2n2n2/2b1p3/2B1P3/2NK1N2/PPPP1PPP/R1BQ1R2",
		},
		"an active king": {"6k1/pp3ppp/8/8/3K4/8/PP3PPP/8", "6k1/pp3ppp/8/8/8/8/PP3PPP/7K"},
		"a ninth queen":  {"7k/6pp/8/8/8/8/QQQQQ3/QQQQK3", "7k/6pp/8/8/8/8/QQQQ4/QQQQK3"},
	} {
		if better, worse := scoreOf(t, fens[0]+" w - - 0 1"), scoreOf(t, fens[1]+" w - - 0 1"); better <= worse {
			t.Errorf("%s scores %d against %d", reason, better, worse)
		}
	}
}

// The plain code has no such limits, so weights past them would make machines disagree.
func TestTheStoredNetworkIsWholeAndWithinItsLimits(t *testing.T) {
	if string(Trained.Encode()) != encoded {
		t.Error("network.bin is not the network's encoding")
	}
	for _, outputs := range Trained.Outputs {
		if weights := slices.Concat(outputs[0][:],
			outputs[1][:]); max(slices.Max(weights), -slices.Min(weights)) > GreatestWeight {
			t.Errorf("output weights run from %d to %d", slices.Min(weights), slices.Max(weights))
		}
	}
}

func TestThisMachinesInstructionsGiveThePlainResults(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	some := func() (list []Feature) {
		for range random.IntN(5) * random.IntN(9) {
			list = append(list, Feature(random.IntN(Features)))
		}
		return list
	}
	for range 500 {
		var sums, weights Layer
		for i := range sums {
			sums[i] = int16(random.Int32()) >> random.IntN(10)
			weights[i] = int16(random.IntN(2*GreatestWeight+1) - GreatestWeight)
		}
		plain, removed, added := sums, some(), some()
		update(&sums, &Trained.Inputs, removed, added)
		updatePlainly(&plain, &Trained.Inputs, removed, added)
		if sums != plain {
			t.Fatalf("the sums differ without %v and with %v", removed, added)
		}
		if got, want := activate(&sums, &weights), activatePlainly(&sums, &weights); got != want {
			t.Fatalf("the output is %d, not %d", got, want)
		}
	}
}
