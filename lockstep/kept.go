package lockstep

import (
	"time"

	"rookery/engine"
	"rookery/engine/message"
)

// A keptMove is an action that the player has made while the home may not sign one. It is private until the home is
// level, and is dropped if the opponent then shows that the match had gone further.
type keptMove struct {
	_         struct{} `cbor:",toarray"`
	After     engine.Hash
	Entry     entry
	Spent     Millis
	UnixMilli int64

	next *node // what it leads to
}

func (m *Match) keepMove(at *node, side engine.Side, e entry, now Instant) error {
	if _, kept := m.kept[at.id]; kept {
		return message.Errorf("your move is saved, and waits for the opponent")
	}
	k := keptMove{After: at.id, Entry: e, Spent: millis(m.timers[at.lane].used(now)), UnixMilli: now.Wall.UnixMilli()}
	if m.record.running(at) == side && k.Spent.Duration() >= at.clocks[side] {
		return message.Errorf("your time has run out")
	}
	if err := m.resumeKept(k, side); err != nil {
		return err
	}
	m.timers[at.lane].keptAt = now.Awake
	m.store(item{Kept: &k})
	return nil
}

func (m *Match) resumeKept(k keptMove, side engine.Side) (err error) {
	at := m.record.nodes[k.After]
	k.next, err = m.record.follow(at, side, m.placed(k.Entry, at, side, k.Spent.Duration()))
	if err == nil {
		m.kept[k.After] = k
	}
	return err
}

// placed completes an entry for a head, but for its state hash.
func (m *Match) placed(e entry, at *node, side engine.Side, used time.Duration) entry {
	e.Lane, e.Number, e.Previous = at.lane, at.number+1, at.id
	if m.record.running(at) == side {
		e.Used, e.Lag = millis(min(used, at.clocks[side])), millis(m.timers[at.lane].unforgiven)
	} else if at.slow && m.record.idles(at) {
		e.Used = millis(used)
	}
	return e
}
