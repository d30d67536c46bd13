package chess

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// standard is chess by the FIDE Laws.
type standard struct{}

func (standard) tag() string { return "standard/1" }

func (standard) startFEN(engine.Setup) (string, error) { return board.StartFEN, nil }

func (standard) kingTakesRook() bool { return false }

func (standard) ending(p *board.Position, canMove bool) engine.Outcome {
	switch {
	case canMove:
		return engine.Outcome{}
	case p.InCheck():
		return engine.Win(p.Turn().Other(), engine.Checkmate)
	}
	return engine.Draw(engine.Stalemate)
}

// cannotWin judges by material. A lone minor piece mates only if an enemy piece takes away the king's last square.
func (standard) cannotWin(p *board.Position, side engine.Side) bool {
	ours := p.Army(side) &^ p.All(board.King)
	knights, bishops := p.All(board.Knight), p.All(board.Bishop)
	switch {
	case ours == 0:
		return true
	case ours&^knights == 0 && ours.Count() == 1:
		// A queen that hems in her king can always take the knight.
		return p.Army(side.Other())&^p.All(board.King)&^p.All(board.Queen) == 0
	case ours&^bishops == 0:
		// A rook or queen that hems in its king can always block the bishop.
		oneColour := bishops&board.DarkSquares == 0 || bishops&^board.DarkSquares == 0
		return oneColour && knights|p.All(board.Pawn) == 0
	}
	return false
}
