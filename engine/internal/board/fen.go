package board

import (
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/message"
)

// maxCounter keeps FEN's counters from overflowing in the longest match.
const maxCounter = 30000

// ParseFEN reads FEN, X-FEN and Shredder-FEN. Fields after the side to move may be missing.
// A castling right or en passant square that the pieces rule out is dropped, as board editors often leave them.
func ParseFEN(v Variant, text string) (Position, error) {
	p, err := v.parseFEN(FENFields(text))
	if err != nil {
		return Position{}, message.Errorf("bad FEN: %w", err)
	}
	return p, nil
}

// FENFields splits a FEN as people paste it.
func FENFields(text string) []string { return strings.Fields(tidyFEN.Replace(text)) }

// tidyFEN undoes what word processors and web addresses do to a FEN.
var tidyFEN = strings.NewReplacer("\ufeff", "", "\u200b", "", "–", "-", "—", "-", "_", " ", `"`, "", "“", "", "”", "")

func (v Variant) parseFEN(given []string) (Position, error) {
	p := Position{enPassant: NoSquare, variant: v}
	given, err := p.takeExtras(given)
	if err != nil {
		return p, err
	}
	fields := []string{"", "", "-", "-", "0", "1"}
	switch {
	case len(given) < 2:
		return Position{}, message.Errorf("it needs the pieces and then the side to move, w or b")
	case len(given) > len(fields):
		return Position{}, message.Errorf("it has %d fields, and 6 is the most", len(given))
	}
	copy(fields, given)
	if err := p.readPlacement(fields[0], fields[1]); err != nil {
		return p, err
	}
	if err := allRules[v].accept(p); err != nil {
		return p, err
	}
	if err := p.readCastling(fields[2]); err != nil {
		return p, err
	}
	if err := p.readEnPassant(fields[3]); err != nil {
		return p, err
	}
	err = p.readCounters(fields[4], fields[5])
	return p, err
}

// ParsePlacement reads only a FEN's pieces and side to move, which is White if it is missing.
// It is for games in which pieces may stand anywhere.
func ParsePlacement(text string) (pieces [64]Piece, mover engine.Side, _ error) {
	fields := append(FENFields(text), "w", "w")
	var p Position
	if err := p.readPlacement(fields[0], fields[1]); err != nil {
		return pieces, mover, err
	}
	for s := range NoSquare {
		pieces[s] = p.At(s)
	}
	return pieces, p.turn, nil
}

func (p *Position) readPlacement(pieces, mover string) error {
	switch strings.ToLower(mover) {
	case "w":
	case "b":
		p.turn = engine.Black
	default:
		return message.Errorf("the side to move is %q, not w or b", mover)
	}
	return p.readPieces(pieces)
}

func (p *Position) readPieces(field string) error {
	ranks := strings.Split(field, "/")
	if len(ranks) != 8 {
		return message.Errorf("it has %d ranks, not 8", len(ranks))
	}
	for i, text := range ranks {
		rank, file := 7-i, 0
		for _, c := range text {
			switch {
			case '1' <= c && c <= '8':
				file += int(c - '0')
			case c == '~' && 0 < file && file <= 8:
				p.markPromoted(SquareAt(file-1, rank))
			case c < 0x80 && RoleOf(byte(c)) != NoRole:
				if file < 8 {
					p.put(Piece{sideOfLetter(c), RoleOf(byte(c))}, SquareAt(file, rank))
				}
				file++
			default:
				return message.Errorf("%q on rank %d is not a piece", c, rank+1)
			}
		}
		if file != 8 {
			return message.Errorf("rank %d has %d squares, not 8", rank+1, file)
		}
	}
	return nil
}

func sideOfLetter(c rune) engine.Side {
	if c >= 'a' {
		return engine.Black
	}
	return engine.White
}

// wing holds the home-rank squares on one side of a king, and none if he has left that rank or the game has no castling.
func (p *Position) wing(side engine.Side, kingside bool) Bitboard {
	king := p.byRole[King] & p.Army(side)
	switch {
	case king&homeRank(side) == 0 || p.variant == Antichess || p.variant == RacingKings:
		return 0
	case kingside:
		return homeRank(side) &^ (king | (king - 1))
	}
	return homeRank(side) & (king - 1)
}

// outerRook is the rook that K or Q stands for in X-FEN, as a set of one or none.
func (p *Position) outerRook(side engine.Side, kingside bool) Bitboard {
	rooks := p.byRole[Rook] & p.Army(side) & p.wing(side, kingside)
	switch {
	case rooks == 0:
		return 0
	case kingside:
		return rooks.last().Bit()
	}
	return rooks.First().Bit()
}

func (p *Position) readCastling(field string) error {
	if field == "-" {
		return nil
	}
	for _, c := range field {
		side := sideOfLetter(c)
		kingside, queenside := p.wing(side, true), p.wing(side, false)
		switch {
		case strings.ContainsRune("KQkq", c):
			p.castling |= p.outerRook(side, c == 'K' || c == 'k')
		case 'a' <= c && c <= 'h', 'A' <= c && c <= 'H':
			p.castling |= fileA << (c | 0x20 - 'a') & p.byRole[Rook] & p.Army(side) & (kingside | queenside)
		default:
			return message.Errorf("%q is not a castling right", c)
		}
		if (p.castling&kingside).Count() > 1 || (p.castling&queenside).Count() > 1 {
			return message.Errorf("%s has two castling rights on one wing", side.Name())
		}
	}
	return nil
}

func (p *Position) readEnPassant(field string) error {
	if field == "-" {
		return nil
	}
	them := p.turn.Other()
	s, ok := ParseSquare(strings.ToLower(field))
	if !ok || !homeRank(them).shift(2*forward(them)).Has(s) {
		return message.Errorf("%q cannot be the en passant square with %s to move", field, p.turn.Name())
	}
	passed := s.Bit() | s.Bit().shift(-forward(them))
	if (p.byRole[Pawn] & p.Army(them)).Has(s^8) && passed&p.Occupied() == 0 {
		p.enPassant = s
	}
	return nil
}

func (p *Position) readCounters(quietField, moveField string) error {
	quiet, err := strconv.ParseUint(quietField, 10, 16)
	if err != nil || quiet > maxCounter {
		return message.Errorf("the halfmove clock %q is not a number from 0 to %d", quietField, maxCounter)
	}
	move, err := strconv.ParseUint(moveField, 10, 16)
	if err != nil || move > maxCounter {
		return message.Errorf("the move number %q is not a number from 1 to %d", moveField, maxCounter)
	}
	p.quiet, p.plies = uint16(quiet), 2*uint32(max(move, 1)-1)+uint32(p.turn)
	return nil
}
