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

// RootOf is for a position that has a move. The past ends with the position before it.
func RootOf(p *board.Position, past []*board.Position) search.Root[board.Move] {
	t := &tree{}
	t.line[0] = *p
	root := search.Root[board.Move]{
		Tree: t, Style: styleOf(p.Variant()), Mover: p.Turn(), Recall: t.recall, Opening: inOpening(p),
	}
	for _, earlier := range past {
		root.Past = append(root.Past, keyOf(earlier))
	}
	return root
}

// inOpening counts the pieces too, as a position that is typed without its counters is at move 1.
func inOpening(p *board.Position) bool {
	const moves = 4
	most := 30
	if p.Variant() == board.RacingKings {
		most = 14
	}
	return p.MoveNumber() <= moves && p.Occupied().Count() >= most
}

func styleOf(v board.Variant) search.Style {
	switch v {
	case board.Antichess:
		return search.Style{Cost: 1, Evasions: 1}
	case board.Crazyhouse:
		return search.Style{Cost: 1, Futility: 150, Evasions: 4}
	case board.Atomic, board.ThreeCheck, board.RacingKings:
		return search.Style{Cost: 1, Futility: 150, Evasions: 64}
	case board.Standard, board.Chess960:
		return search.Style{Cost: 1, Futility: 75, Evasions: 64, Delta: 180}
	default:
		return search.Style{Cost: 1, Futility: 85, Evasions: 64}
	}
}

type tree struct {
	line    [search.MaxPly + 1]board.Position
	scratch board.MoveList
	network neural.Evaluator
}

// hash mixes a position's parts side by side, which is as quick as keeping a key up to date. The traits are the pawns, and
// each side's other pieces.
func hash(p *board.Position) (search.Key, [3]uint16) {
	white, black, pawns := p.Army(engine.White), p.Army(engine.Black), p.All(board.Pawn)
	rights, pockets := p.Extras()
	structure := search.Key(1).With(uint64(pawns&white), uint64(pawns&black))
	key := structure ^ search.Key(2).With(uint64(p.All(board.Knight)), uint64(p.All(board.Bishop)))*3 ^
		search.Key(3).With(uint64(p.All(board.Rook)), uint64(p.All(board.Queen)))*5 ^
		search.Key(4).With(uint64(p.All(board.King)), uint64(white))*7 ^
		search.Key(5).With(uint64(p.CastlingRooks()), rights)*9
	const odd = 0x9e3779b97f4a7c15
	return key.With(0, pockets), [3]uint16{
		uint16(structure >> 32), uint16(white &^ pawns * odd >> 51), uint16(black &^ pawns * odd >> 51),
	}
}

func keyOf(p *board.Position) search.Key {
	key, _ := hash(p)
	return key
}

func (t *tree) Inspect(ply int) search.Node {
	// A draw can be claimed after so many plies, and the side that is behind will.
	const fiftyMoves, longestCycle = 100, 16
	p := &t.line[ply]
	node := search.Node{Reversible: p.QuietPlies(), Threatened: threatened(p)}
	if node.Threatened || !p.PlainlyMoves() {
		if ending := p.Outcome(); ending.Over() {
			return search.Node{Over: true, Ending: engine.Final(ending, p.Turn())}
		}
	}
	node.Key, node.Traits = hash(p)
	if p.Variant() == board.Crazyhouse {
		node.Reversible = max(node.Reversible, longestCycle)
	} else {
		node.Staleness = uint8(min(p.QuietPlies(), fiftyMoves) / patience)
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
