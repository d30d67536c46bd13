// Package courier hands an opponent the news of a closed match, and gets a damaged match back from one.
// It shows nothing, and shares nothing with anybody else.
package courier

import (
	"sync"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/library"
	"rookery/ui/internal/online"
	"rookery/ui/internal/wait"
)

// A Courier acts for matches that are closed or damaged.
type Courier struct{ network *online.Network }

// Register starts it.
func Register(n *online.Network) Courier {
	c := Courier{n}
	n.OnWanted = c.answer
	n.Node.Serve(service, c.serveCopy)
	n.Go(c.greetArrivals)
	return c
}

// hasNews reports that the opponent may lack the match's end, or a move that has been left waiting.
func hasNews(s library.Summary) bool {
	return s.Problem == nil && (s.Result.Over() || s.Details.Unsent)
}

// answer lets an opponent fetch the news of a closed match, or bring it. Otherwise the match stays closed:
// answering would make it look as if the player were at the board.
func (c Courier) answer(from lockstep.Key, hello p2p.Hello) {
	switch s, err := c.network.Home.Library.Summary(hello.Match); {
	case library.IsDamage(err):
		// The opponent dials again in a moment.
		c.network.Go(func() { c.recoverFrom(from, []library.Summary{s}) })
	case err != nil || hello.Errand == p2p.ToTalk && s.Details.Settled:
	case hasNews(s) || hello.Errand != p2p.ToPlay:
		c.deliver(s, from)
	}
}

func (c Courier) deliver(s library.Summary, to lockstep.Key) {
	if !s.Local() && s.SideOf(to) != engine.Nobody {
		c.network.Deliver(s.ID)
	}
}

// greetArrivals hands each peer who enters the lobby the news that it may lack, and asks it for what is damaged here.
func (c Courier) greetArrivals() {
	n, present := c.network, map[lockstep.Key]bool{}
	wait.Follow(n.Context, n.Changed, func() {
		before := present
		present = map[lockstep.Key]bool{}
		// History reports a folder that cannot be read.
		unsettled := sync.OnceValues(n.Home.Library.Unsettled)
		for _, p := range n.Lobby.Peers() {
			present[p.Key] = true
			if before[p.Key] {
				continue
			}
			matches, _ := unsettled()
			for _, s := range matches {
				if hasNews(s) && !s.ByPost() {
					c.deliver(s, p.Key)
				}
			}
			n.Go(func() { c.recoverFrom(p.Key, matches) })
		}
	})
}
