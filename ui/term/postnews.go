package term

import (
	"slices"
	"sync"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/table"
)

// postNews tells what letters bring, to any number of matches and from any goroutine.
type postNews struct {
	console *console

	mu       sync.Mutex
	last     lockstep.MatchID // that was told of
	ended    []lockstep.MatchID
	finished bool
}

func (c *console) newPostNews() *postNews { return &postNews{console: c} }

func (p *postNews) locked(say func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return say()
}

func (p *postNews) hear(u session.Update) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.finished {
		p.tell(u)
	}
}

func (p *postNews) narrator(v lockstep.View) *narrator {
	game, _ := games.Find(v.Terms.Conditions.Game) // the match has been replayed by its rules
	n := p.console.newNarrator(nil, game, table.Seats{})
	n.view, n.match = v, v.ID.String()
	if p.last != v.ID {
		p.last = v.ID
		n.sayf("Match %s against %s:", v.ID.Short(), n.name(n.ownSide().Other()))
	}
	return n
}

// tell needs the lock.
func (p *postNews) tell(u session.Update) {
	for _, event := range u.Events {
		if _, ended := event.(lockstep.Ended); !ended {
			p.narrator(u.View).tell(event, false)
		} else if !slices.Contains(p.ended, u.View.ID) {
			p.ended = append(p.ended, u.View.ID)
		}
	}
}

// finish tells the ends, which come last, when it is known whether they are delivered. Nothing is told after it.
func (p *postNews) finish(h *home.Home) {
	p.mu.Lock()
	ended := p.ended
	p.finished = true
	p.mu.Unlock()
	for _, id := range ended {
		u, err := h.Matches.Step(id, func(*lockstep.Match, lockstep.Instant) error { return nil })
		switch {
		case err != nil:
			p.console.complain(err)
		case u.View.Result.Over():
			p.narrator(u.View).finish()
		default:
			p.console.sayf("Match %s goes on: %s", id.Short(), describe.ByPost(u.View, time.Now()))
		}
	}
}
