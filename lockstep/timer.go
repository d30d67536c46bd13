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

// Since goes by whichever clock has run further.
func (i Instant) Since(earlier Instant) time.Duration {
	return max(i.Awake-earlier.Awake, i.Wall.Round(0).Sub(earlier.Wall.Round(0)))
}

func (i Instant) less(span time.Duration) Instant { return Instant{i.Wall.Add(-span), i.Awake - span} }

// A timer measures the turn in progress in one lane, and keeps the reckoning of the opponent's lag.
type timer struct {
	turn
	allowance  time.Duration
	unforgiven time.Duration
}

type turn struct {
	head   *node
	since  Instant
	keptAt time.Duration // when the player here made a move that is not yet signed

	// These concern the opponent's turn.
	missed   time.Duration // while this home was away
	excused  time.Duration // besides, because the opponent had not heard that the turn had begun
	pardoned bool          // it has been excused all that went before once
	// broken marks a turn in which the homes were apart. Its length says nothing about the opponent's link.
	broken bool
}

// used is what a mover signs. It counts sleep too, or closing the lid would stop the clock.
func (t turn) used(now Instant) time.Duration { return max(0, now.Since(t.since)-t.head.pause) }

// waited is how long this home has been there for the opponent's turn. It is negative while the step's pause lasts.
func (t turn) waited(now Instant) time.Duration {
	return now.Awake - t.since.Awake - t.head.pause - t.missed
}

// miss takes a span that has just ended out of the wait.
func (t *turn) miss(span time.Duration, now Instant) {
	t.missed, t.broken = min(t.missed+span, now.Awake-t.since.Awake), true
}

// counted is what the waiting player holds against the mover's clock. Some allowance always remains,
// so that a link which died before the mover's flag fell is known to be dead before any claim.
func (t timer) counted(now Instant) time.Duration {
	return t.waited(now) - t.excused + t.unforgiven - max(t.allowance, lagStart)
}

func (t *timer) restore(m mark, now Instant) {
	wall := time.UnixMilli(m.UnixMilli)
	closed := max(0, now.Wall.Sub(wall))
	t.since, t.missed, t.broken = Instant{wall, now.Awake - closed}, closed, true
	t.allowance, t.unforgiven = m.Allowance.Duration(), m.Unforgiven.Duration()
}

// chargeLag sets the wait against the time that the opponent signed, and forgives what the allowance covers.
func (t *timer) chargeLag(signed time.Duration, now Instant) {
	lag := max(0, t.waited(now)-signed)
	forgiven := min(lag, t.allowance)
	t.unforgiven += lag - forgiven
	t.allowance = min(t.allowance-forgiven+lagRefill, lagCap)
}

func (m *Match) startTimers(now Instant) {
	for lane := len(m.timers); lane < len(m.record.lanes); lane++ {
		m.timers = append(m.timers, timer{turn: turn{head: m.record.head(Lane(lane)), since: now}, allowance: lagStart})
	}
}

func (m *Match) advanceTimers(now Instant) {
	starting := len(m.timers) == 0
	m.startTimers(now)
	for lane := range m.timers {
		t, head := &m.timers[lane], m.record.head(Lane(lane))
		if t.head == head && !starting {
			continue
		}
		if head.parent == t.head && m.record.running(t.head) == head.author && !m.plays(head.author) && !t.broken {
			t.chargeLag(head.used, now)
		}
		m.beginTurn(head, now)
	}
}

func (m *Match) beginTurn(head *node, now Instant) {
	m.timers[head.lane].turn = turn{head: head, since: now, broken: m.own.parted}
	m.storeMark(head.lane)
}

func (m *Match) storeMark(lane Lane) {
	if t := m.timers[lane]; m.record.awaits(t.head) {
		m.store(item{Mark: &mark{
			Lane: lane, UnixMilli: t.since.Wall.UnixMilli(),
			Allowance: millis(t.allowance), Unforgiven: millis(t.unforgiven),
		}})
	}
}

// elapsed is how long a lane's turn has lasted, as this home tells the opponent.
func (m *Match) elapsed(t timer, now Instant) time.Duration {
	if k, kept := m.kept[t.head.id]; kept {
		return k.Spent.Duration()
	}
	if m.plays(t.head.writer()) {
		return t.used(now)
	}
	return max(0, t.waited(now))
}

// compareTurn squares the count of the opponent's turn with what the opponent says of it, after a span apart.
func (m *Match) compareTurn(lane Lane, theirs headRef, apart time.Duration, now Instant) {
	t := &m.timers[lane]
	switch waited := max(0, t.waited(now)); {
	case m.plays(t.head.writer()) || t.head.slow:
	case theirs.ID == t.head.id:
		if theirs.Elapsed > 0 {
			t.excused = min(t.excused, t.waited(now)-min(theirs.Elapsed, maxBase).Duration())
		}
	case theirs.Number >= t.head.number:
	case t.pardoned:
		// Only the time apart, or an opponent could stall for ever by saying that it lacks the move.
		t.excused = min(t.excused+apart, waited)
	case m.record.idles(t.head):
		m.beginTurn(t.head, now)
		t.pardoned = true
	default:
		t.excused, t.pardoned, t.broken = waited, true, t.broken || waited > 0 && m.peer.unanswered
	}
}

// settleTurns runs as the home becomes level. A turn that began while it was away has been running on its clock.
func (m *Match) settleTurns(now Instant) (charged bool) {
	for lane := range m.timers {
		t := &m.timers[lane]
		if !m.plays(m.record.running(t.head)) {
			continue
		}
		if k, kept := m.kept[t.head.id]; kept {
			t.since = now.less(k.Spent.Duration() + t.head.pause)
		}
		if lane >= len(m.peer.holds.Heads) || m.peer.holds.Heads[lane].ID != t.head.id {
			continue
		}
		if owed := min(min(m.peer.holds.Heads[lane].Elapsed, maxBase).Duration()-t.used(now), m.own.Away); owed > 0 {
			t.since, charged = now.less(t.used(now)+owed+t.head.pause), true
			m.storeMark(Lane(lane))
		}
	}
	return charged
}

const never = time.Duration(1<<63 - 1)

// untilClaim is how long the waiting player has yet to wait before claiming a lane: for the
// opponent's time to run out by our reckoning, and for the opponent to count as gone.
func (m *Match) untilClaim(lane Lane, now Instant) (outOfTime, gone time.Duration) {
	t := m.timers[lane]
	k, kept := m.kept[t.head.id]
	accused, began := t.head.writer(), t.since
	if kept {
		accused, began = accused.Other(), Instant{time.UnixMilli(max(k.UnixMilli, t.since.Wall.UnixMilli())), t.keptAt}
	}
	if accused >= engine.Nobody || m.plays(accused) || m.result.Over() ||
		m.offline && !t.head.slow || m.record.claimants(lane)[accused.Other()] {
		return never, never
	}
	// An opponent that keeps a stream open but never says what it holds is as good as gone.
	apart := !m.peer.heard || !m.peer.levelled
	apartFor := now.Awake - m.peer.apartSince.Awake
	timed, owing := m.record.running(t.head) != engine.Nobody && m.underWay(), t.head.owesReveal() == accused
	outOfTime, gone = never, never
	switch {
	case t.head.slow:
		if due := m.due(t); !due.IsZero() {
			gone = due.Sub(now.Wall)
		}
	case m.record.idles(t.head) && m.underWay() && (apart || !owing):
		gone = idleLimit - now.Wall.Sub(began.Wall)
		if apart {
			gone = max(gone, claimAfter-apartFor)
		}
	case m.own.explains(claimAfter):
		// The opponent may have claimed long ago.
	case apart && (timed || owing && !m.byPost() && (accused == engine.Black || m.record.terms.Conditions.Rated)):
		// White may leave a casual, untimed match with its reveal due, having seen nothing. Black has seen White's.
		gone = claimAfter - min(apartFor, now.Awake-began.Awake)
		if timed && m.peer.levelled {
			outOfTime = max(t.head.clocks[accused]-t.counted(now), findOutWithin-apartFor)
		}
	case !apart:
		if timed {
			outOfTime = t.head.clocks[accused] - t.counted(now)
		}
		if owing {
			// A reveal takes no thought, so this one is being withheld.
			gone = max(m.peer.heardSince.Awake, began.Awake) + claimAfter - now.Awake
		}
	}
	if m.record.nextSerial(m.record.seatOf(accused.Other()), t.head) > 0 {
		// The opponent has said that it has time left in this turn, and would say so again.
		outOfTime = never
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
	case m.local() || m.record.terms.Conditions.Time.Slow():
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
	if m.mayBeClaimed() {
		consider(max(time.Millisecond, m.own.alibiDue-now.Awake))
	}
	for lane, t := range m.timers {
		outOfTime, gone := m.untilClaim(Lane(lane), now)
		consider(outOfTime)
		consider(gone)
		if mover := m.record.running(t.head); m.plays(mover) && m.cannotWrite() == nil && !m.revived() {
			consider(max(time.Millisecond, t.head.clocks[mover]-t.used(now)))
		}
	}
	return soonest, soonest != never
}
