package tavreli

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

var worth = [...]engine.Score{Warrior: 100, Rider: 310, Archer: 325, Champion: 500, Prince: 950, Magus: 0, Helgi: 1300}

// What a buried piece keeps of its worth, in hundredths.
const (
	carried   = 92 // under only its own side, so a split frees it
	escorted  = 55 // in its own side's tower, but under a prisoner who would be freed first
	prisoner  = 12
	rescuable = 30 // a prisoner in a tower that its side attacks
)

// evaluate is from White's side.
func (p *position) evaluate() engine.Score {
	var attacked [2]board.Bitboard
	var scores [2]engine.Score
	occupied := p.occupied()
	for b := occupied; b != 0; b = b.Rest() {
		s := b.First()
		piece := p.top(s)
		attacks := piece.attacks(s, occupied)
		attacked[piece.Side()] |= attacks
		scores[piece.Side()] += worth[piece.Kind()] + placing(piece, s, attacks)
	}
	for b := occupied; b != 0; b = b.Rest() {
		s := b.First()
		owner, share := p.top(s).Side(), engine.Score(carried)
		for at, left := p.tops[s], p.heights[s]-1; left > 0; left-- {
			at = p.below[at]
			switch piece := p.pieces[at]; {
			case piece.Side() == owner:
				scores[owner] += worth[piece.Kind()] * share / 100
			case attacked[piece.Side()].Has(s):
				scores[piece.Side()] += worth[piece.Kind()] * rescuable / 100
				share = escorted
			default:
				scores[piece.Side()] += worth[piece.Kind()] * prisoner / 100
				share = escorted
			}
		}
	}
	for side := range engine.Nobody {
		scores[side] += 14 * engine.Score((attacked[side] & reach(board.King, p.magus(side.Other()), 0)).Count())
		if bare := p.magus(side.Other()); p.bySide[side.Other()]&^p.byKind[Warrior] == bare.Bit() {
			// A magus with no officer is mated at the edge, with the other's help.
			own := p.magus(side)
			apart := max(own.File()-bare.File(), bare.File()-own.File()) +
				max(own.Rank()-bare.Rank(), bare.Rank()-own.Rank())
			scores[side] += engine.Score(20*(own.Rank()^7*int(side)) - 25*apart -
				40*(min(bare.File(), 7-bare.File())+min(bare.Rank(), 7-bare.Rank())))
			scores[side.Other()] += engine.Score(20 * (bare.Rank() ^ 7*int(side.Other())))
		}
	}
	return scores[engine.White] - scores[engine.Black]
}

func placing(piece Piece, s Square, attacks board.Bitboard) engine.Score {
	switch advance := engine.Score(s.Rank() ^ (7 * int(piece.Side()))); piece.Kind() {
	case Warrior:
		return advance * advance * worth[piece.Mark()] / 300
	case Magus:
		return -20 * advance
	case Rider, Archer:
		return 5 * engine.Score(attacks.Count())
	default:
		return 2 * engine.Score(attacks.Count())
	}
}
