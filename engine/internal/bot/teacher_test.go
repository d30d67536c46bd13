package bot

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/outside"
)

// A teacher gives its move and its score for the mover. It has no score for a forced mate.
type teacher func(fen string) (move string, score int, scored bool)

func hire(t *testing.T, depth int) teacher {
	t.Helper()
	command := exec.CommandContext(t.Context(), outside.Program(t, "stockfish"))
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	_, _ = io.WriteString(in, "setoption name UCI_Chess960 value true\n")
	lines, centipawns := bufio.NewScanner(out), regexp.MustCompile(` cp (-?\d+)`)
	return func(fen string) (string, int, bool) {
		_, _ = fmt.Fprintf(in, "position fen %s\ngo depth %d\n", fen, depth)
		for last := ""; lines.Scan(); last = lines.Text() {
			if answer, done := strings.CutPrefix(lines.Text(), "bestmove "); done {
				found := centipawns.FindStringSubmatch(last)
				score, err := strconv.Atoi(append(found, "", "")[1])
				return strings.Fields(answer)[0], score, err == nil
			}
		}
		t.Fatal("the teacher has stopped")
		return "", 0, false
	}
}

// study adds one game of the teacher's. Some of its moves are a beginner's, because a search meets many lopsided positions.
func (f *fitting) study(ask teacher, random *rand.Rand) {
	const longest, hopeless = 200, 900
	number := 518
	if random.IntN(5) == 0 {
		number = random.IntN(960)
	}
	p, _ := board.ParseFEN(board.Chess960, board.Chess960FEN(number))
	for ply, opening := 0, 2+random.IntN(4); ply < longest && p.QuietPlies() < 16 && !p.Outcome().Over(); ply++ {
		move, score, scored := ask(p.FEN())
		m, err := p.ParseMove(move, p.Moves())
		if !scored || err != nil || max(score, -score) > hopeless {
			return
		}
		if !threatened(&p) && gain(&p, m) == 0 {
			f.add(&p, chanceOf(float64(score*(1-2*int(p.Turn())))))
		}
		// The side that is ahead errs more, which keeps the game going.
		if ply < opening || random.IntN(100) < 8+score/20 {
			m, _ = p.ParseMove(string(Choose(&p, nil, engine.Brief{Level: engine.Level(one(ply >= opening || ply == 0)), Seed: random.Uint64()})), p.Moves())
		}
		p.PlayUnchecked(m)
	}
}
