package board

import (
	"slices"

	"rookery/engine/chess"
	"rookery/engine/tavreli"
)

// This file decides what is left of a half-made move when the pieces change under it.

// layAgain lays the pieces out anew. What the player has begun stays, as long as it still means the same move.
func (b *Board) layAgain() {
	piece, looked := b.pieces[b.selected], b.towerAt(b.inspected)
	var part []tavreli.Piece // empty if the whole tower moves, however high it becomes
	if tower := b.towerAt(b.selected); b.split < len(tower) {
		part = tower[:b.split]
	}
	b.layPieces()
	tower := b.towerAt(b.selected)
	if len(part) == 0 {
		b.split = len(tower)
	}
	samePieces := b.pieces[b.selected] == piece && alike(part, tower[:min(len(part), len(tower))])
	if !samePieces || !b.isOwn(b.selected) || b.promotionIsImpossible() {
		b.letGo()
	}
	if !alike(looked, b.towerAt(b.inspected)) {
		b.inspected = chess.NoSquare
	}
}

// alike ignores the rights that a piece loses by moving.
func alike(a, b []tavreli.Piece) bool {
	return slices.EqualFunc(a, b, func(p, q tavreli.Piece) bool { return figureOf(p) == figureOf(q) })
}

// promotionIsImpossible cannot tell while other moves are queued before the one whose choices are open.
func (b *Board) promotionIsImpossible() bool {
	return b.promoting != nil && len(b.premoves) == 0 && !b.reaches(b.promoting.from, b.promoting.to)
}

func (b *Board) letGo() {
	b.selected, b.hand, b.promoting, b.stacking = chess.NoSquare, hand{}, nil, nil
}
