package lockstep

import (
	"slices"
	"time"

	"rookery/engine"
)

// An alibi is a home's own account of the time since it was last level with the opponent. It is private.
// The home concedes a claim only if this shows that an honest opponent could have made it, and by the home's own fault.
type alibi struct {
	_         struct{} `cbor:",toarray"`
	UnixMilli int64    // when the program was last running
	Apart     time.Duration
	// Away is the part of that in which the program was not running, was offline or could not save.
	Away time.Duration
	// Early is the part of Away that fell in the first minute apart. To give up later is no fault: the link had failed
	// by then.
	Early   time.Duration
	Longest time.Duration // of the stretches in which the whole program was away
	Offline bool
	// Dismissed says that the opponent has ended the match since this home's last move. If it plays on and so
	// undoes that, the player here has had good reason to leave.
	Dismissed bool
}

// explains reports that the home has been apart for so long, and mostly through its own absence.
func (a alibi) explains(span time.Duration) bool {
	return a.Early > 0 && a.Apart >= span-leeway && a.Early >= min(span, claimAfter)/2
}

// An attendance keeps an alibi while the program runs.
type attendance struct {
	alibi
	parted   bool // since the home was last level
	seen     Instant
	stretch  time.Duration // away, up to now
	alibiDue time.Duration // when the alibi is next stored, by the monotonic clock
}

func (a *attendance) add(span time.Duration, away bool) {
	if !a.parted {
		return
	}
	if away {
		a.Away, a.Early, a.stretch = a.Away+span, a.Early+min(span, max(0, claimAfter-a.Apart)), a.stretch+span
		a.Longest = max(a.Longest, a.stretch)
	} else if span > 0 {
		a.stretch = 0
	}
	a.Apart += span
}

// recall takes up the stored alibi. If there is none, or the clock has been set back, the home cannot say that it was there.
func (m *Match) recall(stored *alibi, lastOnline time.Time, now Instant) {
	m.own = attendance{parted: !m.local(), seen: now, alibiDue: now.Awake}
	closed, result := maxBase.Duration(), m.record.Result()
	if stored != nil {
		m.own.alibi = *stored
		if span := now.Wall.Sub(time.UnixMilli(stored.UnixMilli)); span > -leeway {
			closed = max(0, span)
		}
	}
	// A file that has been rebuilt, or that an earlier release wrote, can hold a claim without its answer.
	// Then a move or a claim of this home's is all that shows that it was there.
	var accused, active bool
	for _, c := range m.record.standingClaims() {
		own := m.identities[c.claimant] != nil
		accused, active = accused || !own && m.record.answerTo(c) == unanswered, active || own || m.record.after(c.at) != nil
	}
	if m.record.lanes != nil && (!result.Over() || accused && !active) {
		longest := m.own.Longest
		m.own.add(closed, true)
		// A match with no clock is closed for days by a player who is there daily.
		m.own.stretch = min(closed, max(0, now.Wall.Sub(lastOnline)))
		m.own.Longest = max(longest, m.own.stretch)
		if m.own.Offline {
			// What showed the outage is forgotten, so nothing can show its end but the opponent.
			m.own.Early += max(0, claimAfter-m.own.Apart)
		}
	}
}

// pass accounts for the time since the last call.
func (m *Match) pass(now Instant) {
	span := max(0, now.Awake-m.own.seen.Awake)
	if m.offline || m.unsaved {
		m.wasAway(span, span, now)
	} else if !m.result.Over() {
		m.own.add(span, false)
	}
	m.own.seen = now
}

// wasAway charges the opponent none of a span, of which the monotonic clock has seen the part awake.
func (m *Match) wasAway(span, awake time.Duration, now Instant) {
	m.part(now)
	m.peer.levelled, m.peer.heard, m.peer.apartSince = false, false, now
	if !m.result.Over() {
		m.own.add(span, true)
	}
	for lane := range m.timers {
		m.timers[lane].miss(awake, now)
	}
}

// part makes all that the opponent has said so far out of date.
func (m *Match) part(now Instant) {
	m.own.parted, m.peer.round = true, max(m.peer.round+1, round(now.Wall.UnixMilli()))
}

// Missed says that the program has not run since the last call: the device slept, or the process was stopped.
func (m *Match) Missed(now Instant) {
	if m.local() {
		return
	}
	m.wasAway(now.Since(m.own.seen), max(0, now.Awake-m.own.seen.Awake), now)
	m.own.seen = now
	m.ask(now)
	m.Tick(now)
}

// SetOffline says whether this device has lost its network, or everybody whom it could reach. Linked ends that too.
func (m *Match) SetOffline(offline bool, now Instant) {
	m.pass(now)
	// It takes a moment to find out, so the outage began when the link went.
	if unnoticed := m.own.Apart - m.own.Away; offline && m.own.Apart <= findOutWithin && !m.result.Over() {
		m.own.Apart -= unnoticed
		m.wasAway(unnoticed, unnoticed, now)
	}
	m.offline, m.own.alibiDue = offline, now.Awake
	m.Tick(now)
}

// mayBeClaimed reports that the opponent could come to claim, so that this home has to know when it was there.
// In a slow match all that counts is how long it has had the turn.
func (m *Match) mayBeClaimed() bool {
	c := m.record.terms.Conditions
	return !m.local() && !m.result.Over() && !c.Time.Slow() && slices.ContainsFunc(m.timers, func(t timer) bool {
		return c.Time.Timed() || c.Rated || t.head.sealed()
	})
}

// storeAlibi stores the alibi. A crash counts from the last one, so they come often, but less so in a turn that takes hours.
func (m *Match) storeAlibi(now Instant) {
	m.own.UnixMilli, m.own.Offline = now.Wall.UnixMilli(), m.offline
	m.own.alibiDue = now.Awake + min(max(pulseEvery, (now.Awake-m.lastChange.Awake)/100), time.Hour)
	m.store(item{Alibi: &m.own.alibi})
}

// noteDismissal is for a match that has just ended.
func (m *Match) noteDismissal(now Instant) {
	theirs := func(seat Seat) bool { return m.identities[seat] == nil }
	aborted := slices.ContainsFunc(m.record.aborts, func(d departure) bool { return theirs(d.seat) && m.record.stands(d) })
	claimed := slices.ContainsFunc(m.record.standingClaims(), func(c claim) bool { return theirs(c.claimant) })
	if seated := !theirs(Host) || !theirs(Guest); seated && !m.own.Dismissed && (aborted || claimed) {
		m.own.Dismissed = true
		m.storeAlibi(now)
	}
}

// revived reports that the opponent has undone its own ending. Until the player here moves, it cannot lose by being away.
func (m *Match) revived() bool { return m.own.Dismissed && !m.result.Over() }

// answerClaims needs no player. It must run before the home counts as level, which wipes the alibi.
func (m *Match) answerClaims(now Instant) {
	if len(m.record.claims) == 0 || m.local() {
		return
	}
	for _, c := range m.record.open(m.record.Result()) {
		accused := c.claimant.Other()
		if m.identities[accused] == nil {
			continue
		}
		n := note{Kind: noteContest, Head: c.at.id, Serial: c.serial}
		if m.admits(c, now) {
			n.Kind = noteConcede
		}
		// There is room for an answer to every claim.
		_ = m.publishNote(accused, n, now)
	}
}

func (m *Match) admits(c claim, now Instant) bool {
	side := m.record.sides[c.claimant.Other()]
	spent, moved := m.spentAt(c.at, side, now)
	switch left := c.at.clocks[side] - spent; {
	case c.at.slow:
		return spent >= m.record.idleLimit()
	case c.at.owesReveal() == side && !m.canReveal(c.at, side) && !m.revived():
		return true
	case m.record.idles(c.at):
		waited := m.record.claimants(c.at.lane)[side]
		return spent >= idleLimit-idleLeeway || !moved && !waited && m.own.Longest >= idleLimit-idleLeeway
	case m.revived():
		return false
	case m.own.explains(claimAfter):
		return true
	case c.gone || m.record.running(c.at) != side:
		return false
	case moved:
		return m.own.explains(left)
	default:
		// The time apart has run on this home's own clock too, if it had seen the turn begin.
		return left <= 0 || m.own.explains(min(c.at.clocks[side], left+m.own.Apart))
	}
}

// spentAt is how long a side here took over its turn at a node, or has taken so far.
func (m *Match) spentAt(at *node, side engine.Side, now Instant) (_ time.Duration, moved bool) {
	if at.writer() != side {
		return 0, false
	}
	if next := m.record.after(at); next != nil {
		return next.used, true
	}
	if k, kept := m.kept[at.id]; kept {
		return k.Spent.Duration(), true
	}
	return m.timers[at.lane].used(now), false
}
