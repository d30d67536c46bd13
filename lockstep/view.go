package lockstep

import (
	"slices"
	"time"

	"rookery/engine"
)

// A View is a match at one instant, as a screen needs it. It shares nothing that will change.
type View struct {
	ID      MatchID
	Terms   Terms
	at      time.Time
	Players [2]Player  // by side; the host counts as White until the match starts
	Here    [2]bool    // the sides played in this home
	Lanes   []LaneView // empty until the match starts
	Chat    []Said
	Result  Result
	Bearing Bearing
	Report  string // not empty if the two programs disagree

	Linked    bool
	Offline   bool // this device is the one that is cut off
	Levelled  bool // the opponent has said what it holds, so entries may be signed
	Stalled   bool // the opponent is linked, but has yet to answer, or cannot save
	Elsewhere bool // this identity is playing the match on another device
	Delivered bool // the match is over, and the opponent holds all of it
	CanAbort  bool
	// Post is where this home's last message has got to, in a match by post.
	Post Post
}

// A LaneView is one lane of a View.
type LaneView struct {
	Ply *Ply
	// Kept is a move made here that follows Ply. It is stored, and is signed and sent once the opponent is reached.
	Kept        *Ply
	Begun       bool // both players have acted
	Outcome     engine.Outcome
	CanAct      [2]bool          // by side
	Chosen      [2]engine.Action // a sealed choice made in this home, until the turn is over
	CanTakeBack [2]bool
	CanClaimWin bool
	Claimed     [2]bool // by each side
	Offers      []Offer
	Running     engine.Side      // whose clock runs, if anybody's
	Lag         [2]time.Duration // what each side's opponent holds against its clock
	Due         time.Time        // in a slow match, when the days for this turn run out; zero if they have not begun

	left [2]time.Duration
	free time.Duration // what remains of the step's pause
}

// Started reports whether the sides and lanes are known.
func (v View) Started() bool { return len(v.Lanes) > 0 }

// Clock is a side's time left in a lane, at the view's instant or later.
func (v View) Clock(lane Lane, side engine.Side, now time.Time) time.Duration {
	l := v.Lanes[lane]
	if l.Running != side {
		return l.left[side]
	}
	return max(0, l.left[side]-max(0, now.Sub(v.at)-l.free))
}

// View describes the match now.
func (m *Match) View(now Instant) View {
	v := m.record.View()
	v.at, v.Here = now.Wall, [2]bool{m.plays(engine.White), m.plays(engine.Black)}
	v.Linked, v.Levelled, v.Elsewhere = m.peer.linked, m.peer.levelled, m.elsewhere
	v.Offline, v.Stalled = m.offline, m.peer.linked && !m.peer.heard
	v.Delivered, v.CanAbort = m.delivered(), m.untilAbort(now) <= 0
	if m.byPost() {
		v.Post = m.postView()
	}
	if v.Result.Over() {
		return v
	}
	for lane, t := range m.timers {
		l, at := &v.Lanes[lane], t.head
		l.Due = m.due(t)
		outOfTime, gone := m.untilClaim(at.lane, now)
		l.CanClaimWin = min(outOfTime, gone) <= 0
		for side := range engine.Nobody {
			l.CanAct[side] = m.mayAct(at, side)
			l.Chosen[side] = m.choices[at.sealedTurn(side)].Action
			l.CanTakeBack[side] = !v.Terms.Conditions.Rated && !at.sealed() && at.beforeLastActionOf(side) != nil
			for _, kind := range []OfferKind{DrawOffer, TakebackOffer} {
				if _, open := m.record.openOffer(at, side, kind); open {
					l.Offers = append(l.Offers, Offer{side, kind})
				}
			}
		}
		m.showClocks(l, t, now)
	}
	return v
}

func (m *Match) showClocks(l *LaneView, t timer, now Instant) {
	if k, kept := m.kept[t.head.id]; kept {
		l.Kept, l.left, l.CanTakeBack = k.next.ply, k.next.clocks, [2]bool{}
		return
	}
	mover := m.record.running(t.head)
	switch {
	case mover == engine.Nobody:
		return
	case m.plays(mover):
		l.left[mover] -= t.used(now)
	default:
		l.left[mover] -= max(0, t.waited(now)-t.excused)
	}
	l.left[mover] = max(0, l.left[mover])
	if m.plays(mover) || !m.offline {
		l.Running, l.free = mover, max(0, t.since.Awake+t.head.pause-now.Awake)
	}
}

// View describes the record as somebody with no seat and no link sees it.
func (r *Record) View() View {
	v := View{
		ID: r.id, Terms: r.terms, Players: [2]Player{r.player(engine.White), r.player(engine.Black)},
		Chat: slices.Clip(r.chat), Result: r.Result(), Report: r.report(),
	}
	v.Bearing = r.bearing(v.Result)
	for lane := range r.lanes {
		at := r.head(Lane(lane))
		v.Lanes = append(v.Lanes, LaneView{
			Ply: at.ply, Begun: at.bothActed(), Outcome: at.outcome, Claimed: r.claimants(at.lane),
			Running: engine.Nobody, Lag: at.lag, left: at.clocks,
		})
	}
	standing := r.standingClaims()
	for _, c := range standing {
		if v.Result.Standing == Claimed && !c.gone && r.upheld(c, standing) {
			v.Lanes[c.at.lane].left[c.at.writer()] = 0
		}
	}
	return v
}
