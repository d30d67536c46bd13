package board

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/tavreli"
	"rookery/ui/window/internal/look"
)

// This file holds what only Tavreli has.

var (
	layerColours = [2]color.NRGBA{engine.White: {0xff, 0xfa, 0xf0, 0xff}, engine.Black: {0x2b, 0x2f, 0x36, 0xff}}
	heightBadge  = color.NRGBA{0x1d, 0x4e, 0x9e, 0xff}
)

func figureOf(p tavreli.Piece) chess.Piece {
	return chess.Piece{Side: p.Side(), Role: chess.Role(p.Kind())}
}

func towerMoves(g *tavreli.Game) (moves []move) {
	for _, m := range g.Moves() {
		moves = append(moves, move{
			chess.Move{Action: m.Action, From: m.From, To: m.To, Rook: m.Champion, Captures: m.Captures}, m.Count,
		})
	}
	return moves
}

func (b *Board) layTowers(g *tavreli.Game) {
	for s := range chess.NoSquare {
		b.towers[s] = g.Tower(s)
	}
	for _, s := range b.premoves {
		tower := b.towers[s.from]
		if len(tower) < max(1, s.count) || tower[0].Side() != b.state.Premover {
			break
		}
		b.shift(s.from, s.to, cmp.Or(s.count, len(tower)))
		if tower[0].Kind() == tavreli.Magus && s.from.Distance(s.to) == 2 {
			corner := s.to + 1
			if s.to < s.from {
				corner = s.to - 2
			}
			b.shift(corner, (s.from+s.to)/2, b.heightOf(corner))
		}
	}
	for s, tower := range b.towers {
		b.pieces[s] = (chess.Piece{})
		if len(tower) > 0 {
			b.pieces[s] = figureOf(tower[0])
		}
	}
}

func (b *Board) shift(from, to chess.Square, count int) {
	tower := b.towers[from]
	b.towers[from], b.towers[to] = tower[count:], slices.Concat(tower[:count], b.towers[to])
}

// refuse asks for an explanation, unless the selected piece never moves like that: then the player is only letting go.
func (b *Board) refuse(to chess.Square) {
	if b.Scenery != nil && b.state.CanMove && max(b.selected, to) < chess.NoSquare {
		b.Scenery.Missed(b.selected, to)
	}
	if from := b.selected; b.OnRefuse != nil && b.state.CanMove && b.heightOf(from) > 0 &&
		to < chess.NoSquare && tavreli.MayPremove(b.towers[from][0], from, to) {
		text := fmt.Sprintf("%v(%d)-%v", from, b.split, to)
		if b.split == b.heightOf(from) {
			text = fmt.Sprintf("%v-%v", from, to)
		}
		b.OnRefuse(text)
	}
}

// towerAt is empty off the board, and in the other games.
func (b *Board) towerAt(s chess.Square) []tavreli.Piece {
	if s >= chess.NoSquare {
		return nil
	}
	return b.towers[s]
}

func (b *Board) heightOf(s chess.Square) int { return len(b.towerAt(s)) }

// Tower is the one that the player has selected or is looking at, from its top, and how many of its pieces would move.
func (b *Board) Tower() (pieces []tavreli.Piece, moving int) {
	switch {
	case b.selected < chess.NoSquare:
		return b.towers[b.selected], b.split
	case b.inspected < chess.NoSquare:
		return b.towers[b.inspected], 0
	}
	return nil, 0
}

// SplitAt chooses how many pieces of the selected tower will move. It reports whether there are so many.
func (b *Board) SplitAt(count int) bool {
	if count < 1 || count > b.heightOf(b.selected) {
		return false
	}
	b.split, b.early = count, !b.state.CanMove
	b.selectionChanged()
	return true
}

func small(kind tavreli.Kind) string { return strings.ToLower(string(kind.Letter())) }

// drawTower puts the top piece beside a column of the buried ones. A warrior, on top or buried, is a round shape with
// his mark in small letters.
func (r *renderer) drawTower(tower []tavreli.Piece, centre fyne.Position, squares float32) {
	if len(tower) == 0 {
		return
	}
	side, top, buried := squares*r.side, tower[0], tower[1:]
	if len(buried) == 0 {
		r.drawPiece(r.extras.Next(), figureOf(top), centre, squares, 0)
	} else {
		r.drawPiece(r.extras.Next(), figureOf(top), centre.AddXY(-0.12*side, 0.06*side), 0.84*squares, 0)
		r.drawLayers(buried, centre, side)
		r.Parts = append(r.Parts, r.badges.Next().lay(centre.AddXY(-0.33*side, -0.33*side),
			max(14, 0.27*side), strconv.Itoa(len(tower)), heightBadge)...)
	}
	if top.Mark() != tavreli.NoKind {
		size := max(14, 0.27*side)
		r.drawLayer(top, centre.AddXY(-0.47*side, 0.47*side-size), fyne.NewSquareSize(size))
	}
}

func (r *renderer) drawLayers(buried []tavreli.Piece, centre fyne.Position, side float32) {
	size := fyne.NewSize(0.3*side, min(0.28, 0.94/float32(len(buried)))*side)
	for i, piece := range buried {
		r.drawLayer(piece, centre.AddXY(0.18*side, 0.47*side-size.Height*float32(len(buried)-i)), size)
	}
}

func (r *renderer) drawLayer(piece tavreli.Piece, corner fyne.Position, size fyne.Size) {
	tile := r.layers.Next()
	r.Parts = append(r.Parts, tile.lay(piece, corner, size)...)
}

// A layer is a piece as a tile of its colour.
type layer struct {
	patch  canvas.Rectangle
	letter canvas.Text
}

func (l *layer) lay(piece tavreli.Piece, corner fyne.Position, size fyne.Size) look.Parts {
	// Below this a letter cannot be read, and the strip of the selected tower has to serve.
	const leastLettered = 8
	l.patch.FillColor = layerColours[piece.Side()]
	l.patch.StrokeColor = look.Ink
	l.patch.StrokeWidth = 1
	l.patch.CornerRadius = 1
	l.letter.Text = string(piece.Kind().Letter())
	if piece.Mark() != tavreli.NoKind {
		l.letter.Text, l.patch.CornerRadius = small(piece.Mark()), min(size.Width, size.Height)/2
	}
	look.Place(&l.patch, corner.X, corner.Y, size.Width, size.Height)
	if size.Height < leastLettered {
		l.patch.StrokeWidth = 0.5 // a full edge would blacken a thin white tile
		return look.Parts{&l.patch}
	}
	l.letter.Color = layerColours[piece.Side().Other()]
	l.letter.TextSize = float32(int(max(8, 0.76*size.Height)))
	l.letter.TextStyle.Bold = true
	text := l.letter.MinSize()
	if l.letter.Text == small(tavreli.Prince) {
		// Its tail would leave the disc, and it would read as an a.
		corner.Y -= 0.16 * l.letter.TextSize
	}
	look.Place(&l.letter, corner.X+(size.Width-text.Width)/2, corner.Y+(size.Height-text.Height)/2, text.Width, text.Height)
	return look.Parts{&l.patch, &l.letter}
}

// drawTowers parts each tower where something is on its way to it, or is being carried off it.
func (r *renderer) drawTowers() {
	b := r.board
	for s := range chess.NoSquare {
		tower := b.towers[s]
		if _, sliding := b.motion.origins[s]; sliding {
			tower = tower[b.arriving(s):]
		} else if s == b.selected && b.hand.dragging {
			tower = tower[b.split:]
			if len(tower) == 0 {
				r.drawPiece(r.extras.Next(), b.pieces[s], b.Centre(s), 1, 0.7)
			}
		}
		r.drawTower(tower, b.Centre(s), 1)
	}
	for s := range chess.NoSquare {
		if centre, sliding := b.pieceCentre(s); sliding {
			r.drawTower(b.towers[s][:b.arriving(s)], centre, 1)
		}
	}
}

func (b *Board) arriving(s chess.Square) int { return min(b.motion.counts[s], len(b.towers[s])) }
