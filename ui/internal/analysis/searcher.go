// Package analysis runs the computer at full strength on several threads. It knows no match, no protocol and no screen.
package analysis

import (
	"context"
	"sync"
	"sync/atomic"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/ui/internal/wait"
)

// A Searcher answers questions about the states of one game, one at a time, and remembers what it has seen.
// Its threads all search the same state, and help one another through their table.
type Searcher struct {
	analysts []engine.Analyst // the first gives the answers
}

// New makes one with a table of some size.
func New(game games.Entry, memory engine.Megabytes, threads int) *Searcher {
	if game.Family == games.Flick {
		threads = 1 // it has no table
	}
	return &Searcher{Team(game, memory, threads)}
}

// Team makes some analysts that share a table.
func Team(game games.Entry, memory engine.Megabytes, size int) []engine.Analyst {
	team := []engine.Analyst{game.Analyst(memory)}
	for len(team) < size {
		team = append(team, team[0].Colleague())
	}
	return team
}

// A tally is one thread's count of nodes, alone in its cache line.
type tally struct {
	atomic.Int64
	_ [120]byte
}

// Analyse gives the best lines so far as soon as the context ends. Nodes are counted over all threads. The question's Stop
// is not used.
func (s *Searcher) Analyse(ctx context.Context, state engine.Game, q engine.Question) []engine.Thought {
	ctx, cancel := context.WithCancel(ctx)
	ended, tallies := wait.Ended(ctx), make([]tally, len(s.analysts))
	others := func() (nodes int64) {
		for i := range tallies[1:] {
			nodes += tallies[1+i].Load()
		}
		return nodes
	}
	counted := func(thoughts []engine.Thought) []engine.Thought {
		nodes := others()
		for i := range thoughts {
			thoughts[i].Nodes += nodes
		}
		return thoughts
	}
	var helpers sync.WaitGroup
	for i, helper := range s.analysts[1:] {
		helpers.Go(func() {
			helper.Analyse(state, engine.Question{Lines: q.Lines, Only: q.Only, Stop: func(nodes int64) bool {
				tallies[1+i].Store(nodes)
				return ended()
			}})
		})
	}
	own := q
	own.Stop = func(nodes int64) bool { return ended() || q.Nodes > 0 && nodes+others() > q.Nodes }
	if q.Report != nil {
		own.Report = func(thoughts []engine.Thought) { q.Report(counted(thoughts)) }
	}
	thoughts := s.analysts[0].Analyse(state, own)
	cancel()
	helpers.Wait()
	return counted(thoughts)
}
