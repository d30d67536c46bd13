package board

import (
	"slices"

	"fyne.io/fyne/v2"

	"rookery/engine/chess"
	"rookery/ui/window/internal/look"
)

// This file holds the splitter: a tower's pieces at full size, in a column beside it. A tap on one makes it the lowest
// that moves.

// splitter gives the column's place, if one is shown.
func (b *Board) splitter() (column look.Region, shown bool) {
	at := b.selected
	if at == chess.NoSquare {
		at = b.inspected
	}
	if b.heightOf(at) < 2 || b.hand.dragging || b.splitterShut && at == b.selected {
		return column, false
	}
	// It goes where it hides the fewest of the tower's moves, then the fewest pieces, and then as level with the tower as it can.
	side, rows, least := b.SquareSide(), min(8, b.heightOf(at)), -1
	file, row := b.cell(at)
	for _, beside := range []int{file + 1, file - 1} {
		for top := max(0, row-rows); top <= min(row+1, 8-rows) && beside&^7 == 0; top++ {
			place := look.Rect(float32(beside)*side, float32(top)*side, side, float32(rows)*side)
			off := 2*(top-row) + rows - 1
			if cost := 1024*b.targetsUnder(place) + 32*b.piecesUnder(place) + max(off, -off); least < 0 || cost < least {
				column, least = place, cost
			}
		}
	}
	return column, true
}

// targetsUnder counts the squares in a place that the selected tower could go to, whole or in part.
func (b *Board) targetsUnder(place look.Region) (count int) {
	for s := range chess.NoSquare {
		if inside(place, b.Centre(s)) && b.selected < chess.NoSquare && s != b.selected && b.mightReach(b.selected, s) {
			count++
		}
	}
	return count
}

func (b *Board) piecesUnder(place look.Region) (count int) {
	for s := range chess.NoSquare {
		if inside(place, b.Centre(s)) && b.heightOf(s) > 0 {
			count++
		}
	}
	return count
}

func (b *Board) mightReach(from, to chess.Square) bool {
	if !b.state.CanMove {
		return b.reaches(from, to)
	}
	return slices.ContainsFunc(b.legal, func(m move) bool { return m.From == from && m.To == to })
}

func inside(r look.Region, at fyne.Position) bool {
	return r.X <= at.X && at.X < r.X+r.Width && r.Y <= at.Y && at.Y < r.Y+r.Height
}

// InSplitter is the middle of the cell of the piece with depth others on top of it.
func (b *Board) InSplitter(depth int) (at fyne.Position, shown bool) {
	column, shown := b.splitter()
	tower, _ := b.Tower()
	return fyne.NewPos(column.X+column.Width/2, column.Y+(float32(depth)+0.5)*column.Height/float32(max(1, len(tower)))), shown
}

// pressSplitter reports whether it takes the press. That of a tower which is only looked at just closes.
func (b *Board) pressSplitter(at fyne.Position) bool {
	column, shown := b.splitter()
	if !shown || !inside(column, at) {
		return false
	}
	tower, _ := b.Tower()
	if !b.SplitAt(1 + int((at.Y-column.Y)/column.Height*float32(len(tower)))) {
		b.inspected = chess.NoSquare
	}
	return true
}

// drawSplitter fades the pieces that stay, and cuts them off, so that colour does not signal alone.
func (r *renderer) drawSplitter() {
	b := r.board
	column, shown := b.splitter()
	if !shown {
		return
	}
	frame := r.tints.Next()
	frame.FillColor = look.Ink
	column.Holds(frame)
	r.Parts = append(r.Parts, frame)
	tower, moving := b.Tower()
	const edge = 2
	height := column.Height / float32(len(tower))
	for depth, p := range tower {
		centre, _ := b.InSplitter(depth)
		r.slab(p.Side(), look.Rect(column.X+edge, centre.Y-height/2+edge/2, column.Width-2*edge, height-edge))
		r.drawPiece(r.extras.Next(), figureOf(p), centre, 0.9*height/r.side, 0)
		r.drawMark(p, centre.AddXY(0.27*r.side, -0.27*height), 0.38*height/r.side)
	}
	if 0 < moving && moving < len(tower) {
		column.Top(float32(moving)*height, 0)
		shade := r.tints.Next()
		shade.FillColor = staysVeil
		column.Holds(shade)
		r.Parts = append(r.Parts, shade)
		r.drawCut(fyne.NewPos(column.X, column.Y), column.Width)
	}
}
