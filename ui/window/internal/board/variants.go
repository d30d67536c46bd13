package board

import (
	"image/color"
	"strconv"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

// This file draws what only some variants have.

var (
	goalTint    = color.NRGBA{0xff, 0xff, 0xff, 0x48}
	hillEdge    = color.NRGBA{0x7a, 0x4a, 0x12, 0xff}
	forcedRing  = color.NRGBA{0xd9, 0x54, 0x0b, 0xff}
	checksBadge = color.NRGBA{0xb0, 0x26, 0x1c, 0xff}
)

func (r *renderer) drawGoal() {
	g := r.board.chess
	if g == nil {
		return
	}
	for s := range chess.NoSquare {
		if g.IsGoal(s) {
			r.tint(s, goalTint)
		}
	}
	switch g.Variant() {
	case chess.KingOfTheHill:
		r.hill.FillColor = color.Transparent
		r.hill.StrokeColor = hillEdge
		r.hill.StrokeWidth = r.side / 14
		r.hill.CornerRadius = r.side / 6
		r.put(&r.hill, fyne.NewSquareOffsetPos(4*r.side), 2+1.0/14)
	case chess.RacingKings:
		const across = 96
		if r.finish == nil {
			r.finish = look.Blocks(art.Chequers(across, 2))
		}
		y, height := r.side*float32(1+6*r.board.state.Bottom), 2*8*r.side/across
		look.Place(r.finish, 0, y-height/2, 8*r.side, height)
		r.Parts = append(r.Parts, r.finish)
	default:
	}
}

// drawForced rings the pieces of which one has to capture.
func (r *renderer) drawForced() {
	b := r.board
	if !b.forced || !b.state.CanMove {
		return
	}
	var ringed [chess.NoSquare]bool
	for _, m := range b.legal {
		if !ringed[m.From] {
			ring := r.marks.Next()
			ring.FillColor = color.Transparent
			ring.StrokeColor = forcedRing
			ring.StrokeWidth = r.side / 14
			ringed[m.From] = true
			r.put(ring, b.Centre(m.From), 0.98)
		}
	}
}

// drawChecks puts on each king the number of checks that he has had.
func (r *renderer) drawChecks() {
	b := r.board
	for s := range chess.NoSquare {
		if piece := b.pieces[s]; piece.Role == chess.King && b.chess != nil && b.chess.ChecksGiven(piece.Side.Other()) > 0 {
			centre, _ := b.pieceCentre(s)
			count := strconv.Itoa(b.chess.ChecksGiven(piece.Side.Other()))
			r.Parts = append(r.Parts, r.checks[piece.Side].lay(centre.AddXY(0.3*r.side, -0.3*r.side),
				max(16, r.side/3), count, checksBadge)...)
		}
	}
}

func (r *renderer) drawBlast() {
	m := r.board.motion
	if m.blast == nil {
		return
	}
	for i, colour := range art.Flames {
		flame := r.marks.Next()
		colour.A = uint8(float32(colour.A) * (1 - m.progress*m.progress))
		flame.FillColor, flame.StrokeColor, flame.StrokeWidth = colour, color.Transparent, 0
		r.put(flame, r.board.Centre(m.blast.At), (0.8+2.6*m.progress)*(1-0.3*float32(i)))
	}
}

// acting is the side whose pieces the player may pick up, or Nobody.
func (b *Board) acting() engine.Side {
	if b.state.CanMove {
		return b.state.Game.Mover()
	}
	return b.state.Premover
}

func (b *Board) pocketOf(side engine.Side) *Pocket { return b.Pockets[side^b.state.Bottom] }

// under is the square at a place, or the part of the player's own pocket.
func (b *Board) under(at fyne.Position) chess.Square {
	if s := b.squareAt(at); s != chess.NoSquare || b.acting() == engine.Nobody {
		return s
	}
	return b.pocketOf(b.acting()).sourceAt(at)
}

func (b *Board) isAntichess() bool { return b.chess != nil && b.chess.Variant() == chess.Antichess }

// promotionRoles run down the file from the promotion square.
func (b *Board) promotionRoles() []chess.Role {
	roles := []chess.Role{chess.Queen, chess.Knight, chess.Rook, chess.Bishop}
	if b.isAntichess() {
		return append(roles, chess.King)
	}
	return roles
}
