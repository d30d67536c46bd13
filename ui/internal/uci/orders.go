package uci

import (
	"math"
	"strconv"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
)

// Share is how much of a clock one move may take. MovesToGo is 0 if the clock must last to the end.
func Share(left, increment time.Duration, movesToGo int) time.Duration {
	const expectedMoves = 30
	if movesToGo <= 0 || movesToGo > expectedMoves {
		movesToGo = expectedMoves
	}
	return max(time.Millisecond, min(left/time.Duration(movesToGo)+increment*3/4, left/2))
}

// orders are the words after go.
type orders struct {
	engine.Question
	// After enough no deeper pass is begun, and at limit the search is stopped. Each is 0 if there is none.
	enough, limit    time.Duration
	infinite, ponder bool
}

func readOrders(words []string, g *chess.Game) (o orders) {
	const most, longestProof = 1 << 40, 5
	numbers, listing := map[string]int64{}, false
	for i, word := range words {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil && i > 0 {
			numbers[words[i-1]] = min(max(n, 0), most)
		} else if action, err := g.Parse(word); err == nil && listing {
			o.Only = append(o.Only, action)
		}
		listing = listing || word == "searchmoves"
	}
	millis := func(name string) time.Duration { return time.Duration(numbers[name]) * time.Millisecond }
	initial := g.Mover().String()[:1]
	if _, timed := numbers[initial+"time"]; timed {
		left := millis(initial + "time")
		share := Share(left, millis(initial+"inc"), int(min(numbers["movestogo"], math.MaxInt16)))
		o.enough, o.limit = share*2/3, max(share, min(3*share, left/3))
	}
	if _, fixed := numbers["movetime"]; fixed {
		o.enough, o.limit = 0, max(time.Millisecond, millis("movetime"))
	}
	o.Depth, o.Nodes = int(min(max(numbers["depth"], 2*numbers["mate"]), math.MaxInt16)), numbers["nodes"]
	o.Proof = int(min(2*numbers["mate"]-1, longestProof))
	return o
}
