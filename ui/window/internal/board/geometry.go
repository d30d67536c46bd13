package board

import (
	"math"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/ui/window/internal/look"
)

// squarePixels is a square's side in whole pixels, so that the squares' edges and the pieces are sharp.
func (b *Board) squarePixels() (pixels int, scale float32) {
	scale = look.PixelsPerUnit(b)
	return max(1, int(b.Size().Width*scale/8)), scale
}

// SquareSide is the length of a square's side.
func (b *Board) SquareSide() float32 {
	pixels, scale := b.squarePixels()
	return float32(pixels) / scale
}

func (b *Board) cell(s chess.Square) (column, row int) { return Cell(s, b.state.Bottom) }

// Cell is a square's column and row on screen. Seen from Black, both run the other way.
func Cell(s chess.Square, bottom engine.Side) (column, row int) {
	turn := 7 * int(bottom&1)
	return s.File() ^ turn, (7 - s.Rank()) ^ turn
}

func (b *Board) squareIn(column, row int) chess.Square {
	if (column|row)&^7 != 0 {
		return chess.NoSquare
	}
	turn := 7 * int(b.state.Bottom&1)
	return chess.SquareAt(column^turn, 7-(row^turn))
}

func (b *Board) squareAt(at fyne.Position) chess.Square {
	side := b.SquareSide()
	return b.squareIn(int(math.Floor(float64(at.X/side))), int(math.Floor(float64(at.Y/side))))
}

// Centre is the middle of a square, or of a place in the player's pocket, from the board's top left corner.
func (b *Board) Centre(s chess.Square) fyne.Position {
	if s > chess.NoSquare {
		return b.pocketOf(b.acting() & 1).Centre(chess.Role(s - chess.NoSquare))
	}
	column, row := b.cell(s)
	side := b.SquareSide()
	return fyne.NewPos((float32(column)+0.5)*side, (float32(row)+0.5)*side)
}
