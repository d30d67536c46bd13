package flick

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"rookery/engine"
	"rookery/engine/internal/board"
)

// A skill is a level's budget in simulated shots, and the steadiness of its hand.
type skill struct {
	tries     int // shots of its own
	finalists int // how many of the best shots, and of the king moves, it checks for the opponent's answer
	answers   int // shots of the opponent's against each
	wobble    int // the most that its aim is off, in units of Angle
	haste     int // in how many turns of a hundred it fires its best shot without a thought for the answer
	heed      int // in how many of those the warning on its king makes it think after all
}

// With an unsteady hand more tries are of little use, as they find shots that need luck.
var skills = [engine.MaxLevel + 1]skill{
	1: {6, 1, 16, 5000, 100, 0},
	2: {10, 2, 16, 3500, 100, 30},
	3: {16, 3, 24, 2400, 95, 100},
	4: {24, 3, 30, 1150, 90, 100},
	5: {50, 4, 40, 900, 80, 100},
	6: {160, 6, 60, 540, 50, 100},
	7: {2500, 20, 300, 30, 0, 0},
	8: {8000, 32, 900, 0, 0, 0},
}

// A searcher is the computer during one choice.
type searcher struct {
	skill
	side   engine.Side
	random *rand.Rand
	stop   func() bool
}

// An option is an action with what the thinker makes of it.
type option struct {
	parsedAction parsedAction
	value        value
}

func best(options []option) option {
	return slices.MaxFunc(options, func(a, b option) int { return cmp.Compare(a.value, b.value) })
}

// Choose is the computer's action. The brief's side must be able to act.
func (g *Game) Choose(brief engine.Brief) engine.Action {
	t := searcher{skills[min(brief.Level, engine.MaxLevel)], brief.Side, rand.New(rand.NewPCG(brief.Seed, 0)), brief.Stop}
	switch {
	case g.arranging:
		return t.arrange(g).Action()
	case brief.Level == 0:
		return t.anyAction(g)
	}
	choice := t.decide(g, brief.Only)
	if brief.Report != nil {
		brief.Report(engine.Thought{
			Score: choice.value.score(), Line: []engine.Action{choice.parsedAction.Action()}, Depth: 2,
		})
	}
	if aim, isShot := choice.parsedAction.(Aim); isShot && len(brief.Only) == 0 {
		aim.Angle += Angle(t.random.IntN(t.wobble+1) - t.random.IntN(t.wobble+1))
		return aim.Action()
	}
	return choice.parsedAction.Action()
}

func (t *searcher) stopped() bool { return t.stop != nil && t.stop() }

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (t *searcher) anyAction(g *Game) engine.Action {
	if moves := g.Legal(t.side); len(moves) > 0 && t.random.IntN(8) == 0 {
		return pick(t.random, moves)
	}
	return Aim{pick(t.random, g.shooters(t.side)).ID, Angle(t.random.Uint32())}.Action()
}

// arrange varies a ready-made formation. With the other army in open view, it takes the one that stands its first shot best.
func (t *searcher) arrange(g *Game) parsedAction {
	if g.hidden || t.side == engine.White || t.finalists == 0 {
		return t.anyFormation()
	}
	var options []option
	for len(options) == 0 || len(options) < t.finalists && !t.stopped() {
		f := t.anyFormation()
		options = append(options, option{f, t.answered(f.play(g).Next.(*Game))})
	}
	return best(options).parsedAction
}

func (t *searcher) anyFormation() Formation {
	f := pick(t.random, Formations(t.side))
	for range 3 {
		from, to := pick(t.random, f.Pieces()), Square(32*int(t.side)+t.random.IntN(32))
		// The king's guards stay, and a square that is taken leaves the formation as it was.
		if SquareUnder(from.At).Distance(kingSquare(t.side)) > 1 {
			f, _ = f.Move(SquareUnder(from.At), to)
		}
	}
	return f
}

// readAll gives those of some actions that the mover may make.
func (g *Game) readAll(actions []engine.Action) (options []option) {
	for _, action := range actions {
		if parsed, err := g.read(g.turn.Side(), string(action)); err == nil {
			options = append(options, option{parsedAction: parsed})
		}
	}
	return options
}

func (t *searcher) decide(g *Game, only []engine.Action) option {
	if wanted := g.readAll(only); len(wanted) > 0 {
		return t.weigh(g, wanted)[0]
	}
	options := t.shortlist(g)
	if t.random.IntN(100) < t.haste && (t.random.IntN(100) >= t.heed || !g.Exposed(t.side)) {
		return option{options[0].parsedAction, t.expectedValue(g, options[0].parsedAction.(Aim))}
	}
	for i := range options {
		if i > 0 && t.stopped() {
			return best(options[:i])
		}
		options[i].value = t.expectedValue(g, options[i].parsedAction.(Aim))
	}
	for _, move := range t.shelters(g) {
		if t.stopped() {
			break
		}
		// A king move spends no piece, so without a charge for it two careful players would never fire.
		options = append(options, option{move, t.answered(new(move.after(g))) - dawdling*value(1+g.quiet)})
	}
	return best(options)
}

// shelters gives the king moves that are worth a closer look, which are those out of the straight lanes.
func (t *searcher) shelters(g *Game) (moves []KingMove) {
	var danger [board.NoSquare]Life
	squares := g.KingSquares(t.side)
	for _, s := range squares {
		move, _ := g.kingMove(t.side, s)
		danger[s] = new(move.after(g)).straightShot(t.side.Other())
	}
	t.random.Shuffle(len(squares), func(i, j int) { squares[i], squares[j] = squares[j], squares[i] })
	slices.SortStableFunc(squares, func(a, b Square) int { return cmp.Compare(danger[a], danger[b]) })
	for _, s := range squares[:min(len(squares), 2*t.finalists)] {
		move, _ := g.kingMove(t.side, s)
		moves = append(moves, move)
	}
	return moves
}

// shortlist keeps the best shot for each striker and target, so that the finalists differ.
func (t *searcher) shortlist(g *Game) (options []option) {
	var places [NoPiece][NoPiece + 1]int
	t.tryShots(g, t.tries, func(aim Aim, target ID, after *Game) {
		o, place := option{aim, after.valueFor(t.side)}, &places[aim.Striker][target]
		if *place == 0 {
			options = append(options, o)
			*place = len(options)
		} else if o.value > options[*place-1].value {
			options[*place-1] = o
		}
	})
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.value, a.value) })
	return options[:min(len(options), t.finalists)]
}

// expectedValue allows for the hand's wobble, so that a shot that needs luck counts for less than a sure one.
func (t *searcher) expectedValue(g *Game, aim Aim) value {
	if t.wobble == 0 {
		return t.answered(new(aim.after(g)))
	}
	var total value
	for _, miss := range []int{0, -t.wobble / 2, t.wobble / 2} {
		total += t.answered(new(Aim{aim.Striker, aim.Angle + Angle(miss)}.after(g)))
	}
	return total / 3
}

// answered is a board's value after the best shot that the thinker can find for the opponent.
func (t *searcher) answered(g *Game) value {
	if g.turn == engine.TurnOver {
		return 2 * g.valueFor(t.side)
	}
	worst := victory
	t.tryShots(g, t.answers, func(_ Aim, _ ID, after *Game) { worst = min(worst, after.valueFor(t.side)) })
	return worst
}

// tryShots simulates the mover's shots: first each piece straight at the king, and then others at random.
func (t *searcher) tryShots(g *Game, count int, each func(aim Aim, target ID, after *Game)) {
	side := g.turn.Side()
	strikers, enemies, king := g.shooters(side), slices.Collect(g.Army(side.Other())), g.Piece(g.King(side.Other()))
	var after Game
	for i := range count {
		if i%64 == 63 && t.stopped() {
			return
		}
		striker, target := strikers[i%len(strikers)], king
		var angle Angle
		switch kind := t.random.IntN(8); {
		case i < len(strikers):
			angle = Bearing(striker.At, king.At)
		case kind == 0:
			target, angle = Piece{ID: NoPiece}, Angle(t.random.Uint32())
		default:
			if kind > 3 {
				target = pick(t.random, enemies)
			}
			middle, spread := sector(striker, target)
			angle = middle - spread + Angle(t.random.IntN(2*int(spread)+1))
		}
		aim := Aim{striker.ID, angle}
		after = aim.after(g)
		each(aim, target.ID, &after)
	}
}
