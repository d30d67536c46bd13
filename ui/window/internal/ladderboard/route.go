package ladderboard

import (
	"image/color"

	"rookery/engine"
	"rookery/engine/ladders"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
)

// insets is how many floors a route crosses.
const insets = 3

var routeBacking = color.NRGBA{0x1c, 0x26, 0x21, 0xf0}

// Briefing reports that the route lies over the far half of the large floor. The first press on the board puts it away.
func (b *Board) Briefing() bool {
	side := b.state.Briefed
	return side != engine.Nobody && !b.briefed[side] && b.floor == ladders.Ground && len(b.game().Route(side)) > 0
}

// drawRoute pictures the three floors that a side must cross, with its way over each.
func (b *Board) drawRoute(p *pen) {
	const height, floorSide, gap = 3.9, 2.4, 0.2
	side, g := b.state.Briefed, b.game()
	top := p.origin
	if side != p.bottom {
		top.Y += (8 - height) * p.side
	}
	card := p.patches.Next()
	card.FillColor, card.StrokeWidth, card.CornerRadius = routeBacking, 0, 0
	look.Place(card, top.X, top.Y, 8*p.side, height*p.side)
	p.parts = append(p.parts, card)
	title := map[ladders.Mode]string{
		ladders.Escape: words.Say("Walk your king to his gate"), ladders.Siege: words.Say("Climb to the keep, and hold it"),
		ladders.Flag: words.Say("Fetch the flag, then take a ladder"),
	}[g.Mode()]
	p.chip(title, top.AddXY(4*p.side, 0.42*p.side), 0.38*p.side, paper, color.Transparent)
	for i, leg := range g.Route(side) {
		small, f := &b.inset[i], leg.To.Floor()
		corner := top.AddXY((gap+float32(i)*(floorSide+gap))*p.side, 0.85*p.side)
		small.begin(f, corner, floorSide*p.side/8, p.scale, p.bottom)
		small.unveiled = true
		b.drawSmall(small)
		end := goalCentre(small, g.Mode(), leg.To)
		if g.At(leg.To).Ladder {
			end = small.centre(leg.To)
			small.symbol("ladder", side, small.within(end, 1.6), 1.6)
		}
		if leg.From.Flat().Distance(leg.To.Flat()) > 1 {
			small.arrow(small.centre(leg.From), end, 0.3, gold)
		}
		below := corner.AddXY(floorSide/2*p.side, (floorSide+0.32)*p.side)
		small.chip(words.Say("Floor %v", f), below, 0.3*p.side, paper, floorColours[f])
		p.parts = append(p.parts, small.take()...)
	}
}
