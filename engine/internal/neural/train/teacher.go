package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/neural"
)

// A line is a way that the teacher expects the game to go, with its score for the side that begins it.
type line struct {
	moves []string
	score engine.Score
}

// A teacher is Stockfish, asked for several lines at the least depth. That gives many positions cheaply, and their
// number matters most.
type teacher struct {
	in      io.Writer
	answers *bufio.Scanner
	stopped bool
}

// ask gives the best lines, but for those that mate. It gives none once the teacher has stopped.
func (t *teacher) ask(p *board.Position) (found []line) {
	// Without the counters, as it would fade its scores by them.
	_, _ = fmt.Fprintf(t.in, "position fen %s 0 1\ngo depth 1\n", strings.Join(strings.Fields(p.FEN())[:4], " "))
	for t.answers.Scan() {
		text := t.answers.Text()
		if strings.HasPrefix(text, "bestmove") {
			return found
		}
		_, rest, _ := strings.Cut(text, " score cp ")
		number, rest, _ := strings.Cut(rest, " ")
		_, moves, _ := strings.Cut(rest, " pv ")
		if score, err := strconv.Atoi(number); err == nil {
			found = append(found, line{strings.Fields(moves), engine.Score(score)})
		}
	}
	t.stopped = true
	return nil
}

func play(p *board.Position, move string) bool {
	var legal board.MoveList
	p.Generate(&legal)
	m, err := p.ParseMove(move, legal.All())
	if err == nil {
		p.PlayUnchecked(m)
	}
	return err == nil
}

// quiet says that the mover has no check to answer, and nothing to win at once. The search sees to those.
func quiet(p *board.Position) bool {
	worth := [...]int{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9, board.King: 10}
	var legal board.MoveList
	p.Generate(&legal)
	return !p.InCheck() && !slices.ContainsFunc(legal.All(), func(m board.Move) bool {
		prize := worth[m.Promotion()]
		if victim := p.Victim(m); victim != board.NoSquare {
			prize += worth[p.At(victim).Role]
		}
		return prize > worth[m.Role()] ||
			prize > 0 && p.Attackers(m.To(), p.Turn().Other(), p.Occupied()&^m.From().Bit()) == 0
	})
}

// end is the position that a line's score is of. It is no sample if the line was cut short, or is a draw by rule.
func (l line) end(p board.Position) (_ sample, ok bool) {
	for _, move := range l.moves {
		l.score = -l.score
		if !play(&p, move) {
			return sample{}, false
		}
	}
	return sample{neural.PlacementOf(&p), l.score, p.Turn()}, l.score != 0 && quiet(&p)
}

// playGame adds the ends of the teacher's lines through one game. Some moves are random, because a search meets many
// lopsided positions.
func (t *teacher) playGame(samples []sample, random *rand.Rand) []sample {
	const longest, hopeless, noise = 220, 1000, 30
	number := 518
	if random.IntN(5) == 0 {
		number = random.IntN(960)
	}
	p, _ := board.ParseFEN(board.Chess960, board.Chess960FEN(number))
	for ply, opening := 0, 2+random.IntN(5); ply < longest && p.QuietPlies() < 12 &&
		p.Occupied().Count() > 3 && !p.Outcome().Over(); ply++ {
		lines := t.ask(&p)
		if len(lines) == 0 || max(lines[0].score, -lines[0].score) > hopeless {
			break
		}
		lead := int(lines[0].score)
		for i, l := range lines {
			if s, ok := l.end(p); ok && ply >= opening {
				samples = append(samples, s)
			}
			lines[i].score += engine.Score(random.IntN(noise))
		}
		// The side that is ahead errs more, which keeps the game going.
		if ply < opening && random.IntN(2) == 0 || random.IntN(100) < min(20, 3+lead/40) {
			moves := p.Moves()
			p.PlayUnchecked(moves[random.IntN(len(moves))])
			continue
		}
		for _, move := range slices.MaxFunc(lines, func(a, b line) int { return cmp.Compare(a.score, b.score) }).moves {
			play(&p, move)
		}
	}
	return samples
}

// gather runs a teacher until it has given enough samples.
func gather(program string, wanted int, random *rand.Rand) (samples []sample, _ error) {
	command := exec.Command(program)
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		return nil, err
	}
	_, _ = io.WriteString(in,
		"setoption name UCI_Chess960 value true\nsetoption name Hash value 1\nsetoption name MultiPV value 6\n")
	t := &teacher{in: in, answers: bufio.NewScanner(out)}
	for len(samples) < wanted && !t.stopped {
		samples = t.playGame(samples, random)
	}
	_ = in.Close() // that ends it
	if err := command.Wait(); err != nil || t.stopped {
		return nil, errors.Join(errors.New("the teacher has stopped"), err)
	}
	return samples, nil
}
