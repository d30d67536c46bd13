package app

import "rookery/lockstep"

// Wanted lets an opponent fetch the end of a closed match, or bring it. A match that both hold to be
// unfinished stays closed: answering would make it look as if the player were at the board.
func (h handler) Wanted(from lockstep.Key, id lockstep.MatchID, overThere bool) {
	if s, err := h.home.summary(id); err == nil && (s.Result.Over() || overThere) && h.running() {
		h.deliver(s, from)
	}
}

// deliver opens a match for as long as it takes to merge the two records.
func (n *Network) deliver(s Summary, to lockstep.Key) {
	if s.Local() || s.Terms.Players[seatOf(s.Terms, to)].Key != to {
		return
	}
	n.opening.Lock()
	defer n.opening.Unlock()
	if n.table(s.ID) != nil {
		return
	}
	if t, err := n.openLocked(s.ID, TableConfig{courier: true}); err == nil {
		n.workers.Go(t.Close)
	}
}

// deliverToArrivals hands each peer who enters the lobby the ends of matches that it may lack.
func (n *Network) deliverToArrivals() {
	present := map[lockstep.Key]bool{}
	for {
		changed, before := n.Changed(), present
		present = map[lockstep.Key]bool{}
		var arrivals []lockstep.Key
		for _, p := range n.Peers() {
			if present[p.Key] = true; !before[p.Key] {
				arrivals = append(arrivals, p.Key)
			}
		}
		if len(arrivals) > 0 {
			unsettled, _ := n.home.Unsettled() // History reports a folder that cannot be read
			for _, s := range unsettled {
				for _, key := range arrivals {
					if s.Problem == nil && s.Result.Over() {
						n.deliver(s, key)
					}
				}
			}
		}
		select {
		case <-changed:
		case <-n.ctx.Done():
			return
		}
	}
}
