package board

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rookery/engine"
)

// StartFEN is the position in which standard chess begins.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// maxCounter keeps FEN's counters from overflowing in the longest match.
const maxCounter = 30000

// ParseFEN reads FEN, X-FEN and Shredder-FEN. Fields after the side to move may be missing.
// A castling right or en passant square that the pieces rule out is dropped, as board editors often leave them.
func ParseFEN(text string) (Position, error) {
	p, err := parseFEN(strings.Fields(tidyFEN.Replace(text)))
	if err != nil {
		return Position{}, fmt.Errorf("bad FEN: %w", err)
	}
	return p, nil
}

// tidyFEN undoes what word processors and web addresses do to a FEN.
var tidyFEN = strings.NewReplacer("\ufeff", "", "\u200b", "", "–", "-", "—", "-", "_", " ", `"`, "", "“", "", "”", "")

func parseFEN(given []string) (Position, error) {
	fields := []string{"", "", "-", "-", "0", "1"}
	switch {
	case len(given) < 2:
		return Position{}, errors.New("it needs the pieces and then the side to move, w or b")
	case len(given) > len(fields):
		return Position{}, fmt.Errorf("it has %d fields, and 6 is the most", len(given))
	}
	copy(fields, given)
	p := Position{enPassant: NoSquare}
	if err := p.readPlacement(fields[0], fields[1]); err != nil {
		return p, err
	}
	if err := p.checkReachable(); err != nil {
		return p, err
	}
	if err := p.readCastling(fields[2]); err != nil {
		return p, err
	}
	if err := p.readEnPassant(fields[3]); err != nil {
		return p, err
	}
	err := p.readCounters(fields[4], fields[5])
	return p, err
}

// ParsePlacement reads only a FEN's pieces and side to move, which is White if it is missing.
// It is for games in which pieces may stand anywhere.
func ParsePlacement(text string) (pieces [64]Piece, mover engine.Side, _ error) {
	fields := append(strings.Fields(tidyFEN.Replace(text)), "w", "w")
	var p Position
	if err := p.readPlacement(fields[0], fields[1]); err != nil {
		return pieces, mover, fmt.Errorf("bad FEN: %w", err)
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
		return fmt.Errorf("the side to move is %q, not w or b", mover)
	}
	return p.readPieces(pieces)
}

func (p *Position) readPieces(field string) error {
	ranks := strings.Split(field, "/")
	if len(ranks) != 8 {
		return fmt.Errorf("it has %d ranks, not 8", len(ranks))
	}
	for i, text := range ranks {
		rank, file := 7-i, 0
		for _, c := range text {
			switch {
			case '1' <= c && c <= '8':
				file += int(c - '0')
			case c < 0x80 && RoleOf(byte(c)) != NoRole:
				if file < 8 {
					p.put(Piece{sideOfLetter(c), RoleOf(byte(c))}, SquareAt(file, rank))
				}
				file++
			default:
				return fmt.Errorf("%q on rank %d is not a piece", c, rank+1)
			}
		}
		if file != 8 {
			return fmt.Errorf("rank %d has %d squares, not 8", rank+1, file)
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

// checkReachable refuses the positions on which move generation would be meaningless.
func (p *Position) checkReachable() error {
	for side := range engine.Nobody {
		if n := (p.byRole[King] & p.Army(side)).Count(); n != 1 {
			return fmt.Errorf("%s has %d kings, not 1", side.Title(), n)
		}
	}
	if stray := p.byRole[Pawn] & backRanks; stray != 0 {
		return fmt.Errorf("a pawn stands on %v, on a back rank", stray.First())
	}
	if waiting := p.turn.Other(); p.attackers(p.King(waiting), p.turn, p.Occupied()) != 0 {
		return fmt.Errorf("%s is in check, but it is %s's turn", waiting.Title(), p.turn.Title())
	}
	return nil
}

// wing holds the home-rank squares on one side of a king, and none if he has left that rank.
func (p *Position) wing(side engine.Side, kingside bool) Bitboard {
	king := p.King(side).Bit()
	switch {
	case king&homeRank(side) == 0:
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
			return fmt.Errorf("%q is not a castling right", c)
		}
		if (p.castling&kingside).Count() > 1 || (p.castling&queenside).Count() > 1 {
			return fmt.Errorf("%s has two castling rights on one wing", side.Title())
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
		return fmt.Errorf("%q cannot be the en passant square with %s to move", field, p.turn.Title())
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
		return fmt.Errorf("the halfmove clock %q is not a number from 0 to %d", quietField, maxCounter)
	}
	move, err := strconv.ParseUint(moveField, 10, 16)
	if err != nil || move > maxCounter {
		return fmt.Errorf("the move number %q is not a number from 1 to %d", moveField, maxCounter)
	}
	p.quiet, p.plies = uint16(quiet), 2*uint32(max(move, 1)-1)+uint32(p.turn)
	return nil
}

// FEN writes the position with X-FEN castling rights, and an en passant square only if the capture is legal.
func (p *Position) FEN() string {
	var b []byte
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch piece := p.At(SquareAt(file, rank)); {
			case piece.Role != NoRole:
				b = append(b, piece.Letter())
			case file > 0 && isRank(b[len(b)-1]):
				b[len(b)-1]++
			default:
				b = append(b, '1')
			}
		}
		b = append(b, '/')
	}
	return fmt.Sprintf("%s %c %s %v %d %d",
		b[:len(b)-1], "wb"[p.turn], p.castlingField(), p.legalEnPassant(), p.quiet, p.MoveNumber())
}

func (p *Position) castlingField() string {
	var b []byte
	for side := range engine.Nobody {
		for _, role := range []Role{King, Queen} {
			switch rook := p.castling & p.wing(side, role == King); rook {
			case 0:
			case p.outerRook(side, role == King):
				b = append(b, Piece{side, role}.Letter())
			default:
				b = append(b, "Aa"[side]+byte(rook.First().File()))
			}
		}
	}
	if b == nil {
		return "-"
	}
	return string(b)
}
