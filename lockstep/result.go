package lockstep

import (
	"slices"

	"rookery/engine"
)

// A Standing says how firmly a record proves its outcome.
type Standing string

// The standings, in the order in which they apply.
const (
	Forfeit    Standing = "forfeit"
	Proved     Standing = "proved"
	Aborted    Standing = "aborted"
	Claimed    Standing = "claimed"
	Disputed   Standing = "disputed"
	Unfinished Standing = "unfinished"
)

// The reasons for which a match, rather than a game's own rules, ends.
const (
	Resignation     engine.Reason = "resignation"
	ResignationDraw engine.Reason = "resignation_cannot_win"
	Agreement       engine.Reason = "agreement"
	Abandonment     engine.Reason = "abandonment"
)

// A Result is how a match stands. Every holder of the same record reaches the same one.
type Result struct {
	Standing Standing
	Outcome  engine.Outcome
	// Hash closes the match: the state hash at the point where it ended, or, where there is
	// no one such point, the hash of the match id and the winner.
	Hash engine.Hash
	// Conceded says that the accused's program has agreed to the claims that decide the match.
	Conceded bool
}

// Over reports whether the match has ended. The zero Result has not.
func (r Result) Over() bool { return r.Standing != Unfinished && r.Standing != "" }

// Scores reports that the match has been won, lost or drawn, and has not come to nothing.
func (r Result) Scores() bool {
	return r.Standing == Forfeit || r.Standing == Proved || r.Standing == Claimed
}

// Result is the first of the standings that applies.
func (r *Record) Result() Result {
	if r.offenders != [2]bool{} {
		return r.forfeit(r.offenders)
	}
	allowed := maxForks
	if r.terms.ByPost() {
		allowed = maxForksByPost
	}
	if flooders := r.forkers(allowed); flooders != [2]bool{} {
		return r.forfeit(flooders)
	}
	result := r.onItsLines()
	if forkers := r.forkers(0); r.terms.Edition == firstEdition && !result.Over() && forkers != [2]bool{} {
		return r.forfeit(forkers)
	}
	return result
}

func (r *Record) forfeit(losers [2]bool) Result {
	return r.result(Forfeit, r.against(losers, engine.Reason(Forfeit)), nil)
}

func (r *Record) onItsLines() Result {
	if len(r.resignations) > 0 {
		return r.byResignations()
	}
	if outcome := r.combine(nil); outcome.Over() {
		return r.result(Proved, outcome, r.head(0))
	}
	if slices.ContainsFunc(r.aborts, r.stands) {
		return r.result(Aborted, engine.Draw(engine.Reason(Aborted)), nil)
	}
	return r.byClaims()
}

func (r *Record) byResignations() Result {
	var resigned [2]bool
	harmless := true
	for _, d := range r.resignations {
		// A player could fork its way to a harmless position.
		strays := slices.ContainsFunc(d.heads, func(n *node) bool { return !r.onLine(n) })
		resigned[d.seat], harmless = true, harmless && d.harmless && !strays
	}
	outcome := r.against(resigned, Resignation)
	if harmless && outcome.Winner != engine.Nobody {
		outcome = engine.Draw(ResignationDraw)
	}
	var point *node
	if len(r.resignations) == 1 {
		point = r.resignations[0].heads[0]
	}
	return r.result(Proved, outcome, point)
}

// cannotLose reports that a side's opponent could not win the match from these heads, however the side played.
func (r *Record) cannotLose(side engine.Side, heads []*node) bool {
	outcomes := make([]engine.Outcome, len(heads))
	for lane, head := range heads {
		outcomes[lane] = head.outcome
		if !head.outcome.Over() {
			outcomes[lane] = head.game().OutOfTime(side)
		}
	}
	worst := r.rules.Combine(outcomes)
	return worst.Over() && worst.Winner == engine.Nobody
}

func (r *Record) result(standing Standing, outcome engine.Outcome, point *node) Result {
	if point != nil && len(r.lanes) == 1 {
		return Result{Standing: standing, Outcome: outcome, Hash: point.ply.Hash}
	}
	return Result{Standing: standing, Outcome: outcome, Hash: digest("closing", r.id[:], []byte{byte(outcome.Winner)})}
}

// against is the outcome in which the marked seats lose. If both do, nobody wins.
func (r *Record) against(losers [2]bool, why engine.Reason) engine.Outcome {
	switch {
	case losers[Host] && losers[Guest]:
		return engine.Draw(why)
	case losers[Host]:
		return engine.Win(r.sides[Guest], why)
	}
	return engine.Win(r.sides[Host], why)
}

// stands reports that the author of an abort has not played on since.
func (r *Record) stands(d departure) bool {
	for lane, written := range r.written {
		var seen EntryNumber
		if lane < len(d.heads) {
			seen = d.heads[lane].number
		}
		if written[r.sides[d.seat]] > seen {
			return false
		}
	}
	return true
}
