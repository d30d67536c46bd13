// Package bot is the computer player of the chess games: the search's view of a position, and an evaluation
// whose weights are fitted to each variant. Chess itself has a network. It knows nothing of a game's past but its positions.
package bot

import (
	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/neural"
	"rookery/engine/internal/search"
)

type (
	squares = board.Bitboard
	option  = search.Option[board.Move]
)

// Choose gives a move in a position that has one. The past ends with the position before it.
func Choose(p *board.Position, past []*board.Position, brief engine.Brief) engine.Action {
	t := &tree{}
	t.line[0] = *p
	root := search.Root[board.Move]{Tree: t, Style: styleOf(p.Variant())}
	for _, earlier := range past {
		root.Past = append(root.Past, keyOf(earlier))
	}
	return search.Best(root, brief)
}

func styleOf(v board.Variant) search.Style {
	switch v {
	case board.Antichess:
		return search.Style{Cost: 1, Evasions: 1}
	case board.Crazyhouse:
		return search.Style{Cost: 1, Futility: 150, Evasions: 4}
	case board.Atomic, board.ThreeCheck, board.RacingKings:
		return search.Style{Cost: 1, Futility: 150, Evasions: 64}
	default:
		return search.Style{Cost: 1, Futility: 85, Evasions: 64}
	}
}

type tree struct {
	line    [search.MaxPly + 1]board.Position
	scratch board.MoveList
	network neural.Evaluator
}

func keyOf(p *board.Position) (key search.Key) {
	words := p.Words()
	for i := 0; i < len(words); i += 2 {
		key = key.With(words[i], words[i+1])
	}
	return key
}

func (t *tree) Inspect(ply int) search.Node {
	// A draw can be claimed after so many plies, and the side that is behind will.
	const fiftyMoves, longestCycle = 100, 16
	p := &t.line[ply]
	if ending := p.Outcome(); ending.Over() {
		return search.Node{Over: true, Ending: engine.Final(ending, p.Turn())}
	}
	node := search.Node{Key: keyOf(p), Reversible: p.QuietPlies(), Threatened: threatened(p)}
	if p.Variant() == board.Crazyhouse {
		node.Reversible = max(node.Reversible, longestCycle)
	} else {
		node.Over = p.QuietPlies() >= fiftyMoves ||
			p.Occupied().Count() <= 4 && p.LacksMaterial(engine.Black) && p.LacksMaterial(engine.White)
	}
	return node
}

func threatened(p *board.Position) bool {
	switch p.Variant() {
	case board.Antichess:
		for b := p.Army(p.Turn().Other()); b != 0; b = b.Rest() {
			if p.Attackers(b.First(), p.Turn(), p.Occupied()) != 0 {
				return true
			}
		}
		return false
	case board.RacingKings:
		return p.All(board.King)&rank8 != 0
	default:
		return p.InCheck()
	}
}

// tacticalSquares gives, for each role, the squares on which it gives check or nears the variant's goal.
func tacticalSquares(p *board.Position) (by [board.King + 1]squares) {
	us := p.Turn()
	switch p.Variant() {
	case board.Antichess:
		return by
	case board.RacingKings:
		by[board.King] = ^squares(0) << (8 * max(4, p.King(us).Rank()+1))
		return by
	case board.KingOfTheHill:
		by[board.King] = spread(board.Hill)
	default:
	}
	if king := p.King(us.Other()); king != board.NoSquare {
		for role := board.Pawn; role <= board.Rook; role++ {
			by[role] = board.Attacks(board.Piece{Side: us.Other(), Role: role}, king, p.Occupied())
		}
		by[board.Queen] = by[board.Bishop] | by[board.Rook]
	}
	return by
}

// tacticalPlies says for how many plies past the horizon a variant's quiet threats are as forcing as captures.
func tacticalPlies(v board.Variant) int {
	switch v {
	case board.RacingKings:
		return search.MaxPly
	case board.ThreeCheck, board.KingOfTheHill, board.Crazyhouse:
		return 1
	default:
		return 0
	}
}

func (t *tree) Options(ply, qdepth int, list []option) []option {
	p := &t.line[ply]
	var tactical [board.King + 1]squares
	wantTactical := qdepth <= tacticalPlies(p.Variant())
	if wantTactical {
		tactical = tacticalSquares(p)
	}
	if qdepth == 0 {
		p.Generate(&t.scratch)
	} else {
		promotions := ahead(p.Turn(), p.All(board.Pawn)&p.Army(p.Turn())) & (rank1 | rank8)
		p.GenerateOnto(&t.scratch, p.Army(p.Turn().Other())|promotions|tactical[board.Knight]|
			tactical[board.Queen]|tactical[board.King], wantTactical)
	}
	for _, m := range t.scratch.All() {
		o := option{
			Move: m, Gain: gain(p, m), Slot: search.Slot(m.Role())<<6 | search.Slot(m.To()),
			Tactical: tactical[m.Role()].Has(m.To()),
		}
		if m.IsDrop() {
			o.Slot |= 1 << 9
		} else {
			o.Slot |= search.Slot(m.From().File()/2) << 10
		}
		if qdepth == 0 || o.Gain > 0 || o.Tactical && (p.Variant() == board.ThreeCheck || staticExchange(p, m) >= 0) {
			list = append(list, o)
		}
	}
	return list
}

func (t *tree) Play(ply int, m board.Move) {
	t.line[ply+1] = t.line[ply]
	t.line[ply+1].PlayUnchecked(m)
}

func (t *tree) NullMove(ply int) bool {
	p := &t.line[ply]
	ours := p.Army(p.Turn())
	officers := ours &^ p.All(board.Pawn) &^ p.All(board.King)
	if p.Variant() == board.Antichess ||
		officers&^p.All(board.Knight)&^p.All(board.Bishop) == 0 && officers.Rest() == 0 && ours.Count() <= 16 {
		return false
	}
	t.line[ply+1] = *p
	t.line[ply+1].Pass()
	return true
}

func (t *tree) Exchange(ply int, m board.Move) engine.Score { return staticExchange(&t.line[ply], m) }

func (t *tree) Evaluate(ply int) engine.Score {
	p := &t.line[ply]
	sign := 1 - 2*engine.Score(p.Turn())
	if board.Orthodox(p.Variant()) {
		return sign * adjustForEnding(p, sign*t.network.Score(p))
	}
	var sides [2]sideEval
	return sign * adjustForEnding(p, evaluate(p, &sides))
}

func (t *tree) Action(ply int, m board.Move) engine.Action {
	return engine.Action(m.UCI(t.line[ply].Variant()))
}
