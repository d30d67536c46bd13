package ladderboard

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

var (
	theirBorder  = color.NRGBA{0xf0, 0x70, 0x08, 0xff}
	ownTint      = color.NRGBA{0xf2, 0xc9, 0x3c, 0x80}
	premoveTint  = color.NRGBA{0x2b, 0x62, 0xd9, 0xc0}
	gold         = color.NRGBA{0xff, 0xd2, 0x2e, 0xff}
	goldGlow     = color.NRGBA{0xff, 0xd2, 0x2e, 0x70}
	danger       = color.NRGBA{0xe0, 0x15, 0x10, 0xff}
	dangerTint   = color.NRGBA{0xe0, 0x15, 0x10, 0x58}
	choiceMark   = color.NRGBA{0x17, 0x5c, 0x3c, 0xe0}
	lockedVeil   = color.NRGBA{0x10, 0x14, 0x16, 0x58}
	finishedVeil = color.NRGBA{0x10, 0x14, 0x16, 0x98}
	paper        = color.NRGBA{0xff, 0xfd, 0xf4, 0xff}
)

func (s scenery) Under() look.Parts {
	s.pen.begin(s.floor, fyne.Position{}, s.Large.SquareSide(), look.PixelsPerUnit(s.Large), s.state.Bottom)
	s.drawUnder(&s.pen)
	return s.pen.take()
}

func (s scenery) Over() look.Parts {
	s.drawOver(&s.pen)
	if s.ride != nil {
		s.drawRide(&s.pen)
	} else if s.Briefing() {
		s.drawRoute(&s.pen)
	}
	return s.pen.take()
}

// Viewer is the side for which ladders are described: the one that may act, or else the one at the bottom.
func (b *Board) Viewer() engine.Side {
	switch {
	case b.state.Floors[b.floor].CanMove:
		return b.game().Mover()
	case b.state.Premover != engine.Nobody:
		return b.state.Premover
	}
	return b.state.Bottom
}

// drawUnder draws what the pieces stand on.
func (b *Board) drawUnder(p *pen) {
	floor := b.state.Floors[p.floor]
	g, marked := floor.Game, touched(floor.Last)
	drawFloor(p)
	drawGoals(p, g)
	for flat := range chess.NoSquare {
		s := p.floor.At(flat)
		c := g.At(s)
		drawGround(p, s, c)
		if c.Ladder && p.detailed() {
			to := g.Arrival(s, b.Viewer()).Floor()
			p.chip(to.String(), p.centre(s), max(13, p.side/3.4), paper, floorColours[to])
		}
		switch {
		case !slices.Contains(marked, s):
		case !floor.Own:
			p.frame(s, theirBorder)
		case !c.Ladder:
			p.tint(s, ownTint)
		}
	}
	for _, premove := range b.queues[p.floor] {
		p.tint(p.floor.At(premove.From), premoveTint)
		p.tint(p.floor.At(premove.To), premoveTint)
	}
	for _, a := range b.aim.plays {
		p.ring(a.From, 1, choiceMark)
	}
	if b.pointed != ladders.NoSquare && len(b.aim.plays) == 0 {
		for _, s := range b.game().LaserReach(b.pointed) {
			p.tint(s, dangerTint)
		}
	}
	// Those ranks put a king in check.
	if p.detailed() && g.Holdings(b.Viewer().Other()).Airstrikes > 0 {
		for _, y := range []float32{3, 5} {
			p.line(p.origin.AddXY(0, y*p.side), p.origin.AddXY(8*p.side, y*p.side), 0.03, danger)
		}
	}
}

func drawGround(p *pen, s ladders.Square, c ladders.Cell) {
	switch {
	case c.Ladder:
		p.symbol("ladder", engine.White, p.centre(s), 1)
	case c.Piece.Role != chess.NoRole:
	case c.Pickup != ladders.NoPickup && p.detailed():
		p.symbol(c.Pickup.String(), engine.White, p.centre(s), 0.6)
	case c.Pickup != ladders.NoPickup:
		p.symbol(c.Pickup.String(), engine.White, p.centre(s), 0.8)
	case c.Flag != engine.Nobody:
		p.symbol("flag", c.Flag, p.centre(s), 1)
	}
}

// drawOver draws what the pieces hold, and what is being aimed or is happening.
func (b *Board) drawOver(p *pen) {
	floor := b.state.Floors[p.floor]
	g := floor.Game
	for flat := range chess.NoSquare {
		if c := g.At(p.floor.At(flat)); c.Piece.Role != chess.NoRole {
			drawGear(p, p.floor.At(flat), c)
			drawKing(p, g, p.floor.At(flat), c)
		}
	}
	if floor.Finished {
		p.patch(p.middle(), 8, finishedVeil, color.Transparent)
	} else if !g.Unlocked(p.floor) && !p.unveiled {
		p.patch(p.middle(), 8, lockedVeil, color.Transparent)
	}
	switch {
	case p.zoomed:
	case !p.detailed() || p != &b.pen:
		drawBadges(p, g)
	case floor.Finished:
		p.chip(floor.Note, p.middle(), 0.6*p.side, paper, look.Ink)
	default:
		b.drawSignposts(p, g)
	}
	b.drawThreat(p)
	if b.pointed != ladders.NoSquare && b.game().At(b.pointed).Ladder && !b.aim.choosingExit() {
		glow(p, b.game().Arrival(b.pointed, b.Viewer()))
	}
	b.drawAim(p)
	if film := b.films[p.floor]; film != nil {
		film.draw(p)
	}
}

// drawKing shows a king's lives at his feet, and stands him in his gate once he is there.
func drawKing(p *pen, g *ladders.Game, s ladders.Square, c ladders.Cell) {
	if c.Piece.Role != chess.King || !p.detailed() || g.Mode() == ladders.Classic {
		return
	}
	if g.Mode() == ladders.Escape && c.Goal == c.Piece.Side {
		at := p.within(p.centre(s), 1.6)
		p.disc(p.within(at, 2.1), 2.1, goldGlow)
		p.symbol("gate", c.Goal, at, 1.6)
		p.figure(c.Piece, at.AddXY(0, 0.22*p.side), 1.1, 0)
		return
	}
	lives := g.Holdings(c.Piece.Side).KingLives
	size := min(0.3, 0.96/float32(lives))
	for i := range lives {
		p.symbol("crown", engine.White, p.offset(s, size*(float32(i)-float32(lives-1)/2), 0.36), size)
	}
}

// drawThreat shows how the mover would lose at once.
func (b *Board) drawThreat(p *pen) {
	t := b.threat
	if t == nil || len(b.aim.plays) > 0 || min(t.From, t.To).Floor() != p.floor {
		return
	}
	if !p.detailed() {
		p.patch(p.middle(), 8, dangerTint, danger)
	}
	p.ring(t.From, 1.1, danger)
	if t.From.Floor() == t.To.Floor() {
		p.arrow(p.centre(t.From), p.centre(t.To), 0.09, danger)
	}
}

func drawGear(p *pen, s ladders.Square, c ladders.Cell) {
	badge := float32(0.38)
	if !p.detailed() {
		badge = 0.55
	}
	corner := (1 - badge) / 2
	if c.Laser.Shots > 0 {
		p.symbol(c.Laser.Kind.String(), engine.White, p.offset(s, corner, -corner), badge)
		if p.detailed() {
			p.chip(strconv.Itoa(int(c.Laser.Shots)), p.offset(s, 0.36, 0.03), max(10, p.side/6), look.Ink, paper)
		}
	}
	if c.Tanks > 0 {
		p.symbol("tank", engine.White, p.offset(s, -corner, -corner), badge)
	}
	switch {
	case c.Carrier:
		p.symbol("flag", c.Piece.Side.Other(), p.within(p.offset(s, 0.36, -0.1), 0.8), 0.8)
	case c.Flag != engine.Nobody:
		p.symbol("flag", c.Flag, p.offset(s, -corner, corner), badge)
	case c.Pickup != ladders.NoPickup && p.detailed():
		p.symbol(c.Pickup.String(), engine.White, p.offset(s, -corner, corner), badge)
	}
}

// Token pictures a pickup, for a legend.
func Token(kind ladders.Pickup) image.Image { return art.Symbol(kind.String(), engine.White, 84) }
