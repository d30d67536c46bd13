package helpmate

import (
	"strings"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/outside"
)

// A question asks whether a side can mate, and holds the true answer.
type question struct {
	p       *board.Position
	winner  engine.Side
	canMate bool
}

func hardQuestions(tb testing.TB) (questions []question) {
	tb.Helper()
	for _, line := range outside.Lines(tb, "endings/cha-test-vector.txt") {
		label, fen, _ := strings.Cut(line, " ")
		for side := range engine.Nobody {
			questions = append(questions, question{parse(tb, fen), side, label[side] != '-'})
		}
	}
	return questions
}

func unfairTimeouts(tb testing.TB) (questions []question) {
	tb.Helper()
	for _, line := range outside.Lines(tb, "endings/cha-unfair-sample.txt") {
		p := parse(tb, line[:strings.LastIndexByte(line, ' ')])
		questions = append(questions, question{p, p.Turn().Other(), false})
	}
	return questions
}

func TestNoSideThatCanMateIsDeniedIt(t *testing.T) {
	questions := hardQuestions(t)
	for side := range engine.Nobody {
		t.Run(side.String(), func(t *testing.T) {
			t.Parallel()
			for _, q := range questions {
				if q.canMate && q.winner == side && (Impossible(q.p, side, Quick) || Impossible(q.p, side, Deep)) {
					t.Errorf("%s: mate is called impossible", q.p.FEN())
				}
			}
		})
	}
}

// The counts are exact because the answers are part of the rules.
func TestTheSameHopelessCasesAreFound(t *testing.T) {
	for _, c := range []struct {
		name        string
		questions   []question
		quick, deep int
	}{
		{"hard positions", hardQuestions(t), 1534, 1828},
		{"unfair timeouts", unfairTimeouts(t), 11049, 11049},
	} {
		var all, material int
		var found [2]int
		for _, q := range c.questions {
			if q.canMate {
				continue
			}
			all++
			if (*board.Position).LacksMaterial(q.p, q.winner) {
				material++
			}
			for _, effort := range []Effort{Quick, Deep} {
				if Impossible(q.p, q.winner, effort) {
					found[effort]++
				}
			}
		}
		t.Logf("%s: of %d, material finds %d, Quick %d and Deep %d", c.name, all, material, found[Quick], found[Deep])
		if found[Quick] != c.quick || found[Deep] != c.deep {
			t.Errorf("%s: want %d from Quick and %d from Deep", c.name, c.quick, c.deep)
		}
	}
}
