package bot

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// worth only orders moves and guesses at exchanges. The evaluation has each variant's own values.
var worth = [board.King + 1]engine.Score{board.Pawn: 100, board.Knight: 320, board.Bishop: 320, board.Rook: 500, board.Queen: 950, board.King: 10_000}

func roleOn(p *board.Position, s board.Square) board.Role {
	role := board.Pawn
	for role < board.King && !p.All(role).Has(s) {
		role++
	}
	return role
}

// prize is what a move takes, and what it makes of a pawn.
func prize(p *board.Position, m board.Move) (prize engine.Score) {
	if victim := p.Victim(m); victim != board.NoSquare {
		prize = worth[roleOn(p, victim)]
	}
	if m.Promotion() == board.Queen {
		prize += worth[board.Queen] - worth[board.Pawn]
	}
	return prize
}

// gain ranks captures and promotions: the greatest prize first, and then the least captor. It is 0 for other moves.
func gain(p *board.Position, m board.Move) engine.Score {
	switch {
	case p.Victim(m) == board.NoSquare && m.Promotion() != board.Queen:
		return 0
	case p.Variant() == board.Antichess:
		return engine.Score(one(p.Victim(m) != board.NoSquare))
	case p.Variant() == board.Atomic:
		return max(1, 2000+exchange(p, m))
	}
	return prize(p, m) - engine.Score(m.Role())
}

// balance is the worth of the enemy's pieces on some squares, less that of a side's own.
func balance(p *board.Position, side engine.Side, among squares) (total engine.Score) {
	for role := board.Pawn; role <= board.King; role++ {
		pieces := among & p.All(role)
		total += worth[role] * engine.Score((pieces&^p.Army(side)).Count()-(pieces&p.Army(side)).Count())
	}
	return total
}

// exchange plays out the captures on a move's square, each with the least piece, while either side cares to.
func exchange(p *board.Position, m board.Move) engine.Score {
	switch {
	case p.Variant() == board.Atomic && p.Victim(m) != board.NoSquare:
		return balance(p, p.Turn(), p.Blast(m))
	case p.Variant() == board.Antichess || p.Variant() == board.Atomic || m.IsCastle():
		return 0
	}
	occupied, to, standing := p.Occupied(), m.To(), max(m.Role(), m.Promotion())
	if !m.IsDrop() {
		occupied &^= m.From().Bit()
	}
	var gains [32]engine.Score
	gains[0] = prize(p, m)
	n := 1
	for side := p.Turn().Other(); n < len(gains); side, n = side.Other(), n+1 {
		captors := p.Attackers(to, side, occupied)
		if captors == 0 {
			break
		}
		gains[n], standing = worth[standing]-gains[n-1], board.Pawn
		for captors&p.All(standing) == 0 {
			standing++
		}
		occupied &^= (captors & p.All(standing)).First().Bit()
	}
	for n--; n > 0; n-- {
		gains[n-1] = min(gains[n-1], -gains[n])
	}
	if p.Variant() == board.ThreeCheck && board.Attacks(board.Piece{Side: p.Turn(), Role: m.Role()}, to, p.Occupied())&p.All(board.King)&^p.Army(p.Turn()) != 0 {
		return gains[0] + [board.ChecksToWin]engine.Score{220, 500, worth[board.King]}[p.ChecksGiven(p.Turn())]
	}
	return gains[0]
}
