package ladderboard

import (
	"image/color"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/internal/boardwords"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

// This file draws what tells one floor from another, and what must be seen on a small one.

// floorColours run from the cellar's fire to the sky. White letters can be read on each.
var floorColours = [ladders.Floors]color.NRGBA{
	{0xb3, 0x2d, 0x3a, 0xff}, {0xa8, 0x5c, 0x00, 0xff}, {0x2e, 0x70, 0x45, 0xff},
	{0x14, 0x6c, 0xb8, 0xff}, {0x6e, 0x3f, 0xc0, 0xff},
}

func withAlpha(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

func floorTint(f ladders.Floor) color.NRGBA {
	if f == ladders.Ground {
		return withAlpha(floorColours[f], 0x18)
	}
	return withAlpha(floorColours[f], 0x48)
}

func (p *pen) middle() fyne.Position { return p.origin.AddXY(4*p.side, 4*p.side) }

// drawFloor tints a floor, and writes its number across a large one.
func drawFloor(p *pen) {
	p.patch(p.middle(), 8, floorTint(p.floor), floorColours[p.floor])
	if p.detailed() {
		const tallest = 160 // points; a larger label would be a large texture
		p.chip(p.floor.String(), p.middle(), min(2.6*p.side, tallest), withAlpha(floorColours[p.floor], 0x70), color.Transparent)
	}
}

// goalCentre is the middle of the goal whose lowest square is given.
func goalCentre(p *pen, mode ladders.Mode, corner ladders.Square) fyne.Position {
	if mode == ladders.Siege {
		return mix(p.centre(corner), p.centre(corner+9), 0.5)
	}
	return p.centre(corner)
}

// drawGoals draws each side's on its floor.
func drawGoals(p *pen, g *ladders.Game) {
	for side := range engine.Nobody {
		for _, leg := range g.Route(side) {
			switch at := goalCentre(p, g.Mode(), leg.To); {
			case leg.To.Floor() != p.floor || g.At(leg.To).Ladder:
			case g.Mode() == ladders.Escape:
				p.disc(p.within(at, 1.45), 1.45, goldGlow)
				p.symbol("gate", side, p.within(at, 1.12), 1.12)
			case g.Mode() == ladders.Siege:
				p.patch(at, 2, goldGlow, look.Ink)
				p.symbol("keep", side.Other(), at, 1.9)
			default:
				p.patch(at, 1, goldGlow, look.Ink)
			}
		}
	}
}

// drawSignposts puts the viewer's goal on each ladder that leads toward it.
func (b *Board) drawSignposts(p *pen, g *ladders.Game) {
	for _, leg := range g.Route(b.Viewer()) {
		if leg.To.Floor() == p.floor && g.At(leg.To).Ladder {
			at := p.within(p.offset(leg.To, 0.34, -0.34), 0.56)
			p.disc(at, 0.56, paper)
			p.symbol(boardwords.GoalSymbol(g.Mode()), b.Viewer(), at, 0.4)
		}
	}
}

// within moves a centre so that a thing of a size stays on the floor.
func (p *pen) within(at fyne.Position, squares float32) fyne.Position {
	least, most := squares/2*p.side, (8-squares/2)*p.side
	at = at.Subtract(p.origin)
	return p.origin.AddXY(min(max(at.X, least), most), min(max(at.Y, least), most))
}

// drawBadges has the goals and the kings of a small floor several squares wide.
func drawBadges(p *pen, g *ladders.Game) {
	// A badge is about as large on a phone as on a desktop.
	size := min(3, max(2, 20/p.side))
	for side := range engine.Nobody {
		if route := g.Route(side); len(route) > 0 && ladders.GoalFloor(side) == p.floor && !g.Holdings(side).Carrying {
			at, owner := p.within(goalCentre(p, g.Mode(), route[len(route)-1].To), size), side.Other()
			if g.Mode() == ladders.Escape {
				owner = side
			}
			p.symbol(boardwords.GoalSymbol(g.Mode()), owner, at, size)
		}
	}
	for flat := range chess.NoSquare {
		s := p.floor.At(flat)
		switch c, at := g.At(s), p.within(p.centre(s), size); {
		case c.Piece.Role == chess.King && g.Mode() != ladders.Classic:
			edge := look.Ink
			if g.Checked() == s {
				edge = danger
			}
			p.disc(at, size, edge)
			p.disc(at, 0.86*size, art.Bases[c.Piece.Side])
			p.figure(c.Piece, at, 0.86*size, 0)
		case c.Carrier:
			p.symbol("flag", c.Piece.Side.Other(), at, size)
		}
	}
}

// drawSmall draws a whole floor, with its squares, for a pen that has begun.
func (b *Board) drawSmall(p *pen) {
	g := b.state.Floors[p.floor].Game
	p.put(look.Squares(&p.squares), p.middle(), 8)
	b.drawUnder(p)
	if king := g.Checked(); king.Floor() == p.floor {
		p.disc(p.centre(king), 1.8, danger)
	}
	for flat := range chess.NoSquare {
		if piece := g.At(p.floor.At(flat)).Piece; piece.Role != chess.NoRole {
			p.piece(piece, p.floor.At(flat), 0)
		}
	}
	b.drawOver(p)
}
