package ladders

import (
	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/internal/board"
)

// A unit is a piece with all that it holds and remembers.
type unit struct {
	chess.Piece
	laser  Laser // unused in Escape, where the category holds it
	tanks  uint8
	flag   bool
	record record
}

// A floorState is one floor's part of a position.
type floorState struct {
	armies  [2]squares
	roles   [chess.King + 1]squares
	pickups [pickupKinds]squares // NoPickup's place holds them all
	units   [64]unit
}

func (s *floorState) occupied() squares { return s.armies[engine.White] | s.armies[engine.Black] }

func (s *floorState) of(side engine.Side, role chess.Role) squares {
	return s.armies[side] & s.roles[role]
}

// A stock is what a side holds as a whole.
type stock struct {
	bank, airstrikes, kingLives uint8
	siege                       uint8 // turns in a row begun with a piece in the keep
	carrying                    bool  // the enemy's flag
	shared                      [chess.King + 1]Laser
}

// A state is all that the repetition rules compare.
type state struct {
	key       uint64 // of where the pieces stand, so that most comparisons end at once
	turn      engine.Side
	undecided bool // a mystery laser has been collected, and its type is to be drawn
	unlocked  [Floors]bool
	kings     [2]Square // NoSquare for a dead one
	enPassant Square
	castling  squares // the rooks that may still castle
	stocks    [2]stock
	late      latePickups
	floors    [Floors]floorState
}

// A position is copied to play an action, never unmade.
type position struct {
	state
	site  *site
	plies uint32
	quiet uint16        // plies since the 50-move count restarted
	won   engine.Reason // set if the last action won at once
}

func emptyPosition(t *site) position {
	p := position{site: t}
	p.kings, p.enPassant, p.unlocked[t.ground] = [2]Square{NoSquare, NoSquare}, NoSquare, true
	return p
}

func (p *position) unit(s Square) *unit { return &p.floors[s.Floor()].units[s.Flat()] }

func (p *position) toggle(piece chess.Piece, s Square) {
	floor := &p.floors[s.Floor()]
	floor.armies[piece.Side] ^= s.bit()
	floor.roles[piece.Role] ^= s.bit()
	key := (uint64(s)<<4 | uint64(piece.Role)<<1 | uint64(piece.Side)) * 0x9e3779b97f4a7c15
	p.key ^= (key ^ key>>29) * 0xbf58476d1ce4e5b9
}

func (p *position) put(u unit, s Square) {
	p.toggle(u.Piece, s)
	*p.unit(s) = u
	if u.Role == chess.King {
		p.kings[u.Side] = s
	}
}

func (p *position) lift(s Square) unit {
	u := *p.unit(s)
	p.toggle(u.Piece, s)
	*p.unit(s) = unit{}
	if s.Floor() == p.site.ground {
		p.castling &^= s.bit()
		if u.Role == chess.King {
			p.castling &^= ranks(u.Side, 1, 1)
		}
	}
	return u
}

// blockers holds what stops a sliding piece or a beam.
func (p *position) blockers(f Floor) squares { return p.floors[f].occupied() | p.site.rungs[f] }

// free holds the squares with no piece, ladder, pickup or objective.
func (p *position) free(f Floor) squares {
	return ^(p.blockers(f) | p.floors[f].pickups[NoPickup] | p.site.goalOn(engine.White, f) | p.site.goalOn(engine.Black, f))
}

func reach(role chess.Role, from Square, blockers squares) squares {
	return board.Attacks(chess.Piece{Role: role}, from.Flat(), blockers)
}

// attackers holds a side's pieces that attack a square as in chess.
func (p *position) attackers(s Square, by engine.Side) squares {
	roles, blockers := &p.floors[s.Floor()].roles, p.blockers(s.Floor())
	return p.floors[s.Floor()].armies[by] & (sideways(forward(by.Other(), s.bit()))&roles[chess.Pawn] |
		reach(chess.Knight, s, 0)&roles[chess.Knight] |
		reach(chess.King, s, 0)&roles[chess.King] |
		reach(chess.Bishop, s, blockers)&(roles[chess.Bishop]|roles[chess.Queen]) |
		reach(chess.Rook, s, blockers)&(roles[chess.Rook]|roles[chess.Queen]))
}

// underAirstrike reports that a side's king would be in check on a square from an airstrike that the enemy holds.
func (p *position) underAirstrike(s Square, side engine.Side) bool {
	return p.stocks[side.Other()].airstrikes > 0 && middleRanks.Has(s.Flat())
}

func (p *position) inCheck(side engine.Side) bool {
	king := p.kings[side]
	return king != NoSquare && (p.underAirstrike(king, side) || p.attackers(king, side.Other()) != 0)
}

// ending is how the position ends the game, if it does. The caller says whether the mover has a legal action.
func (p *position) ending(canAct bool) engine.Outcome {
	switch {
	case p.won != "":
		return engine.Win(p.turn.Other(), p.won)
	// A mate is given before the besieger's turn starts.
	case !canAct && p.inCheck(p.turn):
		return engine.Win(p.turn.Other(), engine.Checkmate)
	case p.stocks[p.turn].siege >= SiegeTurns:
		return engine.Win(p.turn, KeepHeld)
	case !canAct:
		return engine.Draw(engine.Stalemate)
	}
	return engine.Outcome{}
}
