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
	theirBorder = color.NRGBA{0xf0, 0x70, 0x08, 0xff}
	ownTint     = color.NRGBA{0xf2, 0xc9, 0x3c, 0x80}
	premoveTint = color.NRGBA{0x2b, 0x62, 0xd9, 0xc0}
	gold        = color.NRGBA{0xff, 0xd2, 0x2e, 0xff}
	goldGlow    = color.NRGBA{0xff, 0xd2, 0x2e, 0x70}
	danger      = color.NRGBA{0xe0, 0x15, 0x10, 0xff}
	dangerTint  = color.NRGBA{0xe0, 0x15, 0x10, 0x58}
	choiceMark  = color.NRGBA{0x17, 0x5c, 0x3c, 0xe0}
	lockedVeil  = color.NRGBA{0x10, 0x14, 0x16, 0x58}
	paper       = color.NRGBA{0xff, 0xfd, 0xf4, 0xff}
)

func (s scenery) Under() look.Parts {
	s.pen.begin(s.floor, fyne.Position{}, s.Large.SquareSide(), look.PixelsPerUnit(s.Large), s.state.Bottom)
	s.drawUnder(&s.pen)
	return s.pen.take()
}

func (s scenery) Over() look.Parts {
	s.drawOver(&s.pen)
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
	for flat := range chess.NoSquare {
		s := p.floor.At(flat)
		c := g.At(s)
		drawGround(p, g.Mode(), s, c)
		if c.Ladder && p.detailed() {
			p.chip(g.Arrival(s, b.Viewer()).Floor().String(), p.centre(s), max(11, p.side/4), look.Ink, paper)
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
	// Those ranks put a king in check.
	if p.detailed() && g.Holdings(b.Viewer().Other()).Airstrikes > 0 {
		for _, y := range []float32{3, 5} {
			p.line(p.origin.AddXY(0, y*p.side), p.origin.AddXY(8*p.side, y*p.side), 0.03, danger)
		}
	}
}

func drawGround(p *pen, mode ladders.Mode, s ladders.Square, c ladders.Cell) {
	switch {
	case c.Ladder:
		p.symbol("ladder", engine.White, p.centre(s), 1)
	case c.Goal == engine.Nobody:
	case mode == ladders.Escape:
		p.symbol("gate", c.Goal, p.centre(s), 1)
	case mode == ladders.Siege:
		p.symbol("keep", c.Goal.Other(), p.centre(s), 1)
	default:
		p.patch(p.centre(s), 1, goldGlow, look.Ink)
	}
	switch {
	case c.Piece.Role != chess.NoRole:
	case c.Pickup != ladders.NoPickup && p.detailed():
		p.symbol(c.Pickup.String(), engine.White, p.centre(s), 0.6)
	case c.Pickup != ladders.NoPickup:
		p.symbol(c.Pickup.String(), engine.White, p.centre(s), 0.8)
	case c.Flag != engine.Nobody:
		p.symbol("flag", c.Flag, p.centre(s), 0.9)
	}
}

// drawOver draws what the pieces hold, and what is being aimed or is happening.
func (b *Board) drawOver(p *pen) {
	g := b.state.Floors[p.floor].Game
	for flat := range chess.NoSquare {
		if c := g.At(p.floor.At(flat)); c.Piece.Role != chess.NoRole {
			drawGear(p, p.floor.At(flat), c)
		}
	}
	if !g.Unlocked(p.floor) {
		p.patch(p.origin.AddXY(4*p.side, 4*p.side), 8, lockedVeil, color.Transparent)
	}
	if b.pointed != ladders.NoSquare && b.game().At(b.pointed).Ladder && !b.aim.choosingExit() {
		glow(p, b.game().Arrival(b.pointed, b.Viewer()))
	}
	b.drawAim(p)
	if film := b.films[p.floor]; film != nil {
		film.draw(p)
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
		p.symbol("flag", c.Piece.Side.Other(), p.offset(s, 0.24, 0.2), 0.6)
	case c.Flag != engine.Nobody:
		p.symbol("flag", c.Flag, p.offset(s, -corner, corner), badge)
	case c.Pickup != ladders.NoPickup && p.detailed():
		p.symbol(c.Pickup.String(), engine.White, p.offset(s, -corner, corner), badge)
	}
}

func glow(p *pen, s ladders.Square) {
	if s.Floor() == p.floor {
		if p.detailed() {
			p.tint(s, goldGlow)
			p.patch(p.centre(s), 1.08, color.Transparent, gold)
			return
		}
		p.disc(p.centre(s), 2.6, goldGlow)
		p.ring(s, 2.6, look.Ink)
		p.tint(s, gold)
	}
}

func (b *Board) drawAim(p *pen) {
	if b.aim.choosingExit() {
		glow(p, b.arrival())
	}
	for _, a := range b.aim.plays {
		drawChoice(p, a.Exit)
		if a.Kind == ladders.Summon {
			drawChoice(p, a.To)
			if a.To == b.pointed {
				p.piece(chess.Piece{Side: b.game().Mover(), Role: a.Role}, a.To, 0.4)
			}
		}
	}
	for _, shot := range b.aim.shots() {
		if shot.From.Floor() != p.floor {
			continue
		}
		if b.pointed == shot.To || b.aim.target == shot.To {
			drawPreview(p, b.preview(shot))
			continue
		}
		p.line(p.centre(shot.From), p.centre(shot.To), 0.04, dangerTint)
		p.symbol("crosshair", engine.White, p.centre(shot.To), 1)
	}
	if play, ok := b.pending(); ok {
		drawPreview(p, b.preview(play))
	}
}

func drawChoice(p *pen, s ladders.Square) {
	if s.Floor() == p.floor {
		p.frame(s, choiceMark)
		p.disc(p.centre(s), 0.3, choiceMark)
	}
}

// drawPreview shows what an action would do.
func drawPreview(p *pen, events []engine.Event) {
	target := func(s ladders.Square) {
		if s.Floor() == p.floor {
			p.symbol("crosshair", engine.White, p.centre(s), 1)
		}
	}
	for _, event := range events {
		switch e := event.(type) {
		case ladders.Beam:
			p.line(p.centre(e.From), p.centre(e.To), 0.12, danger)
		case ladders.Bombing:
			for _, s := range struck(e.Floor) {
				p.tint(s, dangerTint)
			}
		case ladders.Drive:
			for i, s := range e.Route[1:] {
				p.tint(s, dangerTint)
				if s.Floor() == p.floor && e.Route[i].Floor() == p.floor {
					p.line(p.centre(e.Route[i]), p.centre(s), 0.08, danger)
				}
			}
		case ladders.Muster:
			p.frame(e.At, choiceMark)
			p.piece(e.Piece, e.At, 0.4)
		case ladders.Death:
			target(e.At)
		case ladders.Wound:
			target(e.At)
		}
	}
}

// Token pictures a pickup, for a legend.
func Token(kind ladders.Pickup) image.Image { return art.Symbol(kind.String(), engine.White, 84) }
