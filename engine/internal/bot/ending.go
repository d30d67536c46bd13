package bot

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// patience is the step, in plies without a capture or a pawn move, by which a lead fades.
const patience = 16

// adjustForEnding corrects White's score where mate is the only goal and little is left: what cannot be won is worth little,
// and a bare king is mated at the edge, with the other king's help.
func adjustForEnding(p *board.Position, score engine.Score) engine.Score {
	const won = 400
	switch p.Variant() {
	case board.Antichess, board.Crazyhouse, board.RacingKings:
		return score
	default:
	}
	// A lead that is not used fades, so that the side that has it makes progress.
	score -= score * engine.Score(min(100, p.QuietPlies())/patience) / 10
	if !board.Orthodox(p.Variant()) {
		return score
	}
	strong, sign := engine.White, engine.Score(1)
	if score < 0 {
		strong, sign = engine.Black, -1
	}
	ours, kings, pawns, bishops := p.Army(strong), p.All(board.King), p.All(board.Pawn), p.All(board.Bishop)
	officers := p.Occupied() &^ kings &^ pawns
	switch lead := -balance(p, strong, officers); {
	case ours&pawns == 0 && (lead <= pieceValue[board.Bishop] || ours&^kings&^p.All(board.Knight) == 0 && ours.Count() <= 3):
		return score / 8
	case p.Occupied()&^ours&^kings == 0 && lead >= pieceValue[board.Rook]:
		return sign * (won + lead + pieceValue[board.Pawn]*engine.Score((ours&pawns).Count()) +
			mopUp(p, strong))
	case officers == bishops && lead == 0 && bishops.Count() == 2 && (bishops&board.DarkSquares).Count() == 1:
		return score / 2
	}
	return score
}

func mopUp(p *board.Position, strong engine.Side) engine.Score {
	ours, bare := p.King(strong), p.King(strong.Other())
	apart := max(ours.File()-bare.File(), bare.File()-ours.File()) + max(ours.Rank()-bare.Rank(), bare.Rank()-ours.Rank())
	score := 40*(6-centrality(bare)) + 25*(14-apart)
	if bishops := p.All(board.Bishop); bishops.Count() == 1 && p.All(board.Rook)|p.All(board.Queen) == 0 {
		// Only a corner of the bishop's colour will do. That is the one far from the other colour's long diagonal.
		across := bare.File() + bare.Rank() - 7
		if bishops&board.DarkSquares == 0 {
			across = bare.File() - bare.Rank()
		}
		score += 90 * max(across, -across)
	}
	return engine.Score(score)
}
