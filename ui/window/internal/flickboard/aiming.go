package flickboard

import (
	"fmt"
	"image/color"
	"math"
	"math/cmplx"

	"rookery/ui/window/internal/art"

	"rookery/engine/flick"
	"rookery/ui/window/internal/look"
)

var bandColour = color.NRGBA{0xe0, 0x53, 0x3c, 0xff}

func unit(s spot) spot { return cmplx.Rect(1, cmplx.Phase(s)) }

// drawBand is a cord to the hand, with no point at either end, and an arrowhead on the piece's far side.
// It stops at a length, because pulling harder changes nothing.
func (r *renderer) drawBand(striker flick.Piece) {
	const longest = 1.5
	b := r.board
	back, centre := unit(b.pull()), b.spotOf(striker.At)
	stretch := min(cmplx.Abs(b.pull()), longest)
	colour := art.Bases[striker.ID.Side()]
	if b.aim != nil {
		colour = bandColour
		r.drawHeading(centre, -back, radius(striker.Role))
	}
	r.drawCord(centre, back, radius(striker.Role), stretch, colour)
	if !b.hand.onPiece {
		r.ring(b.hand.start, leastPull, 0.04, markColour)
	}
}

// drawCord runs from a piece's edge to a grip.
func (r *renderer) drawCord(centre, back spot, from, to float64, colour color.NRGBA) {
	grip := clipped(centre, centre+times(back, max(from, to)))
	r.strokes(0.1-0.03*to, colour, look.Ink, [2]spot{centre + times(back, from), grip})
	r.circle(grip, 0.17, colour, 0.028, look.Ink)
	r.disc(grip, 0.07, paper)
}

// drawHeading is two chevrons ahead of a piece.
func (r *renderer) drawHeading(centre, way spot, radius float64) {
	for _, ahead := range []float64{0.26, 0.48} {
		r.strokes(0.07, bandColour, look.Ink, barbs(clipped(centre, centre+times(way, radius+ahead)), way, 0.75*math.Pi)...)
	}
}

// barbs are an arrowhead's two strokes, turned so far from its way.
func barbs(tip, way spot, turn float64) [][2]spot {
	return [][2]spot{
		{tip, clipped(tip, tip+way*cmplx.Rect(0.23, turn))}, {tip, clipped(tip, tip+way*cmplx.Rect(0.23, -turn))},
	}
}

// drawLane goes under the pieces: the striker's way, its place at the first contact, and a halo on what it meets there.
func (r *renderer) drawLane(striker flick.Piece, p flick.Preview) {
	const spacing = 0.24
	b := r.board
	from, to, size := b.spotOf(striker.At), b.spotOf(p.At), radius(striker.Role)
	for along := size + spacing/2; along < cmplx.Abs(to-from)-size; along += spacing {
		r.circle(from+times(unit(to-from), along), 0.055, paper, 0.018, look.Ink)
	}
	r.circle(to, size, faded(paper, 0.5), 0.028, look.Ink)
	if p.Target.Piece != flick.NoPiece {
		target := b.state.Game.Piece(p.Target.Piece)
		r.circle(b.spotOf(target.At), radius(target.Role)+0.09, gold, 0.02, look.Ink)
	}
}

// drawOutcome goes over the pieces. Arrow and stub grow with the speed that they stand for.
func (r *renderer) drawOutcome(p flick.Preview) {
	b := r.board
	if p.Target.Piece == flick.NoPiece {
		return
	}
	target := b.state.Game.Piece(p.Target.Piece)
	centre, ghost := b.spotOf(target.At), b.spotOf(p.At)
	// A striker that damages a king vanishes, so it has no stub.
	if way := b.wayOf(p.Striker.Leaves); way != 0 && !p.Striker.Executed {
		r.strokes(0.06, paper, look.Ink, [2]spot{ghost, clipped(ghost, ghost+times(unit(way), 0.15+0.7*cmplx.Abs(way)))})
	}
	if way := b.wayOf(p.Target.Leaves); way != 0 {
		// At the rim it is pushed back over the piece.
		const shortest = 0.4
		outside := radius(target.Role) + 0.09
		tip := clipped(centre, centre+times(unit(way), outside+0.3+cmplx.Abs(way)))
		tail := centre + times(unit(way), min(outside, cmplx.Abs(tip-centre)-shortest))
		r.strokes(0.09, gold, look.Ink, append([][2]spot{{tail, tip}}, barbs(tip, unit(way), 0.8*math.Pi)...)...)
	}
	r.drawFate(centre, p.Target)
	r.drawFate(ghost, p.Striker)
}

func (r *renderer) drawFate(at spot, blow flick.Blow) {
	const arm = 0.17
	if blow.Topples {
		r.strokes(0.085, red, paper, [2]spot{at - (arm + arm*1i), at + (arm + arm*1i)},
			[2]spot{at - (arm - arm*1i), at + (arm - arm*1i)})
	}
	if blow.Damage > 0 {
		r.tag(beside(at), fmt.Sprint("−", blow.Damage), lossSize)
	}
}
