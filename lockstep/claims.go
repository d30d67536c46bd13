package lockstep

import (
	"cmp"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/message"
)

// A claim is one player's word that the other is out of time or gone.
type claim struct {
	charge
	gone bool
}

// A charge is what a claim and its answer have in common. An answer needs no copy of the claim, so none can be kept from it.
type charge struct {
	claimant Seat
	at       *node
	serial   uint16 // tells a claim from those that have been contested at the same head
}

// An answer is what the accused has signed about a charge. Two copies of a home may differ, and then the contest holds.
type answer uint8

const (
	unanswered answer = iota
	conceded
	contested
)

// idles reports that a player can be claimed for not moving at a node, though no clock runs.
func (r *Record) idles(n *node) bool {
	switch c := r.terms.Conditions; {
	case c.Time.Timed() || n.writer() == engine.Nobody:
		return false
	case n.owesReveal() != engine.Nobody:
		return r.terms.ByPost()
	default:
		return (c.Rated || c.Time.Slow()) && (n.bothActed() || len(r.lanes) > 1)
	}
}

// idleLimit is how long that player has.
func (r *Record) idleLimit() time.Duration {
	return cmp.Or(r.terms.Conditions.Time.Days.Duration(), idleLimit)
}

// awaits reports that the wait for a node's writer is measured.
func (r *Record) awaits(n *node) bool { return r.running(n) != engine.Nobody || r.idles(n) }

func (r *Record) addClaim(seat Seat, n note) error {
	at, err := r.named(n.Head)
	if err != nil {
		return err
	}
	own := r.sides[seat]
	waits := at.writer() == own.Other() && (r.awaits(at) || at.owesReveal() == own.Other())
	hasMoved := at.writer() == own && r.awaits(at) && !at.sealed() && n.Gone
	if n.Kept && !hasMoved || !n.Kept && !waits {
		return message.Errorf(
			"only the waiting player may claim, and only while the opponent's time runs or its reveal is due")
	}
	r.claims = append(r.claims, claim{charge{seat, at, n.Serial}, n.Gone})
	r.vouch(seat, at)
	return nil
}

func (r *Record) addAnswer(seat Seat, n note) error {
	at, err := r.named(n.Head)
	if err != nil {
		return err
	}
	said, about := conceded, charge{seat.Other(), at, n.Serial}
	if n.Kind == noteContest {
		said = contested
	}
	r.answers[about] = max(r.answers[about], said)
	r.vouch(seat, at)
	return nil
}

// holds reports that a claim has not lapsed. It does when its author plays on, and in a match with no clock when it is
// contested: players who are seldom there together lose nothing by going on. In a slow match a move that was made in time
// is answer enough, whatever another device of its author's has conceded.
func (r *Record) holds(c claim) bool {
	playedOn, inTime := r.written[c.at.lane][r.sides[c.claimant]] > c.at.number, r.punctual[c.at]
	return r.onLine(c.at) && !playedOn && !inTime && (!r.idles(c.at) || r.answers[c.charge] != contested)
}

func (r *Record) standingClaims() []claim {
	return slices.DeleteFunc(slices.Clone(r.claims), func(c claim) bool { return !r.holds(c) })
}

// answerTo counts the claims of a player who has filled its part of the record as contested.
// Otherwise it could hand others one that the opponent's copy has no room for.
func (r *Record) answerTo(c claim) answer {
	if r.endings[c.claimant] == maxEndings {
		return contested
	}
	return r.answers[c.charge]
}

// upheld reports that a claim counts: it is not contested, and the opponent has no claim of the lane that is as good.
func (r *Record) upheld(c claim, standing []claim) bool {
	own := r.answerTo(c)
	return own != contested && !slices.ContainsFunc(standing, func(other claim) bool {
		opposes := other.claimant != c.claimant && other.at.lane == c.at.lane
		return opposes && (own != conceded || r.answerTo(other) == conceded)
	})
}

// byClaims takes the upheld claims as true. The match is disputed if it hangs on the others.
func (r *Record) byClaims() Result {
	standing := r.standingClaims()
	if len(standing) == 0 {
		return Result{Standing: Unfinished}
	}
	upheld := slices.DeleteFunc(slices.Clone(standing), func(c claim) bool { return !r.upheld(c, standing) })
	if outcome := r.combine(upheld); outcome.Over() {
		var point *node
		if len(upheld) == 1 {
			point = upheld[0].at
		}
		result := r.result(Claimed, outcome, point)
		result.Conceded = !slices.ContainsFunc(upheld, func(c claim) bool { return r.answerTo(c) != conceded })
		return result
	}
	for seat := range Seat(2) {
		if r.combine(slices.DeleteFunc(slices.Clone(standing), func(c claim) bool { return c.claimant != seat })).Over() {
			return r.result(Disputed, engine.Draw(engine.Reason(Disputed)), nil)
		}
	}
	return Result{Standing: Unfinished}
}

// combine is the match's outcome by its lanes, with the claims taken as true.
func (r *Record) combine(claims []claim) engine.Outcome {
	if r.lanes == nil {
		return engine.Outcome{}
	}
	outcomes := make([]engine.Outcome, len(r.lanes))
	for lane := range r.lanes {
		outcomes[lane] = r.head(Lane(lane)).outcome
	}
	// A fixed order keeps the outcome free of the order in which the claims came.
	slices.SortFunc(claims, func(a, b claim) int { return a.rank() - b.rank() })
	for _, c := range claims {
		outcome := &outcomes[c.at.lane]
		if outcome.Over() {
			continue
		}
		*outcome = c.at.game().OutOfTime(r.sides[c.claimant.Other()])
		if c.gone && outcome.Winner != engine.Nobody {
			outcome.Reason = Abandonment
		}
	}
	return r.rules.Combine(outcomes)
}

func (c claim) rank() int {
	if c.gone {
		return 2*int(c.at.number) + 1
	}
	return 2 * int(c.at.number)
}

// claimants marks the sides whose claim of a lane stands uncontested. With several lanes, one claim need not end the match.
func (r *Record) claimants(lane Lane) (sides [2]bool) {
	for _, c := range r.claims {
		if c.at.lane == lane && r.holds(c) && r.answerTo(c) != contested {
			sides[r.sides[c.claimant]] = true
		}
	}
	return sides
}

// nextSerial is for a new claim at a head.
func (r *Record) nextSerial(claimant Seat, at *node) (serial uint16) {
	for r.answers[charge{claimant, at, serial}] == contested {
		serial++
	}
	return serial
}

// open lists the claims that wait for an answer and could still change the result.
func (r *Record) open(result Result) []claim {
	if result.Standing == Proved || result.Standing == Forfeit || result.Standing == Aborted {
		return nil
	}
	return slices.DeleteFunc(r.standingClaims(), func(c claim) bool { return r.answerTo(c) != unanswered })
}
