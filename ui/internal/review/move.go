package review

import (
	"math"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
)

// A finding is the closest look that a subject has had.
type finding struct {
	effort effort
	score  engine.Score // for White
	line   []engine.Action
	busy   bool
	// next is the subject that the game went on to, if that has been judged.
	next *finding
}

// A move is an action between two subjects.
type move struct {
	action        *lockstep.Ply
	from, to      subject
	before, after *finding
	told          *[2]engine.Score // the scores of the last verdict
}

// forSide turns White's score into a side's, and back.
func forSide(side engine.Side, score engine.Score) engine.Score {
	return score * (1 - 2*engine.Score(side))
}

// scores are the mover's: with the best action, and with its own.
func (m *move) scores() (best, played engine.Score) {
	side := m.action.Side
	best, played = forSide(side, m.before.score), forSide(side, m.after.score)
	if m.to.only != "" {
		return best, played
	}
	if next := m.after.next; next != nil && next.effort >= m.after.effort {
		// The opponent may have found more than the computer did.
		played = min(played, (-forSide(side, next.score)).Before())
	}
	return best, (-played).Before()
}

// wanted is how closely both ends must be looked at. A swing either way may be a refutation that one of them has missed,
// and one near the limit of a mistake must be measured well.
func (m *move) wanted() effort {
	const notable, plain = 0.05, 0.24
	if m.before.effort == unseen || m.after.effort == unseen {
		return glance
	}
	best, played := m.scores()
	loss := Chance(best) - Chance(played)
	blamed := loss > 0 && m.before.line[0] != m.action.Action
	switch swing := math.Abs(loss); {
	case swing < notable:
		return glance
	case min(m.before.effort, m.after.effort) < look || swing < inaccurate+0.02 || blamed && swing > plain:
		return look
	}
	return stare
}

// due gives the end that is to be looked at next. A closer look goes to the later one first, for the sake of the table.
func (m *move) due(wanted effort) (_ subject, _ *finding, ready bool) {
	if m.after.effort < wanted && (!m.after.busy || wanted > glance) {
		return m.to, m.after, !m.after.busy
	}
	return m.from, m.before, m.before.effort < wanted && !m.before.busy
}

func (m *move) verdict() Verdict {
	const longestLine = 5
	best, played := m.scores()
	v := Verdict{Score: forSide(m.action.Side, played)}
	if m.before.line[0] != m.action.Action {
		v.Loss = max(0, Chance(best)-Chance(played))
	}
	v.Fault = FaultOf(v.Loss)
	if v.Fault != Sound {
		v.Better = sandbox.Follow(m.action.Previous, m.before.line[:min(len(m.before.line), longestLine)])
	}
	return v
}

// settle tells the verdict if both ends have been looked at closely enough, and it is news.
func (m *move) settle(tell func(*lockstep.Ply, Verdict)) {
	if min(m.before.effort, m.after.effort) < m.wanted() {
		return
	}
	if best, played := m.scores(); m.told == nil || *m.told != [2]engine.Score{best, played} {
		m.told = &[2]engine.Score{best, played}
		tell(m.action, m.verdict())
	}
}
