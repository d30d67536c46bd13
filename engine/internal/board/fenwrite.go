package board

import (
	"bytes"
	"fmt"

	"rookery/engine"
)

// FEN writes the position with X-FEN castling rights, and an en passant square only if the capture is legal.
func (p *Position) FEN() string {
	var b []byte
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch piece := p.At(SquareAt(file, rank)); {
			case piece.Role != NoRole:
				b = append(b, piece.Letter())
				if p.promoted.Has(SquareAt(file, rank)) {
					b = append(b, '~')
				}
			case file > 0 && isRank(b[len(b)-1]):
				b[len(b)-1]++
			default:
				b = append(b, '1')
			}
		}
		b = append(b, '/')
	}
	return fmt.Sprintf("%s%s %c %s %v%s %d %d",
		b[:len(b)-1], p.pocketsField(), "wb"[p.turn], p.castlingField(),
		p.EnPassantSquare(), p.checksField(), p.quiet, p.MoveNumber())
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

func (p *Position) pocketsField() string {
	if p.variant != Crazyhouse {
		return ""
	}
	var letters []byte
	for side, pocket := range p.pockets {
		for role, count := range pocket {
			letters = append(letters, bytes.Repeat([]byte{Piece{engine.Side(side), Role(role)}.Letter()}, int(count))...)
		}
	}
	return "[" + string(letters) + "]"
}

func (p *Position) checksField() string {
	if p.variant != ThreeCheck {
		return ""
	}
	return fmt.Sprintf(" %d+%d", ChecksToWin-p.checks[engine.White], ChecksToWin-p.checks[engine.Black])
}
