package tavreli

import (
	"rookery/engine"
	"rookery/engine/internal/search"
)

// Choose is the computer's move. The game must not be over.
func (g *Game) Choose(brief engine.Brief) engine.Action {
	t := &tree{root: g}
	t.line[0] = g.position
	return g.position.action(search.Best(t, brief))
}

// freeExchanges is how many plies past the horizon any capture is followed. Nothing leaves the board, so captures never run out,
// and after that only recaptures are.
const freeExchanges = 2

// tree is the search's view of a game.
type tree struct {
	root    *Game
	line    [search.MaxPly + 1]position
	lists   [search.MaxPly]moveList
	played  [search.MaxPly + 1]move // the one that led to each ply
	overrun [search.MaxPly + 1]int  // plies past the horizon
	last    [search.MaxPly]move     // the latest quiet move tried at each ply, which is often the refutation
}

func (t *tree) Moves(ply int, forcingOnly bool) []move {
	p := &t.line[ply]
	p.generate(&t.lists[ply])
	if t.overrun[ply+1] = t.overrun[ply]; forcingOnly {
		t.overrun[ply+1]++
	}
	forces := func(m move) bool {
		// The splits between one piece and all seldom differ from both.
		skipped := forcingOnly && (m.count > 1 && m.count < p.heights[m.from] || t.overrun[ply] >= freeExchanges && m.to != t.played[ply].to)
		return p.captures(m) && !skipped
	}
	return search.Order(t.lists[ply].all(), forcingOnly, t.last[ply], forces, p.gain)
}

// gain ranks captures: the tallest and best tower first, and then the least captor.
func (p *position) gain(m move) search.Score {
	prize := search.Score(0)
	if p.heights[m.to] > 0 {
		prize = worth[p.top(m.to).Kind()] + 200*search.Score(p.heights[m.to])
	}
	return prize - worth[p.top(m.from).Kind()]/16 - search.Score(m.count)
}

func (t *tree) Play(ply int, m move) {
	if !t.line[ply].captures(m) {
		t.last[ply] = m
	}
	t.line[ply+1], t.played[ply+1] = t.line[ply], m
	t.line[ply+1].play(m)
}

func (t *tree) Ended(ply int) (search.Score, bool) {
	switch p := &t.line[ply]; {
	case p.generate(nil) > 0:
		return 0, p.quiet >= automaticQuiet || t.repeated(ply)
	case p.checkers(p.turn) != 0:
		return -search.Win, true
	}
	return 0, true
}

// repeated treats the first repetition as a draw: what is worth repeating once is worth repeating again.
// To save time it looks no further back than the last capture or warrior's move.
func (t *tree) repeated(ply int) bool {
	p := &t.line[ply]
	same := func(q *position) bool {
		return q.bySide == p.bySide && q.byKind == p.byKind && q.identity() == p.identity()
	}
	for i := ply - 2; i >= max(0, ply-int(p.quiet)); i -= 2 {
		if same(&t.line[i]) {
			return true
		}
	}
	for past, left := t.root.previous, int(p.quiet)-ply; past != nil && (left > 0 || ply == 1); past, left = past.previous, left-1 {
		if same(&past.position) {
			return true
		}
	}
	return false
}

func (t *tree) Threatened(ply int) bool {
	p := &t.line[ply]
	return p.checkers(p.turn) != 0
}

func (t *tree) Evaluate(ply int) search.Score {
	if p := &t.line[ply]; p.turn == engine.Black {
		return -p.evaluate()
	}
	return t.line[ply].evaluate()
}
