package lockstep

import (
	"bytes"
	"cmp"
	"slices"

	"rookery/engine"
	"rookery/lockstep/canon"
)

// A lane forks where one player has signed two entries after the same one. A cheat does that, and so do two copies of an
// honest home. The line takes the branch on which the opponent has built, so the other changes nothing.

// A vouching is a side's note that names a node, and so shows that the side holds it.
type vouching struct {
	side engine.Side
	at   *node
}

func (r *Record) vouch(seat Seat, at *node) {
	r.vouchings = append(r.vouchings, vouching{r.sides[seat], at})
}

// A branch sums up a node and all that follows it.
type branch struct {
	tip            *node   // of its best line
	signed         [2]bool // by each side
	ended, claimed bool
}

func (b *branch) absorb(other branch) {
	for side, signed := range other.signed {
		b.signed[side] = b.signed[side] || signed
	}
	b.ended, b.claimed = b.ended || other.ended, b.claimed || other.claimed
}

// beats decides between two branches of one writer. Last come the outcome that is worst for the writer, and the ids.
func (b branch) beats(other branch, writer engine.Side) bool {
	merits := func(b branch) []int {
		winner := b.tip.outcome.Winner
		return []int{
			count(b.signed[writer.Other()]), count(b.ended), count(b.claimed),
			int(b.tip.number), count(winner == writer.Other()), count(winner != writer),
		}
	}
	return cmp.Or(slices.Compare(merits(b), merits(other)), bytes.Compare(b.tip.id[:], other.tip.id[:])) > 0
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// retrace chooses each lane's line anew, from the set of messages alone.
func (r *Record) retrace() {
	own, next := map[*node]branch{}, map[*node]branch{}
	for _, v := range r.vouchings {
		b := own[v.at]
		b.signed[v.side] = true
		b.claimed = slices.ContainsFunc(r.claims, func(c claim) bool { return c.at == v.at })
		own[v.at] = b
	}
	// Each entry comes after its parent, so backwards all of a node's branches are known before it.
	for _, held := range slices.Backward(r.messages) {
		n := r.nodes[held.id]
		if n == nil {
			continue
		}
		b := own[n]
		b.tip, b.signed[n.author], b.ended = cmp.Or(next[n].tip, n), true, n.outcome.Over()
		b.absorb(next[n])
		if rival, forked := next[n.parent]; !forked || b.beats(rival, n.author) {
			next[n.parent] = b
		}
	}
	for lane, line := range r.lanes {
		if tip := next[line[0]].tip; tip != nil && tip != r.head(Lane(lane)) {
			r.switchTo(tip)
		}
	}
}

func (r *Record) switchTo(tip *node) {
	var added []*node
	fork := tip
	for ; !r.onLine(fork); fork = fork.parent {
		added = append(added, fork)
	}
	if head := r.head(tip.lane); head.ply != fork.ply {
		r.events = append(r.events, TookBack{tip.lane, fork.number + 1, fork.ply})
	}
	r.lanes[tip.lane] = slices.Clip(r.lanes[tip.lane][:fork.number+1])
	for _, n := range slices.Backward(added) {
		r.extendLine(n)
	}
}

// threatened gives the head of the line from which an entry would fork off, if the other player has yet to build on that.
func (r *Record) threatened(m envelope) (*node, bool) {
	if m.Kind != kindEntry {
		return nil, false
	}
	e, err := canon.Decode[entry](m.Body)
	parent := r.nodes[e.Previous]
	if err != nil || !r.onLine(parent) || parent == r.head(parent.lane) || r.held[m.id(r.id)] {
		return nil, false
	}
	built := slices.ContainsFunc(r.lanes[parent.lane][parent.number+1:], func(n *node) bool {
		return n.author != r.sides[m.Signer]
	})
	return r.head(parent.lane), !built
}

// forkers marks the seats that have signed more than so many surplus entries.
func (r *Record) forkers(allowed int) [2]bool {
	return [2]bool{r.forks[Host] > allowed, r.forks[Guest] > allowed}
}
