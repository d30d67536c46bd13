package board

import (
	"rookery/engine"
	"rookery/engine/message"
)

// antichess is won by losing every piece or having no move. Captures are compulsory, and the king is an ordinary piece.
type antichess struct{}

func (antichess) name() string  { return "antichess" }
func (antichess) start() string { return "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1" }

func (a antichess) generate(p *Position, l *MoveList) int {
	theirs := p.Army(p.turn.Other())
	if theirs == 0 {
		return 0
	}
	if captures := a.addOnto(p, l, theirs) + p.addEnPassant(l, p.enPassantNeighbours()); captures > 0 {
		return captures
	}
	return a.addOnto(p, l, ^p.Occupied())
}

func (antichess) addOnto(p *Position, l *MoveList, targets Bitboard) int {
	n := p.addMen(l, &restraints{targets: targets}, King)
	for b := p.byRole[King] & p.Army(p.turn); b != 0; b = b.Rest() {
		n += l.addAll(King, b.First(), kingTable[b.First()&63]&targets)
	}
	return n
}

func (antichess) accept(p Position) error {
	if p.Occupied() == 0 {
		return message.Errorf("the board is empty")
	}
	return p.wantNoPawnsOn(backRanks)
}

func (antichess) decided(p Position) engine.Outcome {
	for side := range engine.Nobody {
		if p.Army(side) == 0 {
			return engine.Win(side, engine.NoPieces)
		}
	}
	return engine.Outcome{}
}

func (antichess) stuck(p Position) engine.Outcome { return engine.Win(p.turn, engine.Stalemate) }

func (antichess) lacksMaterial(p Position, side engine.Side) bool {
	ours, theirs := p.Army(side), p.Army(side.Other())
	switch {
	case ours == 0 || theirs == 0:
		return ours != 0
	case ours|theirs == p.All(Bishop):
		// A bishop on a colour that the enemy lacks can be neither taken nor blocked.
		return ours&DarkSquares != 0 && theirs&DarkSquares == 0 || ours&^DarkSquares != 0 && theirs&^DarkSquares == 0
	case ours|theirs == p.All(Knight) && p.Occupied().Count() == 2:
		// Knights change colour at each move, so only one of the two can ever capture, and it loses by that.
		return p.Occupied().oneColour() != (p.turn == side)
	}
	return false
}

func (antichess) objection(Position, Square, Square) message.Message {
	return message.New("a capture is possible, and capturing is compulsory")
}
