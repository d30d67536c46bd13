package tavreli

import (
	"encoding/binary"
	"slices"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/search"
)

// Choose is the computer's move. The game must not be over.
func (g *Game) Choose(brief engine.Brief) engine.Action { return search.Best(g.root(), brief) }

// NewAnalyst makes one for Tavreli's states.
func NewAnalyst(memory engine.Megabytes) engine.Analyst {
	return search.NewAnalyst(memory, func(g engine.Game) search.Root[move] { return g.(*Game).root() })
}

func (g *Game) root() search.Root[move] {
	const openingMoves, longestPast = 4, 300
	t := &tree{}
	t.line[0] = g.position
	root := search.Root[move]{
		Tree: t, Style: search.Style{Cost: 2, Futility: 130, Evasions: 8}, Mover: g.Mover(),
		Opening: g.MoveNumber() <= openingMoves && g.position.occupied().Count() >= 28,
	}
	for past := g.previous; past != nil && len(root.Past) < longestPast; past = past.previous {
		root.Past = append(root.Past, past.position.key())
	}
	slices.Reverse(root.Past)
	return root
}

// freeExchanges is how many plies past the horizon any capture is followed. Nothing leaves the board, so captures never
// run out, and after that only recaptures are.
const freeExchanges = 2

// tree is the search's view of a game.
type tree struct {
	line    [search.MaxPly + 1]position
	landed  [search.MaxPly + 1]Square // the move that led to each ply
	scratch moveList
}

func (p *position) key() search.Key {
	id := p.identity()
	key := search.Key(0).With(uint64(id.occupied), uint64(id.bottoms)<<16|uint64(id.turn)<<8|uint64(id.passing))
	var pieces [maxPieces]byte
	for i, piece := range id.pieces {
		pieces[i] = byte(piece)
	}
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(pieces[8*i:]) }
	return key.With(word(0), word(1)).With(word(2), word(3))
}

func (t *tree) Inspect(ply int) search.Node {
	// Even a capture can be undone. To save time, only the nearest plies look all the way back.
	const longestCycle, ever = 12, 1 << 20
	p := &t.line[ply]
	node := search.Node{
		Key: p.key(), Reversible: max(int(p.quiet), longestCycle),
		Threatened: p.checkers(p.turn) != 0, Over: p.quiet >= claimQuiet,
	}
	if ply <= 2 {
		node.Reversible = ever
	}
	if p.generate(nil) == 0 {
		node.Over = true
		if node.Threatened {
			node.Ending = -engine.Won
		}
	}
	return node
}

func (t *tree) Options(ply, qdepth int, list []search.Option[move]) []search.Option[move] {
	p := &t.line[ply]
	p.generate(&t.scratch)
	magus := p.magus(p.turn.Other())
	lines := reach(board.Queen, magus, p.occupied()) | reach(board.Knight, magus, 0)
	for _, m := range t.scratch.all() {
		whole, top := m.count == p.heights[m.from], p.top(m.from)
		// The splits between one piece and all seldom differ from both.
		if qdepth > 0 && (!p.captures(m) || m.count > 1 && !whole || qdepth > freeExchanges && m.to != t.landed[ply]) {
			continue
		}
		o := search.Option[move]{
			Move: m, Gain: p.gain(m), Code: search.Code(m.count)<<12 | search.Code(m.from)<<6 | search.Code(m.to),
			Slot: search.Slot(min(m.count-1, 3))<<10 | search.Slot(top.Kind())<<6 | search.Slot(m.to),
		}
		o.Tactical = lines.Has(m.to) && top.attacks(m.to, p.occupied()).Has(magus)
		if whole {
			o.Slot |= 1 << 9
		}
		list = append(list, o)
	}
	return list
}

// gain ranks captures: the tallest and best tower first, and then the least captor. It is 0 for other moves.
func (p *position) gain(m move) engine.Score {
	if !p.captures(m) {
		return 0
	}
	prize := worth[Warrior]
	if p.heights[m.to] > 0 {
		prize = worth[p.top(m.to).Kind()] + 200*engine.Score(p.heights[m.to])
	}
	return max(1, prize-worth[p.top(m.from).Kind()]/16-engine.Score(m.count))
}

func (t *tree) Play(ply int, m move) {
	t.line[ply+1], t.landed[ply+1] = t.line[ply], m.to
	t.line[ply+1].play(m)
}

func (t *tree) NullMove(ply int) bool {
	p := &t.line[ply+1]
	*p, t.landed[ply+1] = t.line[ply], noSquare
	officers := p.bySide[p.turn&1] &^ p.byKind[Warrior] &^ p.byKind[Magus]
	p.turn, p.skipped = p.turn.Other(), noSquare
	return officers.Rest() != 0
}

// Exchange sees only a tower that lands where it can be taken and not taken back. Whoever captures last owns all of a tower.
func (t *tree) Exchange(ply int, m move) engine.Score {
	p := &t.line[ply]
	occupied, others := p.occupied(), ^m.from.Bit()
	if m.count == p.heights[m.from] {
		occupied &= others
	}
	if p.attackers(m.to, p.turn.Other(), occupied) != 0 &&
		p.attackers(m.to, p.turn, occupied)&others == 0 && m.count == p.heights[m.from] {
		return -worth[p.top(m.from).Kind()] + min(p.gain(m), worth[Helgi])/2
	}
	return 0
}

func (t *tree) Evaluate(ply int) engine.Score {
	if p := &t.line[ply]; p.turn == engine.Black {
		return -p.evaluate()
	}
	return t.line[ply].evaluate()
}

func (t *tree) Action(ply int, m move) engine.Action { return t.line[ply].action(m) }
