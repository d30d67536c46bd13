package lockstep

import (
	"time"
)

// An outset is the last move that has left the home. The opponent's days begin then, and again when it is sure to have.
type outset struct {
	_    struct{} `cbor:",toarray"`
	Head shortID
	Sure bool
}

// setOut begins the opponent's days in each lane of a slow match whose last entry has just left.
func (m *Match) setOut(sure bool, now Instant) {
	left := make([]outset, len(m.timers))
	copy(left, m.post.Left)
	for lane, t := range m.timers {
		if o := m.outsetOf(t); t.head.slow && !m.plays(t.head.writer()) && (o == nil || sure && !o.Sure) {
			left[lane] = outset{Head: shortID(t.head.id[:]), Sure: sure}
			m.post.Left = left
			m.beginTurn(t.head, now)
		}
	}
}

// outsetOf is nil unless a lane's head has left the home.
func (m *Match) outsetOf(t timer) *outset {
	if lane := int(t.head.lane); lane < len(m.post.Left) && m.post.Left[lane].Head == shortID(t.head.id[:]) {
		return &m.post.Left[lane]
	}
	return nil
}

// waitedByPost is how long the opponent could have had its turn.
func (m *Match) waitedByPost(t timer, now Instant) time.Duration {
	if o := m.outsetOf(t); o != nil && o.Sure && m.record.idles(t.head) {
		return t.used(now)
	}
	return 0
}

// due is when a slow turn's days run out.
func (m *Match) due(t timer) time.Time {
	begun := t.head.slow && m.record.idles(t.head) && m.underWay() && (m.plays(t.head.writer()) || m.outsetOf(t) != nil)
	if !begun || m.local() {
		return time.Time{}
	}
	return t.since.Wall.Add(t.head.pause + m.record.idleLimit()).Round(0)
}

func boundedWait(said Millis) time.Duration { return min(said, millis(2*idleLimit)).Duration() }

// backdate charges the player here for a turn that had begun while the home was away. Nothing else counts against it,
// so a move that travels slowly costs neither player any time.
func (m *Match) backdate(lane Lane, begun time.Duration, now Instant) {
	if t := &m.timers[lane]; t.head.slow && m.plays(t.head.writer()) && begun > t.used(now) {
		t.since = now.less(begun + t.head.pause)
		m.storeMark(lane)
	}
}

// chargeAbsence does the same for a turn that has come over the link.
func (m *Match) chargeAbsence(now Instant) {
	if m.peer.levelled || m.peer.holds == nil {
		return
	}
	for lane, head := range m.peer.holds.Heads[:min(len(m.peer.holds.Heads), len(m.timers))] {
		if head.ID == m.timers[lane].head.id {
			m.backdate(Lane(lane), min(boundedWait(head.Elapsed), now.Wall.Sub(m.lastOnline)), now)
		}
	}
}
