package bot

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// pieceValue only orders moves and guesses at exchanges. The evaluation has each variant's own values.
var pieceValue = [board.King + 1]engine.Score{
	board.Pawn: 100, board.Knight: 320, board.Bishop: 320, board.Rook: 500, board.Queen: 950, board.King: 10_000,
}

func roleOn(p *board.Position, s board.Square) board.Role {
	role := board.Pawn
	for role < board.King && !p.All(role).Has(s) {
		role++
	}
	return role
}

// captureValue is what a move takes, and what it makes of a pawn.
func captureValue(p *board.Position, m board.Move) (captureValue engine.Score) {
	if victim := p.Victim(m); victim != board.NoSquare {
		captureValue = pieceValue[roleOn(p, victim)]
	}
	if m.Promotion() == board.Queen {
		captureValue += pieceValue[board.Queen] - pieceValue[board.Pawn]
	}
	return captureValue
}

// gain ranks captures and promotions: the greatest prize first, and then the least captor. It is 0 for other moves.
func gain(p *board.Position, m board.Move) engine.Score {
	switch {
	case p.Victim(m) == board.NoSquare && m.Promotion() != board.Queen:
		return 0
	case p.Variant() == board.Antichess:
		return engine.Score(one(p.Victim(m) != board.NoSquare))
	case p.Variant() == board.Atomic:
		return max(1, 2000+staticExchange(p, m))
	}
	return captureValue(p, m) - engine.Score(m.Role())
}

// balance is the worth of the enemy's pieces on some squares, less that of a side's own.
func balance(p *board.Position, side engine.Side, among squares) (total engine.Score) {
	for role := board.Pawn; role <= board.King; role++ {
		pieces := among & p.All(role)
		total += pieceValue[role] * engine.Score((pieces&^p.Army(side)).Count()-(pieces&p.Army(side)).Count())
	}
	return total
}

// staticExchange plays out the captures on a move's square, each with the least piece, while either side cares to.
func staticExchange(p *board.Position, m board.Move) engine.Score {
	switch {
	case p.Variant() == board.Atomic && p.Victim(m) != board.NoSquare:
		return balance(p, p.Turn(), p.Blast(m))
	case p.Variant() == board.Antichess || p.Variant() == board.Atomic || m.IsCastle():
		return 0
	}
	occupied, to, onSquare := p.Occupied(), m.To(), max(m.Role(), m.Promotion())
	if !m.IsDrop() {
		occupied &^= m.From().Bit()
	}
	var gains [32]engine.Score
	gains[0] = captureValue(p, m)
	n := 1
	for side := p.Turn().Other(); n < len(gains); side, n = side.Other(), n+1 {
		captors := p.Attackers(to, side, occupied)
		if captors == 0 {
			break
		}
		gains[n], onSquare = pieceValue[onSquare]-gains[n-1], board.Pawn
		for captors&p.All(onSquare) == 0 {
			onSquare++
		}
		occupied &^= (captors & p.All(onSquare)).First().Bit()
	}
	for n--; n > 0; n-- {
		gains[n-1] = min(gains[n-1], -gains[n])
	}
	if p.Variant() == board.ThreeCheck &&
		board.Attacks(board.Piece{Side: p.Turn(), Role: m.Role()}, to, p.Occupied())&p.All(board.King)&^
			p.Army(p.Turn()) != 0 {
		return gains[0] + [board.ChecksToWin]engine.Score{220, 500, pieceValue[board.King]}[p.ChecksGiven(p.Turn())]
	}
	return gains[0]
}
