package board

import (
	"cmp"
	"fmt"
	"slices"

	"rookery/engine/chess"
	"rookery/engine/tavreli"
)

// This file holds the moves that only Tavreli has.

func figureOf(p tavreli.Piece) chess.Piece {
	return chess.Piece{Side: p.Side(), Role: chess.Role(p.Kind())}
}

func towerMoves(g *tavreli.Game) (moves []move) {
	for _, m := range g.Moves() {
		moves = append(moves, move{
			chess.Move{Action: m.Action, From: m.From, To: m.To, Rook: m.Champion, Captures: m.Captures}, m.Count,
		})
	}
	return moves
}

func (b *Board) layTowers(g towerGame) {
	for s := range chess.NoSquare {
		b.towers[s] = g.Tower(s)
	}
	for _, s := range b.premoves {
		tower := b.towers[s.from]
		if len(tower) < max(1, s.count) || tower[0].Side() != b.state.Premover {
			break
		}
		b.shift(s.from, s.to, cmp.Or(s.count, len(tower)))
		if tower[0].Kind() == tavreli.Magus && s.from.Distance(s.to) == 2 {
			corner := s.to + 1
			if s.to < s.from {
				corner = s.to - 2
			}
			b.shift(corner, (s.from+s.to)/2, b.heightOf(corner))
		}
	}
	for s, tower := range b.towers {
		b.pieces[s] = (chess.Piece{})
		if len(tower) > 0 {
			b.pieces[s] = figureOf(tower[0])
		}
	}
}

func (b *Board) shift(from, to chess.Square, count int) {
	tower := b.towers[from]
	b.towers[from], b.towers[to] = tower[count:], slices.Concat(tower[:count], b.towers[to])
}

// refuse asks for an explanation, unless the selected piece never moves like that: then the player is only letting go.
func (b *Board) refuse(to chess.Square) {
	if b.Scenery != nil && b.state.CanMove && max(b.selected, to) < chess.NoSquare {
		b.Scenery.Missed(b.selected, to)
	}
	if from := b.selected; b.OnRefuse != nil && b.state.CanMove && b.heightOf(from) > 0 &&
		to < chess.NoSquare && tavreli.MayPremove(b.towers[from][0], from, to) {
		text := fmt.Sprintf("%v(%d)-%v", from, b.split, to)
		if b.split == b.heightOf(from) {
			text = fmt.Sprintf("%v-%v", from, to)
		}
		b.OnRefuse(text)
	}
}

// towerAt is empty off the board, and in the other games.
func (b *Board) towerAt(s chess.Square) []tavreli.Piece {
	if s >= chess.NoSquare {
		return nil
	}
	return b.towers[s]
}

func (b *Board) heightOf(s chess.Square) int { return len(b.towerAt(s)) }

// Tower is the one that the player has selected or is looking at, from its top, and how many of its pieces would move.
func (b *Board) Tower() (pieces []tavreli.Piece, moving int) {
	switch {
	case b.selected < chess.NoSquare:
		return b.towers[b.selected], b.split
	case b.inspected < chess.NoSquare:
		return b.towers[b.inspected], 0
	}
	return nil, 0
}

// SplitAt chooses how many pieces of the selected tower will move. It reports whether there are so many.
func (b *Board) SplitAt(count int) bool {
	if count < 1 || count > b.heightOf(b.selected) {
		return false
	}
	// The splitter must not hide a square that the part may go to.
	column, _ := b.splitter()
	b.split, b.stacking = count, nil
	b.splitterShut = b.targetsUnder(column) > 0
	b.selectionChanged()
	return true
}

// Stacking gives the move that the last two taps would be, if the second was not a change of mind.
func (b *Board) Stacking() (from, to chess.Square, offered bool) {
	if b.stacking == nil || b.stacking.to != b.selected || !b.state.CanMove {
		return chess.NoSquare, chess.NoSquare, false
	}
	_, legal := b.find(*b.stacking)
	return b.stacking.from, b.stacking.to, legal
}

// Stack plays it.
func (b *Board) Stack() {
	if _, _, offered := b.Stacking(); offered {
		b.commit(*b.stacking, false)
		b.selectionChanged()
	}
}
