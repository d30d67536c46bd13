package simulator

import (
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
)

// A scene is one kind of dropout, in a rated match between otherwise sound homes, so that its right end is known.
// It reports whether it came to its point, which the game's own end can forestall.
type scene struct {
	name   feature
	clocks []lockstep.TimeControl
	play   func(a, b *home) bool
}

var (
	bullet    = lockstep.TimeControl{Base: 30_000, Increment: 3_000}
	rapid     = lockstep.TimeControl{Base: 600_000, Increment: 5_000}
	anyClock  = []lockstep.TimeControl{bullet, rapid}
	longClock = []lockstep.TimeControl{rapid}
)

var scenes = []scene{
	{"the absent player loses, and concedes", anyClock, longAbsence},
	{"a short absence costs only the absent player", longClock, shortAbsence},
	{"a link fails, and play goes on", anyClock, unclaimedPartition},
	{"a link fails, and a claim is contested", longClock, claimedPartition},
	{"a false claim is contested", longClock, falseClaim},
	{"fourteen days pass with no move", []lockstep.TimeControl{{}}, idleFortnight},
	{"the organiser overrules a game", longClock, overruling},
	{"a second copy holds another move", longClock, secondCopy},
}

func sceneFeatures() (all []feature) {
	for _, s := range scenes {
		all = append(all, s.name)
	}
	return append(all, slept, frozen, cutOff, failedSave, exchanged)
}

func anyScene(w *world, seed uint64) {
	s, game := scenes[seed%uint64(len(scenes))], pick(w, games.All()...)
	w.plan = plan{game: game, scripted: true, latency: pick(w, 5*time.Millisecond, 150*time.Millisecond),
		conditions: lockstep.Conditions{
			Game: game.Name, Version: game.Version(), Rated: true, Time: pick(w, s.clocks...),
		}}
	w.tell("%s: %+v", s.name, w.plan.conditions)
	w.open()
	a := pick(w, w.homes[:]...)
	if !w.runUntil(5*time.Minute, func() bool { return a.hasBegun() && a.opponent().hasBegun() || w.ended() }) {
		violated("the match never gets under way")
	}
	w.runFor(w.upTo(6 * time.Second))
	if !w.ended() && s.play(a, a.opponent()) {
		w.count(s.name)
	}
	for _, h := range w.homes {
		h.barred = false
	}
	w.conclude()
}

func (h *home) hasBegun() bool {
	return h.view.Started() && !slices.ContainsFunc(h.view.Lanes, func(l lockstep.LaneView) bool { return !l.Begun })
}

func (h *home) over() bool { return h.view.Result.Over() }

func (w *world) ended() bool { return w.homes[lockstep.Host].over() || w.homes[lockstep.Guest].over() }

// proved reports that the game has ended by itself in either home, which goes before any claim.
func (w *world) proved() bool {
	return slices.ContainsFunc(w.homes[:], func(h *home) bool { return h.view.Result.Standing == lockstep.Proved })
}

// waits reports that the opponent is to make an ordinary move in every lane.
func (h *home) waits() bool {
	return !slices.ContainsFunc(h.view.Lanes, func(l lockstep.LaneView) bool {
		return l.Ply.Step.Next.Turn() != engine.TurnOf(h.side().Other())
	})
}

// leaveToMove lets the play come to rest with one player to move.
func (h *home) leaveToMove() bool {
	h.idle = true
	// A move may still be on its way, either way.
	atRest := func() bool {
		return h.opponent().waits() && slices.EqualFunc(h.view.Lanes, h.opponent().view.Lanes,
			func(a, b lockstep.LaneView) bool { return a.Ply.Hash == b.Ply.Hash })
	}
	h.runUntil(time.Minute, func() bool { return atRest() || h.ended() })
	h.runFor(time.Second)
	return !h.ended() && atRest()
}

// goAway is any outage that is this home's own.
func (h *home) goAway(span time.Duration) {
	pick(h.world, h.stopFor, h.sleep, h.freeze, h.fillDisk, h.loseNetwork)(span)
}

func (h *home) awaitReturn() {
	h.runUntil(30*24*time.Hour, func() bool { return h.online() && !h.disk.full })
}

// loses reports a result against this home. It is a draw if the opponent could not have won.
func (h *home) loses(result lockstep.Result) bool {
	return result.Scores() && result.Outcome.Winner != h.side()
}

func longAbsence(absent, present *home) bool {
	w := absent.world
	absent.claims, absent.barred, present.claims = true, true, true
	absent.goAway(150*time.Second + w.upTo(2*time.Minute))
	w.runFor(silenceLimit + findingOut)
	if absent.offline && !absent.over() && !absent.view.Offline {
		violated("the %s is not told that it is offline", absent.name)
	}
	if !w.runUntil(2*time.Minute, present.over) {
		violated("the %s is never offered the claim", present.name)
	}
	if w.proved() {
		return false
	}
	present.exchange()
	if v := w.witness.view(); !v.Bearing.Counts || !absent.loses(v.Result) {
		violated("the claim does not count for the third peer: %+v", v.Result)
	}
	if w.oneIn(2) {
		// The claimant has gone home, and the claim comes by the third peer alone.
		present.stopFor(8 * time.Minute)
		absent.awaitReturn()
		w.runFor(w.upTo(90 * time.Second))
		absent.exchange()
	} else {
		absent.awaitReturn()
		w.runFor(10 * time.Second)
	}
	if result := absent.view.Result; !w.proved() && (!result.Conceded || !absent.loses(result)) {
		violated("the %s does not concede: %+v", absent.name, result)
	}
	return !w.proved()
}

func shortAbsence(absent, present *home) bool {
	w := absent.world
	if !present.leaveToMove() {
		return false
	}
	span, back := 25*time.Second+w.upTo(25*time.Second), w.now
	back += span
	absent.idle, absent.barred = true, true
	absent.goAway(span)
	w.runFor(w.upTo(time.Second))
	before := absent.view.Lanes[0]
	// A refusal shows below.
	present.step(func() { _ = present.driver.Do(present.side(), present.move(0, before.Ply.Step.Next)) })
	moved, after := w.now, present.view.Lanes[0]
	absent.awaitReturn()
	w.runFor(5 * time.Second)
	if w.ended() || after.Running != absent.side() || absent.view.Lanes[0].Ply.Hash != after.Ply.Hash {
		return false
	}
	// An outage is noticed some seconds late.
	const unnoticed = silenceLimit + findingOut
	charged := after.Ply.Clocks[absent.side()] - absent.view.Clock(0, absent.side(), absent.instant().Wall)
	if owed := back - moved - after.Ply.Step.Pause; charged < owed-unnoticed || charged > w.now-moved+time.Second {
		violated("the %s is charged %v for a turn of which it missed %v", absent.name, charged, owed)
	}
	absent.idle, present.idle = false, false
	w.runFor(10 * time.Second)
	if lag := present.view.Lanes[0].Lag[present.side()]; lag > 0 {
		violated("the %s is charged %v of the opponent's outage", present.name, lag)
	}
	return true
}

func unclaimedPartition(a, b *home) bool {
	w := a.world
	span := 40*time.Second + w.upTo(time.Minute)
	w.partition(span)
	w.runFor(span + time.Second)
	a.barred, b.barred = true, true
	played := w.plan.intents
	w.runFor(10 * time.Second)
	if why := a.view.Result.Outcome.Reason; why == engine.Timeout && len(a.view.Lanes) == 1 ||
		!w.ended() && w.plan.intents == played {
		violated("play does not go on: %+v", a.view.Result)
	}
	return !w.ended()
}

func claimedPartition(a, b *home) bool {
	w := a.world
	a.claims, b.claims = true, w.oneIn(3)
	w.partition(4 * time.Minute)
	if !w.runUntil(2*time.Minute, a.over) {
		violated("the %s is never offered the claim", a.name)
	}
	a.exchange()
	if w.oneIn(2) {
		// The accused gives up, and meets the claim days later.
		w.runFor(w.upTo(30 * time.Second))
		a.stopFor(72*time.Hour + 5*time.Minute)
		b.stopFor(72 * time.Hour)
		b.awaitReturn()
	}
	b.exchange()
	if w.proved() {
		return false
	}
	if v := w.witness.view(); b.view.Result.Standing != lockstep.Disputed ||
		v.Result.Standing != lockstep.Disputed || v.Bearing.Counts {
		violated("the claim is not contested: the %s has %+v, and the third peer %+v", b.name, b.view.Result, v.Result)
	}
	return true
}

func falseClaim(cheat, honest *home) bool {
	w := cheat.world
	if w.oneIn(2) {
		// An absence that the cheat has played past is no ground for a claim.
		honest.goAway(70 * time.Second)
		honest.awaitReturn()
		w.runFor(5 * time.Second)
	}
	if !honest.leaveToMove() {
		return false
	}
	// It claims every lane at its last entry there, or in a copy that it has cut short.
	items := cheat.saved
	if w.oneIn(3) {
		items = items[:len(items)-w.random.IntN(len(items)/3)]
	}
	last := map[lockstep.Lane]message{}
	for _, item := range items {
		if at, isEntry := unwrap(item).entry(); isEntry {
			last[at.Lane] = *unwrap(item).Message
		}
	}
	forged, gone := shared(items), w.oneIn(2)
	for lane := range lockstep.Lane(len(cheat.view.Lanes)) {
		withClaim := append(forged.Items(), cheat.forgeClaim(last[lane], gone))
		if record, err := lockstep.Replay(games.Lookup, withClaim); err == nil {
			forged = record
		}
	}
	if forged.Result().Standing != lockstep.Claimed {
		return false
	}
	if w.oneIn(2) {
		for _, item := range forged.Items() {
			honest.step(func() { honest.driver.Receive(item) })
		}
	} else {
		w.witness.take(forged)
		cheat.stopFor(5 * time.Minute)
		if w.oneIn(2) {
			honest.stopFor(w.upTo(20 * time.Second))
			honest.awaitReturn()
		}
	}
	honest.exchange()
	if v := w.witness.view(); v.Bearing.Counts || honest.view.Bearing.Counts {
		violated("a false claim counts: the %s has %+v, and the third peer %+v", honest.name, honest.view.Result, v.Result)
	}
	return true
}

func idleFortnight(idle, waiting *home) bool {
	const fortnight = 14 * 24 * time.Hour
	w := idle.world
	if !idle.leaveToMove() {
		return false
	}
	idle.barred, waiting.barred, waiting.claims = true, true, true
	idle.stopFor(fortnight + time.Hour + 5*time.Minute)
	waiting.stopFor(fortnight - time.Hour)
	waiting.awaitReturn()
	w.runFor(90 * time.Second)
	waiting.stopFor(2 * time.Hour)
	waiting.barred = false
	waiting.awaitReturn()
	if !w.runUntil(90*time.Second, waiting.over) {
		violated("the %s is not offered the claim after 14 days", waiting.name)
	}
	idle.idle = false
	idle.awaitReturn()
	w.runFor(10 * time.Second)
	if v := idle.view; !v.Result.Conceded || !idle.loses(v.Result) || !v.Bearing.Counts {
		violated("the %s does not concede: %+v", idle.name, v.Result)
	}
	return true
}

func (h *home) resign() {
	h.step(func() { _ = h.driver.Do(h.side(), lockstep.Resign{}) }) // the game may have ended by itself
	h.runFor(2 * time.Second)
}

func overruling(a, _ *home) bool {
	w := a.world
	a.resign()
	a.exchange()
	winner := a.view.Result.Outcome.Winner
	for serial := range uint32(3) {
		ruling := lockstep.Ruling{
			Pairing: a.view.Terms.Pairing, Serial: serial + 1, Overrules: [3]bool{w.oneIn(2), w.oneIn(2), w.oneIn(2)},
		}
		must(w.witness.record.AddRuling(ruling.Sign(w.witness.identity)))
		w.spread()
		for _, v := range []lockstep.View{a.view, a.opponent().view, w.witness.view()} {
			if v.Bearing.Counts == ruling.Overrules[winner] || v.Result.Outcome.Winner != winner {
				violated("after %+v, %+v bears %+v", ruling, v.Result, v.Bearing)
			}
		}
	}
	return true
}

func secondCopy(copied, other *home) bool {
	w := copied.world
	if !copied.leaveToMove() {
		return false
	}
	stale := copied.playApart()
	copied.idle = false
	played := copied.view.Lanes[0].Ply
	w.runUntil(time.Minute, func() bool { return other.view.Lanes[0].Ply.Number > played.Number || w.ended() })
	w.runFor(w.upTo(5 * time.Second))
	copied.idle, other.idle = true, true
	w.runFor(2 * time.Second)
	if !w.oneIn(4) {
		pick(w, copied, other).resign()
	}
	want, line := other.view.Result, other.view.Lanes[0].Ply.Hash
	other.exchange()
	w.ledger = newLedger()
	w.ledger.forked, copied.shown = true, nil
	copied.takeOver(stale)
	copied.awaitReturn()
	if w.oneIn(2) {
		copied.exchange()
	}
	w.runFor(5 * time.Second)
	for _, h := range w.homes {
		if v := h.view; v.Result.Standing != want.Standing ||
			v.Result.Outcome != want.Outcome || v.Lanes[0].Ply.Hash != line {
			violated("the second copy turns %+v into %+v for the %s, or changes the line", want, v.Result, h.name)
		}
	}
	return true
}
