package art

import (
	"image"
	"image/draw"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/flick"
)

// Cover pictures a game on three by three squares. For a chess game they are those at White's right hand.
func Cover(state engine.Game, pixelsEach int) *image.RGBA {
	const count = 3
	bitmap := Squares(count, pixelsEach)
	over := func(part *image.RGBA, at image.Point) {
		draw.Draw(bitmap, part.Bounds().Add(at), part, image.Point{}, draw.Over)
	}
	switch g := state.(type) {
	case *chess.Game:
		pieces := g.Pieces()
		for i := range count * count {
			x, y := i%count, i/count
			if piece := pieces[chess.SquareAt(8-count+x, count-1-y)]; piece.Role != chess.NoRole {
				over(Piece(piece, pixelsEach, false), image.Pt(x, y).Mul(pixelsEach))
			}
		}
	case *flick.Game:
		side := count * pixelsEach
		over(rasterise(string(file("flick.svg")), side), image.Point{})
		over(Piece(chess.Piece{Side: engine.White, Role: chess.Pawn}, pixelsEach, false), image.Pt(16, 47).Mul(side).Div(100))
		over(Piece(chess.Piece{Side: engine.Black, Role: chess.King}, pixelsEach, false), image.Pt(61, 5).Mul(side).Div(100))
	}
	return bitmap
}
