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
	t := &tree{root: g, random: brief.Level == 0}
	t.line[0] = g.position
	return search.Best(t, brief).Action()
}

// tree is the search's view of a game.
type tree struct {
	root   *Game
	random bool // every legal action is as good as another
	line   [search.MaxPly + 1]position
	lists  [search.MaxPly + 1][]Play
	played [search.MaxPly + 1]Play // what led to each ply
	last   [search.MaxPly]Play     // the latest quiet action tried at each ply, which is often the refutation
	// settling counts the plies of each line that lie past the horizon.
	settling [search.MaxPly + 1]int
}

// freeExchanges is for how many plies past the horizon any forcing action is followed. After them only answers to the
// last one are, because five floors hold too many exchanges to try in every order.
const freeExchanges = 2

func (t *tree) Moves(ply int, forcingOnly bool) []Play {
	if ply == 0 {
		return t.rootMoves()
	}
	p, list := &t.line[ply], t.lists[ply][:0]
	t.settling[ply] = t.settling[ply-1]
	if !forcingOnly {
		t.lists[ply] = t.candidates(p, list)
		return search.Order(t.lists[ply], false, t.last[ply], func(a Play) bool { return p.gain(a) > 0 }, p.gain)
	}
	t.settling[ply]++
	for f := range Floors {
		if p.unlocked[f] && p.floors[f].armies[p.turn] != 0 {
			list = p.addWeapons(p.addMoves(list, f, p.prizes(f)), f)
		}
	}
	actor := t.played[ply].landing()
	t.lists[ply] = p.keepSafe(slices.DeleteFunc(list, func(a Play) bool {
		gain := p.gain(a)
		return gain <= 0 || gain < decisive && (t.settling[ply] > freeExchanges && a.To != actor || p.losesExchange(a))
	}))
	return search.Order(t.lists[ply], true, Play{}, func(Play) bool { return true }, p.gain)
}

// candidates are the legal actions, less most of the many squares for a summons when no check has to be blocked.
func (t *tree) candidates(p *position, list []Play) []Play {
	list = p.legal(list)
	if p.inCheck(p.turn) || p.stocks[p.turn].bank == 0 {
		return list
	}
	return slices.DeleteFunc(list, func(a Play) bool {
		return a.Kind == Summon && (a.Role < chess.Rook || (int(a.To)+int(p.plies/2))%3 != 0)
	})
}

// rootMoves come best first by a glance, so that a search that runs out of nodes has seen the likely ones.
func (t *tree) rootMoves() []Play {
	plays := t.root.plays
	if t.random {
		return plays
	}
	scores := make(map[Play]search.Score, len(plays))
	for _, a := range plays {
		t.Play(0, a)
		if scores[a] = -search.Win; t.line[1].won == "" {
			scores[a] = t.Evaluate(1)
		}
	}
	plays = slices.SortedStableFunc(slices.Values(plays), func(a, b Play) int { return cmp.Compare(scores[a], scores[b]) })
	// Weak levels blur each action's score, so a hundred summonses would drown the rest.
	const mostSummonses = 10
	summonses := 0
	return slices.DeleteFunc(plays, func(a Play) bool {
		if a.Kind == Summon {
			summonses++
		}
		return a.Kind == Summon && summonses > mostSummonses && t.root.Checked() == NoSquare
	})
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

func (t *tree) Play(ply int, a Play) {
	t.line[ply+1] = t.line[ply]
	if t.line[ply+1].play(a, nil); t.line[ply+1].quiet > 0 {
		t.last[ply] = a
	}
	t.played[ply+1] = a
}

func (t *tree) Ended(ply int) (search.Score, bool) {
	p := &t.line[ply]
	if ending := p.ending(p.canAct(&t.lists[ply])); ending.Over() {
		return search.Final(ending, p.turn), true
	}
	return 0, p.quiet >= automaticQuiet || t.repeated(ply)
}

// repeated treats the first repetition as a draw: what is worth repeating once is worth repeating again.
func (t *tree) repeated(ply int) bool {
	p := &t.line[ply]
	for i := ply - 2; i >= max(0, ply-int(p.quiet)); i -= 2 {
		if t.line[i].key == p.key && t.line[i].state == p.state {
			return true
		}
	}
	for past := t.root.previous; past != nil && int(p.quiet) > ply; past = past.previous {
		if past.position.key == p.key && past.position.state == p.state {
			return true
		}
	}
	return false
}

func (t *tree) Threatened(ply int) bool { return t.line[ply].inCheck(t.line[ply].turn) }

func (t *tree) Evaluate(ply int) search.Score { return t.line[ply].evaluate() }
