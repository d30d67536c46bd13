package chess

import (
	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/search"
)

// Choose is the computer's move. The game must not be over.
func (g *Game) Choose(brief engine.Brief) engine.Action {
	t := &tree{root: g}
	t.line[0] = g.position
	return g.action(search.Best(t, brief))
}

// tree is the search's view of a game.
type tree struct {
	root  *Game
	line  [search.MaxPly + 1]board.Position
	lists [search.MaxPly]board.MoveList
	last  [search.MaxPly]board.Move // the latest quiet move tried at each ply, which is often the refutation
}

func (t *tree) Moves(ply int, forcingOnly bool) []board.Move {
	p := &t.line[ply]
	p.Generate(&t.lists[ply])
	forces := func(m board.Move) bool { return gain(p, m) > 0 }
	return search.Order(t.lists[ply].All(), forcingOnly, t.last[ply], forces, func(m board.Move) search.Score { return gain(p, m) })
}

// gain ranks captures and promotions: the greatest prize first, and then the least captor. It is 0 for other moves.
func gain(p *board.Position, m board.Move) search.Score {
	prize := worth[m.Promotion()]
	if victim := p.Victim(m); victim != NoSquare {
		prize += worth[p.At(victim).Role]
	}
	return max(0, prize-search.Score(m.Role()))
}

func (t *tree) Play(ply int, m board.Move) {
	if t.line[ply].Victim(m) == NoSquare {
		t.last[ply] = m
	}
	t.line[ply+1] = t.line[ply]
	t.line[ply+1].PlayUnchecked(m)
}

func (t *tree) Ended(ply int) (search.Score, bool) {
	p := &t.line[ply]
	if ending := p.Outcome(); ending.Over() {
		return search.Final(ending, p.Turn()), true
	}
	return 0, bothLackMaterial(p) || idlePlies(p) >= automaticQuiet || t.repeated(ply)
}

// repeated treats the first repetition as a draw: what is worth repeating once is worth repeating again.
func (t *tree) repeated(ply int) bool {
	p := &t.line[ply]
	for i := ply - 2; i >= max(0, ply-p.QuietPlies()); i -= 2 {
		if t.line[i].Repeats(p) {
			return true
		}
	}
	for past := t.root.previous; past != nil && p.QuietPlies() > ply; past = past.previous {
		if past.position.Repeats(p) {
			return true
		}
	}
	return false
}

func (t *tree) Threatened(ply int) bool { return t.line[ply].InCheck() || mustCapture(&t.line[ply]) }

func mustCapture(p *board.Position) bool {
	if p.Variant() != Antichess {
		return false
	}
	reached := attacked(p, p.Turn())
	for b := p.All(King) & p.Army(p.Turn()); b != 0; b = b.Rest() {
		reached |= board.Attacks(Piece{Role: King}, b.First(), 0)
	}
	return reached&p.Army(p.Turn().Other()) != 0
}

func (t *tree) Evaluate(ply int) search.Score {
	p := &t.line[ply]
	return prospects(p, p.Turn()) - prospects(p, p.Turn().Other())
}
