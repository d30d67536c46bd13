package arena

import (
	"flag"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"rookery/engine/games"
	"rookery/ui/internal/uci/ucitest"
)

var (
	oldProgram     = flag.String("sprt.old", "", "the rookery-cli that is to be beaten")
	newProgram     = flag.String("sprt.new", "", "the rookery-cli that has the change")
	sequentialGame = flag.String("sprt.game", "standard", "the game that they play")
	sequentialTime = flag.Duration("sprt.time", 10*time.Millisecond, "their time for a move")
	sequentialGain = flag.Float64("sprt.elo", 15, "the gain that is told from none")
	sequentialMost = flag.Int("sprt.pairs", 5000, "after how many pairs of games it gives up")
)

// pairs counts pairs of games from one opening by their half points, 0 to 4. The two games of a pair are not independent.
type pairs [5]int

func shareAt(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }
func eloAt(share float64) float64 { return -400 * math.Log10(1/share-1) }

// moments count a tenth of a pair of each kind more, so that a few pairs that are alike prove nothing.
func (p pairs) moments() (n, mean, variance float64) {
	const prior = 0.1
	var squares float64
	for halves, count := range p {
		weight, share := float64(count)+prior, float64(halves)/4
		n, mean, squares = n+weight, mean+weight*share, squares+weight*share*share
	}
	return n, mean / n, squares/n - mean*mean/n/n
}

// evidence is the log-likelihood ratio of a gain against none, by the normal approximation.
func (p pairs) evidence(gain float64) float64 {
	n, mean, variance := p.moments()
	return n * (shareAt(gain) - 0.5) * (2*mean - 0.5 - shareAt(gain)) / (2 * variance)
}

// conclusive is Wald's bound for errors of 5% either way.
var conclusive = math.Log(0.95 / 0.05)

func (p pairs) String() string {
	n, mean, variance := p.moments()
	reach := 1.96 * math.Sqrt(variance/n)
	return fmt.Sprintf("%+.0f Elo (%+.0f to %+.0f) in %.0f games", eloAt(mean), eloAt(mean-reach), eloAt(mean+reach), 2*(n-0.5))
}

// make sprt runs this. It plays until a change is shown to gain, or not to.
func TestSequentialMatch(t *testing.T) {
	if *oldProgram == "" {
		t.Skip("-sprt.old is not given")
	}
	game, err := games.Find(*sequentialGame)
	if err != nil {
		t.Fatal(err)
	}
	var lock sync.Mutex
	var results pairs
	var begun int
	// next notes a pair, if one has been played, and numbers another.
	next := func(played tally) (number int, wanted bool) {
		lock.Lock()
		defer lock.Unlock()
		if played.games() > 0 {
			results[2*played.won+played.drawn]++
		}
		begun++
		return begun, begun <= *sequentialMost && math.Abs(results.evidence(*sequentialGain)) < conclusive
	}
	t.Run("tables", func(t *testing.T) {
		for range runtime.GOMAXPROCS(0) {
			t.Run("", func(t *testing.T) {
				t.Parallel()
				own, other := programSeat(t, game, *newProgram), programSeat(t, game, *oldProgram)
				for number, wanted := next(tally{}); wanted; {
					var played tally
					played.playPair(t, opening(t, game, number), true, own, other)
					number, wanted = next(played)
				}
			})
		}
	})
	evidence := results.evidence(*sequentialGain)
	t.Logf("%v; the log-likelihood ratio is %.2f of ±%.2f", results, evidence, conclusive)
	if evidence < conclusive {
		t.Error("no gain is shown")
	}
}

func programSeat(t *testing.T, game games.Entry, program string) seat {
	t.Helper()
	path, err := filepath.Abs(program)
	if err != nil {
		t.Fatal(err)
	}
	return outsideSeat(t, game, ucitest.Script(t, fmt.Sprintf("exec %q uci", path)), nil, *sequentialTime)
}

func TestTheSequentialTestSeldomErrs(t *testing.T) {
	const gain, trials = 30, 400
	for truth, want := range map[float64]bool{0: false, gain: true} {
		random, wrong := seeded(1), 0
		for range trials {
			var results pairs
			for math.Abs(results.evidence(gain)) < conclusive {
				var halves int
				for range 4 {
					if random.Float64() < shareAt(truth) {
						halves++
					}
				}
				results[halves]++
			}
			if results.evidence(gain) > 0 != want {
				wrong++
			}
		}
		if wrong > trials/10 {
			t.Errorf("at %v Elo it errs in %d of %d trials", truth, wrong, trials)
		}
	}
}
