package arena

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/review"
	"rookery/ui/internal/uci"
	"rookery/ui/internal/uci/ucitest"
)

var (
	rescore     = flag.Bool("review.update", false, "play the games of "+scoredGames+" anew, and have Stockfish score them")
	reviewGames = flag.Int("review.games", 30, "how many of those games are reviewed")
)

// scoredGames has a line for each game between low levels. A word is a move, and after colons Stockfish's move in its
// place and score for the mover. The last word has no move.
const scoredGames = "testdata/scored.txt"

// An opinion is Stockfish's of a position.
type opinion struct {
	best  engine.Action
	score engine.Score
}

// consult goes through a game backwards, as a review does.
func consult(tb testing.TB, line []*lockstep.Ply) []opinion {
	tb.Helper()
	const nodes = 400_000
	outside, err := uci.Start(tb.Context(), ucitest.Real(tb, "stockfish"), uci.UsualPatience)
	if err != nil {
		tb.Fatal(err)
	}
	defer outside.Close()
	err = outside.NewGame(tb.Context(), "standard", line[0].Step.Next, nil)
	opinions := make([]opinion, len(line))
	for i := len(line) - 1; i >= 0 && err == nil; i-- {
		if ending := line[i].Step.Next.Outcome(); ending.Over() {
			opinions[i].score = engine.Final(ending, line[i].Side.Other())
			continue
		}
		var thought engine.Thought
		if thought, err = outside.Think(tb.Context(), line[i], uci.Limit{Time: time.Minute, Nodes: nodes}); err == nil {
			opinions[i] = opinion{thought.Line[0], thought.Score}
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return opinions
}

func TestScoreGamesAnew(t *testing.T) {
	const longest = 80
	if !*rescore {
		t.Skip("-review.update is not given")
	}
	game, _ := games.Find("standard")
	var text strings.Builder
	for number := range *reviewGames {
		ply, player := opening(t, game, number), builtIn(game, engine.Level(2+number%3), seeded(number))
		for ply.Number < longest && !ply.Step.Next.Outcome().Over() {
			action, _ := player(ply)
			ply = advance(t, ply, action)
		}
		line := ply.Line()
		for i, o := range consult(t, line) {
			if i+1 < len(line) {
				fmt.Fprintf(&text, "%s:%s:%d ", line[i+1].Action, o.best, o.score)
			} else {
				fmt.Fprintf(&text, "::%d\n", o.score)
			}
		}
	}
	if err := os.WriteFile(scoredGames, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
}

// eachScoredGame gives what each move loses by Stockfish. Its own choice loses nothing.
func eachScoredGame(tb testing.TB, count int, each func(line []*lockstep.Ply, losses map[*lockstep.Ply]float64)) {
	tb.Helper()
	data, err := os.ReadFile(scoredGames)
	if err != nil {
		tb.Fatal(err)
	}
	game, _ := games.Find("standard")
	for _, text := range strings.Split(string(data), "\n")[:count] {
		ply, losses, words := opening(tb, game, 0).Line()[0], map[*lockstep.Ply]float64{}, strings.Fields(text)
		chance := func(i int) float64 {
			score, _ := strconv.Atoi(strings.Split(words[i], ":")[2])
			return review.Chance(engine.Score(score))
		}
		for i, word := range words[:len(words)-1] {
			moves := strings.Split(word, ":")
			ply = advance(tb, ply, engine.Action(moves[0]))
			if moves[0] != moves[1] {
				losses[ply] = chance(i) + chance(i+1) - 1
			}
		}
		each(ply.Line(), losses)
	}
}

func verdictsOn(tb testing.TB, line []*lockstep.Ply) map[*lockstep.Ply]review.Verdict {
	tb.Helper()
	game, _ := games.Find("standard")
	verdicts := map[*lockstep.Ply]review.Verdict{}
	note := func(p *lockstep.Ply, v review.Verdict) { verdicts[p] = v }
	if err := review.New(game, "").Judge(tb.Context(), line, note); err != nil {
		tb.Fatal(err)
	}
	return verdicts
}

// BenchmarkReviewMarks asks how many bad moves are marked, and how many marks are deserved.
func BenchmarkReviewMarks(b *testing.B) {
	const bad, deserving = 0.2, 0.05
	var found, deserved tally
	count := func(t *tally, right bool, ply *lockstep.Ply, ours, theirs float64) {
		if right {
			t.won++
			return
		}
		t.lost++
		b.Logf("%s in %s: %.2f, and %.2f by Stockfish", ply.Action, fenOf(ply.Previous), ours, theirs)
	}
	eachScoredGame(b, *reviewGames, func(line []*lockstep.Ply, losses map[*lockstep.Ply]float64) {
		for ply, v := range verdictsOn(b, line) {
			if losses[ply] >= bad {
				count(&found, v.Fault >= review.Mistake, ply, v.Loss, losses[ply])
			}
			if v.Fault >= review.Mistake {
				count(&deserved, losses[ply] >= deserving, ply, v.Loss, losses[ply])
			}
		}
	})
	for name, t := range map[string]tally{"bad": found, "marks": deserved} {
		low, high := t.interval()
		for unit, value := range map[string]float64{
			"": t.games(), "-%right": 100 * t.share(), "-%low": 100 * low, "-%high": 100 * high,
		} {
			b.ReportMetric(value, name+unit)
		}
	}
}

func fenOf(ply *lockstep.Ply) string {
	game, _ := games.Find("standard")
	return game.Position(ply.Step.Next)
}

// BenchmarkReviewTime takes turns with Stockfish over some of those games. Run it with -cpu 1.
func BenchmarkReviewTime(b *testing.B) {
	const count = 4
	var ours, theirs time.Duration
	eachScoredGame(b, count, func(line []*lockstep.Ply, _ map[*lockstep.Ply]float64) {
		began := time.Now()
		verdictsOn(b, line)
		between := time.Now()
		consult(b, line)
		ours, theirs = ours+between.Sub(began), theirs+time.Since(between)
	})
	for unit, value := range map[string]float64{
		"ns/op": 0, "s/game": ours.Seconds() / count, "stockfish-s/game": theirs.Seconds() / count,
		"share": ours.Seconds() / theirs.Seconds(),
	} {
		b.ReportMetric(value, unit)
	}
}
