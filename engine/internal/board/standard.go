package board

import (
	"cmp"

	"rookery/engine"
	"rookery/engine/message"
)

// StartFEN is the position in which standard chess begins.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// standard is chess by the FIDE Laws.
type standard struct{}

func (standard) name() string  { return "standard" }
func (standard) start() string { return StartFEN }

func (standard) generate(p *Position, l *MoveList) int {
	var r restraints
	p.restrain(&r)
	return p.addOrthodox(l, &r)
}

func (standard) accept(p Position) error {
	return cmp.Or(p.wantKings(engine.White, 1), p.wantKings(engine.Black, 1), p.wantNoPawnsOn(backRanks), p.wantWaiterSafe())
}

func (standard) decided(Position) engine.Outcome { return engine.Outcome{} }

func (standard) stuck(p Position) engine.Outcome {
	if p.InCheck() {
		return engine.Win(p.turn.Other(), engine.Checkmate)
	}
	return engine.Draw(engine.Stalemate)
}

// A lone minor piece mates only if an enemy piece takes away the king's last square.
func (standard) lacksMaterial(p Position, side engine.Side) bool {
	ours := p.Army(side) &^ p.All(King)
	knights, bishops := p.All(Knight), p.All(Bishop)
	switch {
	case ours == 0:
		return true
	case ours&^knights == 0 && ours.Count() == 1:
		// A queen that hems in her king can always take the knight.
		return p.Army(side.Other())&^p.All(King)&^p.All(Queen) == 0
	case ours&^bishops == 0:
		// A rook or queen that hems in its king can always block one bishop.
		// No move gives check with two bishops of one colour, but a FEN can.
		mated := ours.Count() > 1 && p.turn != side && p.InCheck() && p.CountMoves() == 0
		return bishops.oneColour() && knights|p.All(Pawn) == 0 && !mated
	}
	return false
}

func (standard) objection(p Position, _, _ Square) message.Message {
	return message.New("it leaves %s's king in check", p.turn.Name())
}
