package uci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"rookery/engine"
	"rookery/engine/chess"
)

// A search runs beside the reading of commands. A nil one has ended.
type search struct {
	orders
	cancel   context.CancelFunc
	pondered func()
	done     chan struct{}
}

// start answers with a move whatever has gone wrong, because the other program waits for one.
func (s *server) start(words []string) *search {
	g := s.game
	ctx, cancel := context.WithCancel(context.Background())
	r := &search{cancel: cancel, done: make(chan struct{})}
	if g == nil {
		s.complain(cmp.Or(s.unknown, errors.New("the last position could not be read")))
	} else {
		r.orders = readOrders(words, g)
	}
	r.infinite, r.ponder = slices.Contains(words, "infinite"), slices.Contains(words, "ponder")
	var hurried atomic.Bool
	free := make(chan struct{})
	r.pondered = sync.OnceFunc(func() {
		if r.infinite {
			return
		}
		close(free)
		if r.limit > 0 {
			time.AfterFunc(r.limit, cancel)
		}
		if r.enough > 0 {
			time.AfterFunc(r.enough, func() { hurried.Store(true) })
		}
	})
	if !r.ponder {
		r.pondered()
	}
	tell, kingTakesRook := s.teller(), s.chess960
	r.Report = func(thoughts []engine.Thought) {
		tell(thoughts)
		if hurried.Load() {
			cancel()
		}
	}
	think := s.thinker(r.orders)
	go func() {
		defer close(r.done)
		defer cancel()
		answer := nullMove
		if g != nil && !g.Outcome().Over() {
			answer = lineWords(g, []engine.Action{think(ctx, g)}, kingTakesRook)
		}
		select {
		case <-free:
		case <-ctx.Done():
		}
		s.say("bestmove " + answer)
	}()
	return r
}

// teller prints the lines of a search that begins now.
func (s *server) teller() func([]engine.Thought) {
	g, began, kingTakesRook := s.game, time.Now(), s.chess960
	return func(thoughts []engine.Thought) {
		spent := time.Since(began)
		for i, t := range thoughts {
			s.say(fmt.Sprintf("info depth %d multipv %d score %s nodes %d nps %.0f time %d pv %s",
				t.Depth, i+1, scoreWords(t.Score), t.Nodes, float64(t.Nodes)/max(spent, time.Microsecond).Seconds(),
				spent.Milliseconds(), lineWords(g, t.Line, kingTakesRook)))
		}
	}
}

// unlimitedNodes answer a go with no limit at all, in under a second.
const unlimitedNodes = 600_000

// thinker is the searcher or a level, as the settings are now.
func (s *server) thinker(o orders) func(context.Context, *chess.Game) engine.Action {
	if level := s.level; level != fullStrength {
		if o.infinite && o.Nodes == 0 {
			o.Nodes = math.MaxInt64
		}
		return func(ctx context.Context, g *chess.Game) engine.Action {
			return g.Choose(engine.Brief{
				Side: g.Mover(), Level: engine.Level(level), Seed: rand.Uint64(), Only: o.Only, Depth: o.Depth, Nodes: o.Nodes,
				Stop: func() bool { return ctx.Err() != nil }, Report: func(t engine.Thought) { o.Report([]engine.Thought{t}) },
			})
		}
	}
	if !o.infinite && o.limit == 0 && o.Depth == 0 && o.Nodes == 0 {
		o.Nodes = unlimitedNodes
	}
	s.prepare()
	searcher := s.searcher
	o.Lines = s.lines
	return func(ctx context.Context, g *chess.Game) engine.Action {
		return searcher.Analyse(ctx, g, o.Question)[0].Line[0]
	}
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
