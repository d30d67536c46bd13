package review

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/sandbox"
	"rookery/ui/internal/uci"
)

// Judgeable reports whether a ply is an action that the computer can have an opinion of.
func Judgeable(ply *lockstep.Ply) bool {
	return ply.Previous != nil && ply.Side != engine.Nobody && sandbox.Mover(ply.Previous) != engine.Nobody
}

// A Reviewer judges the actions of one match, and of lines that leave it. It keeps what it has found.
// It is not safe for concurrent use.
type Reviewer struct {
	game      games.Entry
	program   string      // of an outside engine, until that has failed
	outside   *uci.Engine // nil if ours judges
	examiners []examiner  // nil until they are needed
	findings  map[subject]*finding
}

// New takes an outside engine's program, or none. Ours judges the games that the engine lacks. Close it afterwards.
func New(game games.Entry, program string) *Reviewer {
	return &Reviewer{game: game, program: program, findings: map[subject]*finding{}}
}

// Close ends the outside engine.
func (r *Reviewer) Close() {
	if r.outside != nil {
		r.outside.Close()
	}
	r.outside, r.examiners = nil, nil
}

// Judge gives the verdict on each action that leads to one of some plies, as soon as it is settled, and again if a
// closer look at a neighbour changes it. It begins with the last, so that what came of a move is known before it is judged.
// After an outside engine's fault it may be called again, and then ours judges.
func (r *Reviewer) Judge(ctx context.Context, plies []*lockstep.Ply, tell func(action *lockstep.Ply, v Verdict)) error {
	var moves []*move
	for i, ply := range slices.Backward(plies) {
		switch action := sandbox.ActionOf(ply); {
		case !Judgeable(action):
		case ply.Step.Next.Turn() != engine.TurnChance:
			moves = append(moves, r.moveTo(action, ply))
		case i == len(plies)-1:
			// The match ended before chance had its turn.
			drawn, err := sandbox.Branch(action.Previous, action.Action)
			if err != nil {
				return err
			}
			moves = append(moves, r.moveTo(action, drawn))
		}
	}
	if len(moves) == 0 {
		return nil
	}
	err := r.hire(ctx, plies[0].Line()[0].Step.Next)
	if err == nil {
		err = r.examine(ctx, moves, tell)
	}
	if err != nil && ctx.Err() == nil {
		// Two engines' scores are not on one scale.
		r.Close()
		r.program, r.findings = "", map[subject]*finding{}
	}
	return err
}

func (r *Reviewer) hire(ctx context.Context, start engine.Game) (err error) {
	if r.examiners != nil {
		return nil
	}
	r.outside, err = startOutside(ctx, r.program, r.game, start, runtime.GOMAXPROCS(0))
	if r.outside != nil {
		r.examiners = []examiner{outsideExaminer(r.game, r.outside)}
	} else if err == nil {
		r.examiners = ownExaminers(r.game)
	}
	return err
}

func (r *Reviewer) moveTo(action, ply *lockstep.Ply) *move {
	m := &move{action: action, from: subject{at: action.Previous}, to: subject{at: ply}}
	if r.game.Family == games.Flick {
		// Its computer sees one answer ahead, so only scores from one board can be compared.
		m.to = subject{action.Previous, action.Action}
	}
	m.before, m.after = r.findingOf(m.from), r.findingOf(m.to)
	if m.to.only == "" {
		m.before.next = cmp.Or(m.before.next, m.after)
	}
	return m
}

func (r *Reviewer) findingOf(s subject) *finding {
	if r.findings[s] == nil {
		r.findings[s] = &finding{}
		if ending := s.at.Step.Next.Outcome(); ending.Over() {
			r.findings[s] = &finding{effort: stare, score: engine.Final(ending, engine.White)}
		}
	}
	return r.findings[s]
}

// An answer is an examiner's, who is then free again.
type answer struct {
	examiner
	subject
	effort
	thought engine.Thought
	err     error
}

// examine keeps every examiner at the first subject that is due, until none is.
func (r *Reviewer) examine(ctx context.Context, moves []*move, tell func(*lockstep.Ply, Verdict)) (err error) {
	idle, answers := slices.Clone(r.examiners), make(chan answer)
	for {
		for _, m := range moves {
			if err != nil {
				break
			}
			m.settle(tell)
			wanted := m.wanted()
			for s, f, ready := m.due(wanted); ready && len(idle) > 0; s, f, ready = m.due(wanted) {
				a := answer{examiner: idle[0], subject: s, effort: wanted}
				idle, f.busy = idle[1:], true
				go func() {
					a.thought, a.err = a.examiner(ctx, a.subject, a.effort)
					answers <- a
				}()
			}
		}
		if len(idle) == len(r.examiners) {
			return err
		}
		a := <-answers
		idle, err = append(idle, a.examiner), cmp.Or(err, a.err)
		r.note(a)
	}
}

func (r *Reviewer) note(a answer) {
	f, state := r.findings[a.subject], a.at.Step.Next
	f.busy = false
	if a.err != nil {
		return
	}
	f.effort, f.line, f.score = a.effort, a.thought.Line, forSide(state.Turn().First(), a.thought.Score)
	if a.thought.Score < 0 && len(state.Claims()) > 0 {
		f.score = 0
	}
}
