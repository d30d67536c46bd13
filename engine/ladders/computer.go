package ladders

import (
	"cmp"
	"slices"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/search"
)

// Choose is the computer's action. It must be a side's turn.
func (g *Game) Choose(brief engine.Brief) engine.Action {
	return search.Best(g.root(brief.Level == 0 || len(brief.Only) > 0), brief)
}

// NewAnalyst makes one for the states of one match.
func NewAnalyst(memory engine.Megabytes) engine.Analyst {
	return search.NewAnalyst(memory, func(g engine.Game) search.Root[Play] { return g.(*Game).root(true) })
}

func (g *Game) root(unbiased bool) search.Root[Play] {
	t := &tree{root: g, unbiased: unbiased, line: make([]position, 2, 12)}
	t.line[0] = g.position
	root := search.Root[Play]{Tree: t, Style: search.Style{Cost: 4, Futility: 160, Evasions: 6}, Mover: g.Mover()}
	for past := g.previous; past != nil; past = past.previous {
		root.Past = append(root.Past, past.position.searchKey())
	}
	slices.Reverse(root.Past)
	return root
}

// tree is the search's view of a game.
type tree struct {
	root     *Game
	unbiased bool       // every legal action at the root is wanted
	line     []position // as long as it has had to be, because positions are large
	landed   [search.MaxPly + 1]Square
	scratch  []Play
}

// searchKey leaves out what the pieces hold. That changes only as they move or the stocks or pickups change, or by a
// shot, which the lives show.
func (p *position) searchKey() search.Key {
	key := search.Key(p.key).With(uint64(p.turn)<<16|uint64(p.enPassant), uint64(p.castling))
	for f := range Floors {
		key = key.With(uint64(p.floors[f].pickups[NoPickup]), uint64(f))
	}
	for i := range p.stocks {
		s := &p.stocks[i]
		key = key.With(uint64(s.bank)<<16|uint64(s.airstrikes)<<8|uint64(s.siege), uint64(s.kingLives))
	}
	return key
}

func (t *tree) Inspect(ply int) search.Node {
	p := &t.line[ply]
	if ending := p.ending(p.canAct(&t.scratch)); ending.Over() {
		return search.Node{Over: true, Ending: engine.Final(ending, p.turn)}
	}
	return search.Node{
		Key: p.searchKey(), Reversible: int(p.quiet), Over: p.quiet >= claimQuiet, Threatened: p.inCheck(p.turn),
	}
}

// freeExchanges is for how many plies past the horizon any forcing action is followed. After them only answers to the
// last one are, because five floors hold too many exchanges to try in every order.
const freeExchanges = 2

func (t *tree) Options(ply, qdepth int, list []search.Option[Play]) []search.Option[Play] {
	p := &t.line[ply]
	switch {
	case ply == 0:
		t.scratch = t.rootPlays()
	case qdepth == 0:
		t.scratch = p.candidates(t.scratch[:0])
	default:
		t.scratch = p.forcing(t.scratch[:0], qdepth > freeExchanges, t.landed[ply])
	}
	// Late moves are skipped, so both sides must list their foremost pieces first, or the computer would play White better.
	if p.turn == engine.White {
		slices.Reverse(t.scratch)
	}
	for _, a := range t.scratch {
		role := a.Role
		if a.From != NoSquare {
			role = p.unit(a.From).Role
		}
		slot := (int(a.landing())*7 + int(role) + int(a.Kind)*int(NoSquare+1)*7) % search.Slots
		// If a flight from an airstrike were skipped, the strike would seem to keep until any later turn.
		flees := a.Kind == Move && role != chess.Pawn && p.underAirstrike(a.From, p.turn) &&
			!p.underAirstrike(a.landing(), p.turn)
		list = append(list, search.Option[Play]{
			Move: a, Gain: p.gain(a), Slot: search.Slot(slot), Code: a.code(),
			Tactical: flees || a.Exit != NoSquare && role == chess.King,
		})
	}
	return list
}

func (p *position) forcing(list []Play, onlyAnswers bool, actor Square) []Play {
	for f := range Floors {
		if p.unlocked[f] && p.floors[f].armies[p.turn] != 0 {
			list = p.addWeapons(p.addMoves(list, f, p.prizes(f)), f)
		}
	}
	return p.keepSafe(slices.DeleteFunc(list, func(a Play) bool {
		gain := p.gain(a)
		return gain <= 0 || gain < decisive && onlyAnswers && a.To != actor
	}))
}

// candidates are the legal actions, less most of the many squares for a summons when no check has to be blocked.
func (p *position) candidates(list []Play) []Play {
	list = p.legal(list)
	if p.inCheck(p.turn) || p.stocks[p.turn].bank == 0 {
		return list
	}
	return slices.DeleteFunc(list, func(a Play) bool {
		return a.Kind == Summon && (a.Role < chess.Rook || (int(a.To)+int(p.plies/2))%3 != 0)
	})
}

// rootPlays keeps only the best summonses. Weak levels blur each action's score, so a hundred of them would drown the rest.
func (t *tree) rootPlays() []Play {
	const mostSummonses = 10
	plays := slices.Clone(t.root.plays)
	if t.unbiased || t.root.Checked() != NoSquare {
		return plays
	}
	summonses := slices.DeleteFunc(slices.Clone(plays), func(a Play) bool { return a.Kind != Summon })
	scores := map[Play]engine.Score{}
	for _, a := range summonses {
		t.Play(0, a)
		if node := t.Inspect(1); node.Over {
			scores[a] = node.Ending
		} else {
			scores[a] = t.Evaluate(1)
		}
	}
	slices.SortStableFunc(summonses, func(a, b Play) int { return cmp.Compare(scores[a], scores[b]) })
	return append(slices.DeleteFunc(plays, func(a Play) bool { return a.Kind == Summon }),
		summonses[:min(len(summonses), mostSummonses)]...)
}

func (a Play) code() search.Code {
	fields := uint64(a.Kind)<<40 | uint64(a.Role)<<32 | uint64(a.From)<<20 | uint64(a.To)<<10 | uint64(a.Exit)
	return max(1, search.Code(fields*0x9e3779b97f4a7c15>>48))
}

// landing is where the piece that acted stands afterwards.
func (a Play) landing() Square {
	switch {
	case a.Exit != NoSquare:
		return a.Exit
	case a.Kind == Shoot || a.Kind == CallTanks:
		return a.From
	}
	return a.To
}

func (t *tree) next(ply int, landed Square) *position {
	t.line, t.landed[ply+1] = append(t.line[:ply+1], t.line[ply]), landed
	return &t.line[ply+1]
}

func (t *tree) Play(ply int, a Play) { t.next(ply, a.landing()).play(a, nil) }

// NullMove is refused while a siege is counted, which a turn without an action would not do.
func (t *tree) NullMove(ply int) bool {
	p := t.next(ply, NoSquare)
	p.turn, p.enPassant = p.turn.Other(), NoSquare
	return p.stocks[engine.White].siege+p.stocks[engine.Black].siege == 0
}

func (t *tree) Exchange(ply int, a Play) engine.Score { return t.line[ply].exchange(a) }

func (t *tree) Evaluate(ply int) engine.Score { return t.line[ply].evaluate() }

func (*tree) Action(_ int, a Play) engine.Action { return a.Action() }
