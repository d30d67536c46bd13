package lockstep

import (
	"slices"
	"time"

	"rookery/engine"
)

// An Instant is one reading of two clocks.
type Instant struct {
	Wall  time.Time     // goes on through sleep and restarts, but can be set
	Awake time.Duration // monotonic, from any origin that holds while the match runs
}

// A timer measures the turn in progress in one lane, and keeps the reckoning of the opponent's lag.
type timer struct {
	head       *node
	since      Instant
	allowance  time.Duration
	unforgiven time.Duration
	behind     time.Duration // how much more than we do the opponent counts against our turn, as it said at a resync
	// restarted marks a turn that began before this program did. Its length says nothing about the opponent's link.
	restarted bool
}

// waited is the time spent awake since the head came, less the step's pause.
func (t timer) waited(now Instant) time.Duration { return max(0, now.Awake-t.since.Awake-t.head.pause) }

// used is what a mover signs. It counts sleep too, or closing the lid would stop the clock.
func (t timer) used(now Instant) time.Duration {
	return max(t.waited(now), now.Wall.Round(0).Sub(t.since.Wall.Round(0))-t.head.pause)
}

// counted is what the waiting player holds against the mover's clock. It is negative while the pause or the allowance lasts.
func (t timer) counted(now Instant) time.Duration {
	return now.Awake - t.since.Awake - t.head.pause + t.unforgiven - t.allowance
}

func (t *timer) restore(m mark, now Instant) {
	wall := time.UnixMilli(m.UnixMilli)
	t.since = Instant{wall, now.Awake - max(0, now.Wall.Sub(wall))}
	t.allowance, t.unforgiven, t.restarted = m.Allowance.Duration(), m.Unforgiven.Duration(), true
}

// reckon sets the wait against the time that the opponent signed, and forgives what the allowance covers.
func (t *timer) reckon(signed time.Duration, now Instant) {
	lag := max(0, t.waited(now)-signed)
	forgiven := min(lag, t.allowance)
	t.unforgiven += lag - forgiven
	t.allowance = min(t.allowance-forgiven+lagRefill, lagCap)
}

func (m *Match) startTimers(now Instant) {
	for lane := len(m.timers); lane < len(m.record.lanes); lane++ {
		m.timers = append(m.timers, timer{head: m.record.head(Lane(lane)), since: now, allowance: lagStart})
	}
}

func (m *Match) advanceTimers(now Instant) {
	starting := len(m.timers) == 0
	m.startTimers(now)
	for lane := range m.timers {
		t, head := &m.timers[lane], m.record.head(Lane(lane))
		if starting {
			m.restartTimer(Lane(lane), now)
		}
		if t.head == head {
			continue
		}
		if m.record.running(t.head) == head.author && !m.plays(head.author) && !t.restarted {
			t.reckon(head.used, now)
		}
		// Entries that come while we catch up were written at times that we did not see.
		t.head, t.restarted, t.behind = head, !m.peer.levelled, 0
		m.restartTimer(Lane(lane), now)
	}
}

func (m *Match) restartTimer(lane Lane, now Instant) {
	t := &m.timers[lane]
	t.since = now
	if m.record.running(t.head) != engine.Nobody {
		m.store(item{Mark: &mark{Lane: lane, UnixMilli: now.Wall.UnixMilli(), Allowance: millis(t.allowance), Unforgiven: millis(t.unforgiven)}})
	}
}

const never = time.Duration(1<<63 - 1)

// untilClaim is how long the waiting player has yet to wait before claiming a lane: for the
// opponent's time to run out by our reckoning, and for the opponent to count as gone.
func (m *Match) untilClaim(lane Lane, now Instant) (outOfTime, gone time.Duration) {
	t := m.timers[lane]
	mover := t.head.writer()
	timed, owing := m.record.running(t.head) == mover && m.underWay(), t.head.owesReveal() == mover
	outOfTime, gone = never, never
	if mover == engine.Nobody || m.plays(mover) || !m.plays(mover.Other()) || m.result.Over() || m.record.claimants(lane)[mover.Other()] {
		return outOfTime, gone
	}
	if timed && m.peer.levelled {
		outOfTime = t.head.clocks[mover] - t.counted(now)
	}
	// An opponent that keeps a stream open but never says what it holds is as good as gone.
	switch apart := !m.peer.linked || !m.peer.levelled; {
	case !apart && owing:
		// A reveal takes no thought, so this one is being withheld.
		gone = max(m.peer.linkedSince.Awake, t.since.Awake) + claimAfter - now.Awake
	case apart && (timed || owing && mover == engine.Black):
		// White may leave an untimed match with its reveal due, having seen nothing. Black has seen White's.
		gone = max(m.peer.apartSince.Awake, t.since.Awake) + claimAfter - now.Awake
	}
	return outOfTime, gone
}

// underWay reports that both players have acted in some lane.
func (m *Match) underWay() bool {
	return slices.ContainsFunc(m.timers, func(t timer) bool { return t.head.bothActed() })
}

func (m *Match) untilAbort(now Instant) time.Duration {
	wait := abortAfter
	for _, t := range m.timers {
		// An opponent who is there may rightly take a while over a setup.
		if m.peer.linked {
			wait = max(wait, abortAfter+engine.SetupTime(t.head.game()))
		}
	}
	switch {
	case m.result.Over() || m.underWay():
		return never
	case m.local():
		return 0
	}
	return m.lastChange.Awake + wait - now.Awake
}

// Deadline is how soon Tick must be called, or the view changes by itself. It is false if neither will happen.
func (m *Match) Deadline(now Instant) (time.Duration, bool) {
	soonest := never
	consider := func(d time.Duration) {
		if d > 0 {
			soonest = min(soonest, d)
		}
	}
	consider(m.untilAbort(now))
	for lane, t := range m.timers {
		outOfTime, gone := m.untilClaim(Lane(lane), now)
		consider(outOfTime)
		consider(gone)
		if mover := m.record.running(t.head); m.plays(mover) && m.cannotWrite() == nil {
			consider(max(time.Millisecond, t.head.clocks[mover]-t.used(now)))
		}
	}
	return soonest, soonest != never
}
