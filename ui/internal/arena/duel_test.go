package arena

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"rookery/ui/internal/uci"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
)

// A contender gives its action, and its own opinion of its chances.
type contender func(*lockstep.Ply) (engine.Action, engine.Score)

func builtIn(game games.Entry, level engine.Level, random *rand.Rand) contender {
	return func(ply *lockstep.Ply) (_ engine.Action, score engine.Score) {
		action := game.Choose(ply.Step.Next, engine.Brief{
			Side: ply.Step.Next.Turn().First(), Level: level, Seed: random.Uint64(),
			Report: func(t engine.Thought) { score = t.Score },
		})
		return action, score
	}
}

// A seat makes a contender for a new game from a ply.
type seat func(start *lockstep.Ply) contender

func levelSeat(game games.Entry, level engine.Level, random *rand.Rand) seat {
	return func(*lockstep.Ply) contender { return builtIn(game, level, random) }
}

// outsideSeat starts an engine, for as long as the test lasts.
func outsideSeat(tb testing.TB, game games.Entry, program string, options uci.Options, each time.Duration) seat {
	tb.Helper()
	outside, err := uci.Start(tb.Context(), program, uci.UsualPatience)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(outside.Close)
	return func(start *lockstep.Ply) contender {
		if err := outside.NewGame(tb.Context(), game.Name, start.Line()[0].Step.Next, options); err != nil {
			tb.Fatal(err)
		}
		return func(ply *lockstep.Ply) (engine.Action, engine.Score) {
			thought, err := outside.Think(tb.Context(), ply, uci.Limit{Time: each})
			if err != nil {
				tb.Fatalf("%v, in %s", err, game.Position(ply.Step.Next))
			}
			return thought.Line[0], thought.Score
		}
	}
}

func advance(tb testing.TB, ply *lockstep.Ply, action engine.Action) *lockstep.Ply {
	tb.Helper()
	next, err := sandbox.Branch(ply, action)
	if err != nil {
		tb.Fatal(err)
	}
	return next
}

// opening is a numbered start: a seeded arrangement or layout, and a few actions of level 3. Of five boards it takes one.
func opening(tb testing.TB, game games.Entry, number int) *lockstep.Ply {
	tb.Helper()
	options, err := game.Complete(nil)
	if err != nil {
		tb.Fatal(err)
	}
	lanes, err := game.Rules().Start(engine.Setup{Options: options, Seed: sha256.Sum256(fmt.Append(nil, number))})
	if err != nil {
		tb.Fatal(err)
	}
	start := &lockstep.Ply{Side: engine.Nobody, Step: engine.Step{Next: lanes[number%len(lanes)]}}
	opener := builtIn(game, 3, seeded(number))
	for {
		ply := start
		for plies := 0; plies < 4 && !ply.Step.Next.Outcome().Over(); plies++ {
			action, _ := opener(ply)
			ply = advance(tb, ply, action)
		}
		if !ply.Step.Next.Outcome().Over() {
			return ply
		}
	}
}

func seeded(number int) *rand.Rand { return rand.New(rand.NewPCG(uint64(number), 0)) }

// duel gives the winner, or Nobody. Any draw that may be claimed is. If resigning is allowed, a game ends once both sides
// have agreed for three moves that one of them is hopelessly behind, or from move 40 for six that it is dead level.
func duel(tb testing.TB, ply *lockstep.Ply, sides [2]contender, resigning bool) engine.Side {
	tb.Helper()
	const longest, hopeless, agreed, late, level = 400, 900, 6, 80, 8
	var ahead [2]int
	var drawish int
	for plies := range longest {
		state := ply.Step.Next
		if ending := state.Outcome(); ending.Over() {
			return ending.Winner
		} else if len(state.Claims()) > 0 {
			break
		}
		mover := state.Turn().First()
		action, score := sides[mover](ply)
		leader := mover
		if score < 0 {
			leader = mover.Other()
		}
		ahead[leader], ahead[leader.Other()] = ahead[leader]+1, 0
		if max(score, -score) < hopeless {
			ahead[leader] = 0
		}
		if resigning && ahead[leader] >= agreed {
			return leader
		}
		drawish++
		if plies < late || max(score, -score) > level {
			drawish = 0
		}
		if resigning && drawish >= 2*agreed {
			break
		}
		ply = advance(tb, ply, action)
	}
	return engine.Nobody
}

// A tally is one contender's results.
type tally struct{ won, drawn, lost int }

// playPair plays an opening with each colour.
func (t *tally) playPair(tb testing.TB, start *lockstep.Ply, resigning bool, own, other seat) {
	tb.Helper()
	for side := range engine.Nobody {
		var sides [2]contender
		sides[side], sides[side.Other()] = own(start), other(start)
		switch duel(tb, start, sides, resigning) {
		case side:
			t.won++
		case engine.Nobody:
			t.drawn++
		default:
			t.lost++
		}
	}
}

func (t tally) games() float64 { return float64(t.won + t.drawn + t.lost) }
func (t tally) share() float64 { return (float64(t.won) + float64(t.drawn)/2) / t.games() }

// interval is Wilson's, at 95%. Draws make the true one narrower.
func (t tally) interval() (low, high float64) {
	const z = 1.96
	n, p := t.games(), t.share()
	middle, reach := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return (middle - reach) / (1 + z*z/n), (middle + reach) / (1 + z*z/n)
}

func (t tally) report(b *testing.B) {
	b.Helper()
	low, high := t.interval()
	for unit, value := range map[string]float64{
		"ns/op": 0, "%score": 100 * t.share(), "%low": 100 * low, "%high": 100 * high,
		"won": float64(t.won), "drawn": float64(t.drawn), "lost": float64(t.lost),
	} {
		b.ReportMetric(value, unit)
	}
}

func TestTheIntervalIsWilsons(t *testing.T) {
	low, high := tally{won: 45, drawn: 10, lost: 45}.interval()
	if got := fmt.Sprintf("%.3f %.3f", low, high); got != "0.404 0.596" {
		t.Errorf("half of 100 games gives %s", got)
	}
}
