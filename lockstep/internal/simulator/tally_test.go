package simulator

import (
	"slices"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/internal/driver"
)

// A feature is something that can happen in a run. The runs must between them have every one, or they prove less than
// they seem to.
type feature string

// A tally counts the runs that had each feature.
type tally map[feature]int

var expected []feature

func expect(name string) feature {
	expected = append(expected, feature(name))
	return feature(name)
}

var (
	lostFrame      = expect("frame: lost")
	repeatedFrame  = expect("frame: repeated")
	lateFrame      = expect("frame: late")
	strayFrame     = expect("frame: out of turn")
	overtakenFrame = expect("frame: overtaken")
	partitioned    = expect("partition")
	cutOff         = expect("outage on one side")
	exchanged      = expect("third peer: brought news")

	crashBeforeWrite    = expect("crash: before a write")
	crashBeforeSync     = expect("crash: before a sync")
	crashAfterSync      = expect("crash: after a sync")
	crashBeforeTruncate = expect("crash: before a truncation")
	crashBeforeSending  = expect("crash: before a send")
	crashBeforeShowing  = expect("crash: before an update")
	killed              = expect("crash: killed")
	powerCut            = expect("crash: power cut")

	tornShort           = expect("disk: write cut short")
	tornWithZeros       = expect("disk: write ending in zeros")
	failedSave          = expect("disk: failed save")
	restored            = expect("disk: restored")
	entryLostWithBackup = expect("disk: restored, losing an entry")

	slept        = expect("clock: sleep")
	frozen       = expect("clock: frozen")
	clockForward = expect("clock: set forward")
	clockBack    = expect("clock: set back")

	timed       = expect("play: timed")
	untimed     = expect("play: untimed")
	hiddenSetup = expect("play: hidden setup")
	chanceTurn  = expect("play: chance turn")
	fifthLane   = expect("play: fifth lane")
	tookBack    = expect("play: takeback")
	declined    = expect("play: declined offer")
	chatted     = expect("play: chat")

	conceded   = expect("ending: a conceded claim")
	byTheRules = expect("ending: by the rules")
)

// The endings that are not a game's own.
var matchEndings = []engine.Reason{
	lockstep.Resignation, lockstep.Agreement, lockstep.Abandonment, engine.Timeout, engine.FiftyMoves,
}

func standingOf(s lockstep.Standing) feature { return feature("standing: " + s) }
func endingBy(why engine.Reason) feature     { return feature("ending: " + why) }
func endingOf(game string) feature           { return feature("ending: by the rules of " + game) }

func allFeatures() []feature {
	all := slices.Clone(expected)
	for _, s := range []lockstep.Standing{
		lockstep.Proved, lockstep.Aborted, lockstep.Disputed, lockstep.Claimed, lockstep.Unfinished,
	} {
		all = append(all, standingOf(s))
	}
	for _, why := range matchEndings {
		all = append(all, endingBy(why))
	}
	for _, game := range games.All() {
		all = append(all, endingOf(game.Name))
	}
	return all
}

func (w *world) count(f feature) { w.seen[f] = 1 }

func (w *world) countUpdate(u driver.Update) {
	for _, event := range u.Events {
		switch e := event.(type) {
		case lockstep.Acted:
			w.countPly(e)
		case lockstep.TookBack:
			w.count(tookBack)
		case lockstep.Declined:
			w.count(declined)
		case lockstep.Said:
			w.count(chatted)
		}
	}
}

func (w *world) countPly(e lockstep.Acted) {
	switch {
	case e.Ply.Side == engine.Nobody:
		w.count(chanceTurn)
	case e.Ply.Previous.Step.Next.Turn() == engine.TurnBoth:
		w.count(hiddenSetup)
	case e.Lane == 4:
		w.count(fifthLane)
	case w.plan.conditions.Time.Timed():
		w.count(timed)
	default:
		w.count(untimed)
	}
}

func (w *world) countEnding(v lockstep.View) {
	w.count(standingOf(v.Result.Standing))
	if v.Result.Conceded {
		w.count(conceded)
	}
	if why := v.Result.Outcome.Reason; slices.Contains(matchEndings, why) {
		w.count(endingBy(why))
	} else if v.Result.Standing == lockstep.Proved &&
		slices.ContainsFunc(v.Lanes, func(l lockstep.LaneView) bool { return l.Ply.Step.Next.Outcome().Over() }) {
		w.count(byTheRules)
		w.count(endingOf(w.plan.game.Name))
	}
}
