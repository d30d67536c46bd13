package app

import (
	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
)

// hasNews reports that the opponent may lack the match's end, or a move that has been left waiting.
func (s Summary) hasNews() bool { return s.Problem == nil && (s.Result.Over() || s.Details.Unsent) }

// Wanted lets an opponent fetch the news of a closed match, or bring it. Otherwise the match stays closed:
// answering would make it look as if the player were at the board.
func (h handler) Wanted(from lockstep.Key, hello p2p.Hello) {
	if !h.running() {
		return
	}
	switch s, err := h.home.summary(hello.Match); {
	case isDamage(err):
		// The opponent dials again in a moment.
		h.spawn(func() { h.recoverFrom(from, []Summary{s}) })
	case err != nil || hello.Errand == p2p.ToTalk && s.Details.Settled:
	case s.hasNews() || hello.Errand != p2p.ToPlay:
		h.deliver(s, from)
	}
}

// deliver opens a match for as long as it takes to merge the two records.
func (n *Network) deliver(s Summary, to lockstep.Key) {
	if s.Local() || s.SideOf(to) == engine.Nobody {
		return
	}
	n.home.tables.opening.Lock()
	defer n.home.tables.opening.Unlock()
	if n.table(s.ID) != nil {
		return
	}
	if t, err := n.openLocked(s.ID, TableConfig{courier: true}); err == nil {
		n.workers.Go(t.Close)
	}
}

// greetArrivals hands each peer who enters the lobby the news that it may lack, and asks it for what is damaged here.
func (n *Network) greetArrivals() {
	present := map[lockstep.Key]bool{}
	for n.ctx.Err() == nil {
		changed, before := n.Changed(), present
		present = map[lockstep.Key]bool{}
		var arrivals []lockstep.Key
		for _, p := range n.Peers() {
			present[p.Key] = true
			if !before[p.Key] {
				arrivals = append(arrivals, p.Key)
			}
		}
		var unsettled []Summary
		if len(arrivals) > 0 {
			unsettled, _ = n.home.Unsettled() // History reports a folder that cannot be read
		}
		for _, key := range arrivals {
			for _, s := range unsettled {
				if s.hasNews() {
					n.deliver(s, key)
				}
			}
			n.spawn(func() { n.recoverFrom(key, unsettled) })
		}
		waitFor(n.ctx, changed)
	}
}
