package board

import (
	"image/color"
	"strconv"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

// This file draws Tavreli's towers.

var (
	heightBadge = color.NRGBA{0x1d, 0x4e, 0x9e, 0xff}
	cutColour   = color.NRGBA{0xd9, 0x26, 0x1c, 0xff}
	staysVeil   = color.NRGBA{0x10, 0x14, 0x16, 0x60}
	markPaper   = color.NRGBA{0xff, 0xfa, 0xf0, 0xff}
)

// slab draws a patch in a side's colour.
func (r *renderer) slab(side engine.Side, place look.Region) {
	patch := r.slabs.Next()
	patch.FillColor, patch.StrokeColor = art.Bases[side], look.Ink
	patch.StrokeWidth, patch.CornerRadius = min(1, place.Height/6), min(place.Height/4, r.side/12)
	place.Holds(patch)
	r.Parts = append(r.Parts, patch)
}

func (r *renderer) drawCut(left fyne.Position, width float32) {
	cut := r.tints.Next()
	cut.FillColor = cutColour
	thickness := max(2, r.side/18)
	look.Place(cut, left.X, left.Y-thickness/2, width, thickness)
	r.Parts = append(r.Parts, cut)
}

// drawMark puts what a warrior becomes on a disc. Once he has become it, the disc shows that he was a warrior.
func (r *renderer) drawMark(p tavreli.Piece, centre fyne.Position, squares float32) {
	if p.Mark() == tavreli.NoKind {
		return
	}
	disc, shown := r.marks.Next(), chess.Piece{Side: p.Side(), Role: chess.Role(p.Mark())}
	if p.Kind() != tavreli.Warrior {
		shown.Role = chess.Pawn
	}
	disc.FillColor, disc.StrokeColor, disc.StrokeWidth = markPaper, look.Ink, 1
	r.put(disc, centre, squares)
	r.drawPiece(r.extras.Next(), shown, centre, 0.88*squares, 0)
}

// drawTower stands the top piece on a layer for each buried one. A cut, if not 0, parts it under so many pieces.
func (r *renderer) drawTower(tower []tavreli.Piece, cut int, centre fyne.Position, squares float32) {
	if len(tower) == 0 {
		return
	}
	// In squares: the most that one layer takes, the most that all do, and the least picture that can be made out.
	const thickest, tallest, leastPicture, gap = 0.32, 0.6, 0.3, 0.08
	side, buried := squares*r.side, tower[1:]
	thickness := min(thickest, tallest/float32(max(1, len(buried))))
	free := look.Rect(centre.X-0.46*side, centre.Y-side/2, 0.92*side, 0.99*side)
	middles := make([]float32, len(buried))
	for i := len(buried) - 1; i >= 0; i-- {
		layer := free.Bottom(thickness*side, 0)
		r.slab(buried[i].Side(), layer)
		middles[i] = layer.Y + layer.Height/2
		if i+1 == cut {
			r.drawCut(fyne.NewPos(centre.X-side/2, free.Bottom(gap*side, 0).Y+gap*side/2), side)
		}
	}
	// Thin layers have their pictures in three columns, so that none hides another.
	for i, p := range buried {
		across := 0.3 * side * float32((i+1)%3-1)
		if len(buried) == 2 {
			across = 0.2 * side * float32(2*i-1)
		}
		if 3*thickness >= leastPicture {
			r.drawPiece(r.extras.Next(), figureOf(p), fyne.NewPos(centre.X+across, middles[i]),
				max(leastPicture, 1.1*thickness)*squares, 0)
		}
	}
	size, at := squares, centre
	if len(buried) > 0 {
		size = max(0.56*squares, 1.16*free.Height/r.side)
		at.Y = free.Y + free.Height - 0.42*size*r.side
	}
	r.drawPiece(r.extras.Next(), figureOf(tower[0]), at, size, 0)
	r.drawMark(tower[0], centre.AddXY(0.3*side, -0.3*side), 0.38*squares)
	if len(buried) > 2 {
		r.Parts = append(r.Parts, r.badges.Next().lay(centre.AddXY(-0.34*side, -0.34*side),
			max(14, 0.27*side), strconv.Itoa(len(tower)), heightBadge)...)
	}
}

// drawTowers parts each tower where something is on its way to it, or is being carried off it.
func (r *renderer) drawTowers() {
	b := r.board
	for s := range chess.NoSquare {
		tower, cut := b.towers[s], 0
		switch _, sliding := b.motion.origins[s]; {
		case sliding:
			tower = tower[b.arriving(s):]
		case s == b.selected && b.hand.dragging:
			tower = tower[b.split:]
			if len(tower) == 0 {
				r.drawPiece(r.extras.Next(), b.pieces[s], b.Centre(s), 1, 0.7)
			}
		case s == b.selected:
			cut = b.split
		}
		r.drawTower(tower, cut, b.Centre(s), 1)
	}
	for s := range chess.NoSquare {
		if centre, sliding := b.pieceCentre(s); sliding {
			r.drawTower(b.towers[s][:b.arriving(s)], 0, centre, 1)
		}
	}
}

func (b *Board) arriving(s chess.Square) int { return min(b.motion.counts[s], len(b.towers[s])) }
