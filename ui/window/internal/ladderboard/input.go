package ladderboard

import (
	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
)

// scenery is the board as the large floor sees it.
type scenery struct{ *Board }

func (s scenery) at(flat chess.Square) ladders.Square {
	if flat >= chess.NoSquare || s.game() == nil {
		return ladders.NoSquare
	}
	return s.floor.At(flat)
}

func (s scenery) Hover(flat chess.Square) {
	if square := s.at(flat); square != s.pointed {
		s.pointed = square
		s.changed()
	}
}

// Press also points at the square, because a finger cannot hover.
func (s scenery) Press(flat chess.Square) bool {
	if side := s.state.Briefed; side != engine.Nobody {
		s.briefed[side] = true
	}
	s.Hover(flat)
	if len(s.aim.plays) == 0 {
		s.refuseLocked(s.at(flat))
		return false
	}
	s.pressAiming(s.at(flat))
	return true
}

func (s scenery) refuseLocked(at ladders.Square) {
	if g := s.game(); at != ladders.NoSquare && s.state.Floors[s.floor].CanMove && !g.Unlocked(s.floor) {
		if piece := g.At(at).Piece; piece.Role != chess.NoRole && piece.Side == g.Mover() {
			s.refuse(ladders.Play{Kind: ladders.Move, From: at, To: at, Exit: ladders.NoSquare})
		}
	}
}

// Missed asks for an explanation, unless the piece never moves like that: then the player is only letting go.
func (s scenery) Missed(from, to chess.Square) {
	if s.game().MovesLike(s.at(from), s.at(to)) {
		s.refuse(ladders.Play{Kind: ladders.Move, From: s.at(from), To: s.at(to), Exit: ladders.NoSquare})
	}
}

func (b *Board) refuse(a ladders.Play) {
	if err := b.game().Refusal(a); err != nil {
		b.OnRefuse(err)
	}
}
