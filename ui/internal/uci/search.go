package uci

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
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
	brief            engine.Brief
	limit            time.Duration // 0 if there is none
	infinite, ponder bool
}

func readOrders(words []string, g *chess.Game, level engine.Level) orders {
	const most = 1 << 40
	o := orders{brief: engine.Brief{Side: g.Mover(), Level: level, Seed: rand.Uint64()}}
	numbers, listing := map[string]int64{}, false
	for i, word := range words {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil && i > 0 {
			numbers[words[i-1]] = min(max(n, 0), most)
		} else if action, err := g.Parse(word); err == nil && listing {
			o.brief.Only = append(o.brief.Only, action)
		}
		listing = listing || word == "searchmoves"
		o.infinite = o.infinite || word == "infinite"
		o.ponder = o.ponder || word == "ponder"
	}
	millis := func(name string) time.Duration { return time.Duration(numbers[name]) * time.Millisecond }
	initial := g.Mover().String()[:1]
	if _, timed := numbers[initial+"time"]; timed {
		o.limit = Share(millis(initial+"time"), millis(initial+"inc"), int(min(numbers["movestogo"], math.MaxInt16)))
	}
	if _, fixed := numbers["movetime"]; fixed {
		o.limit = max(time.Millisecond, millis("movetime"))
	}
	o.brief.Depth, o.brief.Nodes = int(min(max(numbers["depth"], 2*numbers["mate"]), math.MaxInt16)), numbers["nodes"]
	if o.infinite && o.brief.Nodes == 0 {
		o.brief.Nodes = math.MaxInt64
	}
	return o
}

// A search runs beside the reading of commands. A nil one has ended.
type search struct {
	orders
	cancel   context.CancelFunc
	pondered func()
	done     chan struct{}
}

// start answers with a move whatever has gone wrong, because the other program waits for one.
func (s *server) start(words []string) *search {
	const nullMove = "0000"
	g := s.game
	if g == nil {
		s.complain(errors.New("the last position could not be read"))
	}
	if g == nil || g.Outcome().Over() {
		s.say("bestmove " + nullMove)
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	began, kingTakesRook, free := time.Now(), s.chess960, make(chan struct{})
	r := &search{orders: readOrders(words, g, s.level), cancel: cancel, done: make(chan struct{})}
	r.pondered = sync.OnceFunc(func() {
		if r.limit > 0 {
			time.AfterFunc(r.limit, cancel)
		}
		if !r.infinite {
			close(free)
		}
	})
	if !r.ponder {
		r.pondered()
	}
	r.brief.Stop = func() bool { return ctx.Err() != nil }
	r.brief.Report = func(t engine.Thought) {
		spent := time.Since(began)
		s.say(fmt.Sprintf("info depth %d score %s nodes %d nps %.0f time %d pv %s",
			t.Depth, scoreWords(t.Score), t.Nodes, float64(t.Nodes)/max(spent, time.Microsecond).Seconds(),
			spent.Milliseconds(), lineWords(g, t.Line, kingTakesRook)))
	}
	go func() {
		defer close(r.done)
		defer cancel()
		best := g.Choose(r.brief)
		select {
		case <-free:
		case <-ctx.Done():
		}
		s.say("bestmove " + lineWords(g, []engine.Action{best}, kingTakesRook))
	}()
	return r
}

func (r *search) stop() {
	if r != nil {
		r.cancel()
		<-r.done
	}
}

func (r *search) stopPondering() {
	if r != nil {
		r.pondered()
		r.ponder = false
	}
}

// finish waits for a search, or stops one that would never end.
func (r *search) finish() {
	if r != nil && !r.infinite && !r.ponder {
		<-r.done
	}
	r.stop()
}

func scoreWords(score engine.Score) string {
	switch plies, forced := score.Forced(); {
	case forced && score > 0:
		return fmt.Sprint("mate ", (plies+1)/2)
	case forced:
		return fmt.Sprint("mate ", -(plies+1)/2)
	}
	return fmt.Sprint("cp ", score)
}

func lineWords(g *chess.Game, line []engine.Action, kingTakesRook bool) string {
	var words []string
	for _, action := range line {
		word := string(action)
		for _, m := range g.Undrawn().Moves() {
			if kingTakesRook && m.Action == action && m.Rook != chess.NoSquare {
				word = m.From.String() + m.Rook.String()
			}
		}
		var err error
		if g, err = after(g, string(action)); err != nil {
			break
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
