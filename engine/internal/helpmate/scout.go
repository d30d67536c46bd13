package helpmate

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

const (
	scoutLines = 24
	scoutPlies = 120

	// Play is open when, past the length of any forced line, a move by each side can be chosen in openChoice ways,
	// or the winner has a rook or a queen and openMoves moves.
	openChoice = 150
	openMoves  = 16
)

// looksWinnable plays a few arbitrary lines, and reports that one ends in mate or in open play.
// It proves nothing: it only spares ordinary positions a search that could not finish.
func looksWinnable(p *board.Position, winner engine.Side, b *budget) bool {
	s := scout{winner: winner}
	for range scoutLines {
		if s.findsHope(*p, b) {
			return true
		}
	}
	return false
}

type scout struct {
	winner engine.Side
	dice   uint32
	moves  board.MoveList
}

func (s *scout) findsHope(p board.Position, b *budget) bool {
	replies := 0
	for ply := range scoutPlies {
		p.Generate(&s.moves)
		moves := s.moves.All()
		if len(moves) == 0 {
			return hasMated(&p, s.winner)
		}
		if ply > forcedPlies && p.Turn() == s.winner && isOpen(&p, len(moves), replies) {
			return true
		}
		replies = len(moves)
		unsettled := isUnsettled(&p)
		p.PlayUnchecked(s.choose(&p, moves))
		if !b.spend(1) || hopeless(&p, s.winner, unsettled, b) {
			break
		}
	}
	return false
}

func isOpen(p *board.Position, moves, replies int) bool {
	heavy := p.Army(p.Turn()) & (p.All(board.Rook) | p.All(board.Queen))
	return moves*replies >= openChoice || heavy != 0 && moves >= openMoves
}

// choose leans towards the winner's pawn moves, and away from the loser's captures.
func (s *scout) choose(p *board.Position, moves []board.Move) (m board.Move) {
	for range 3 {
		s.dice = s.dice*1664525 + 1013904223
		m = moves[int(s.dice>>16)%len(moves)]
		if p.Turn() == s.winner && m.Role() == board.Pawn || p.Turn() != s.winner && p.Victim(m) == board.NoSquare {
			break
		}
	}
	return m
}
