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
	Disputed   Standing = "disputed"
	Claimed    Standing = "claimed"
	Unfinished Standing = "unfinished"
)

// The reasons for which a match, rather than a game's own rules, ends.
const (
	Resignation engine.Reason = "resignation"
	Agreement   engine.Reason = "agreement"
	Abandonment engine.Reason = "abandonment"
)

// A Result is how a match stands. Every holder of the same record reaches the same one.
type Result struct {
	Standing Standing
	Outcome  engine.Outcome
	// Hash closes the match: the state hash at the point where it ended, or, where there is
	// no one such point, the hash of the match id and the winner.
	Hash engine.Hash
}

// Over reports whether the match has ended.
func (r Result) Over() bool { return r.Standing != Unfinished }

// Result is the first of the standings that applies.
func (r *Record) Result() Result {
	if r.offenders != [2]bool{} {
		return r.result(Forfeit, r.against(r.offenders, engine.Reason(Forfeit)), nil)
	}
	if len(r.resignations) > 0 {
		var resigned [2]bool
		for _, e := range r.resignations {
			resigned[e.seat] = true
		}
		return r.result(Proved, r.against(resigned, Resignation), onlyPoint(r.resignations))
	}
	if outcome := r.combine(nil); outcome.Over() {
		return r.result(Proved, outcome, r.head(0))
	}
	if slices.ContainsFunc(r.aborts, r.stands) {
		return r.result(Aborted, engine.Draw(engine.Reason(Aborted)), nil)
	}
	return r.byClaims()
}

// byClaims takes the claims as true, except in a lane that both players claim. The match is disputed if it hangs on such a lane.
func (r *Record) byClaims() Result {
	claims := r.standingClaims()
	all := slices.Concat(claims[:]...)
	unopposed := slices.DeleteFunc(slices.Clone(all), func(e ending) bool {
		return slices.ContainsFunc(claims[e.seat.Other()], func(other ending) bool { return other.heads[0].lane == e.heads[0].lane })
	})
	switch outcome := r.combine(unopposed); {
	case len(all) == 0:
	case outcome.Over():
		return r.result(Claimed, outcome, onlyPoint(unopposed))
	case len(unopposed) < len(all) && (r.combine(claims[Host]).Over() || r.combine(claims[Guest]).Over()):
		return r.result(Disputed, engine.Draw(engine.Reason(Disputed)), nil)
	}
	return Result{Standing: Unfinished}
}

// RatedOutcome is the outcome that counts in the ratings of the home with the given key, if any does.
// A home rates its own claims, even disputed ones, and nobody else's.
func (r *Record) RatedOutcome(home Key) (engine.Outcome, bool) {
	result := r.Result()
	switch {
	case !r.terms.Conditions.Rated:
	case result.Standing == Forfeit || result.Standing == Proved:
		return result.Outcome, true
	case result.Standing == Claimed || result.Standing == Disputed:
		for seat, claims := range r.standingClaims() {
			if r.terms.Players[seat].Key == home && len(claims) > 0 {
				outcome := r.combine(claims)
				return outcome, outcome.Over()
			}
		}
	}
	return engine.Outcome{}, false
}

func (r *Record) result(standing Standing, outcome engine.Outcome, point *node) Result {
	if point != nil && len(r.lanes) == 1 {
		return Result{standing, outcome, point.ply.Hash}
	}
	return Result{standing, outcome, digest("closing", r.id[:], []byte{byte(outcome.Winner)})}
}

func onlyPoint(endings []ending) *node {
	if len(endings) > 1 {
		return nil
	}
	return endings[0].heads[0]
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

// stands reports that the author of a claim or an abort has not played on since.
func (r *Record) stands(e ending) bool {
	seen := make([]EntryNumber, len(r.lanes))
	for _, head := range e.heads {
		seen[head.lane] = head.number
	}
	for lane, written := range r.written {
		concerned := len(e.heads) != 1 || int(e.heads[0].lane) == lane
		if concerned && written[r.sides[e.seat]] > seen[lane] {
			return false
		}
	}
	return true
}

// claimants marks the sides whose claim of a lane stands. With several lanes, one claim need not end the match.
func (r *Record) claimants(lane Lane) (sides [2]bool) {
	for _, e := range r.claims {
		if e.heads[0].lane == lane && r.stands(e) {
			sides[r.sides[e.seat]] = true
		}
	}
	return sides
}

func (r *Record) standingClaims() (bySeat [2][]ending) {
	for _, e := range r.claims {
		if r.stands(e) {
			bySeat[e.seat] = append(bySeat[e.seat], e)
		}
	}
	return bySeat
}

// combine is the match's outcome by its lanes, with the claims taken as true.
func (r *Record) combine(claims []ending) engine.Outcome {
	if r.lanes == nil {
		return engine.Outcome{}
	}
	outcomes := make([]engine.Outcome, len(r.lanes))
	for lane := range r.lanes {
		outcomes[lane] = r.head(Lane(lane)).outcome
	}
	// A fixed order keeps the outcome free of the order in which the claims came.
	slices.SortFunc(claims, func(a, b ending) int { return a.rank() - b.rank() })
	for _, claim := range claims {
		at := claim.heads[0]
		if outcomes[at.lane].Over() {
			continue
		}
		outcomes[at.lane] = at.game().OutOfTime(at.writer())
		if claim.gone && outcomes[at.lane].Winner != engine.Nobody {
			outcomes[at.lane].Reason = Abandonment
		}
	}
	return r.rules.Combine(outcomes)
}

func (e ending) rank() int {
	if e.gone {
		return 2*int(e.heads[0].number) + 1
	}
	return 2 * int(e.heads[0].number)
}
