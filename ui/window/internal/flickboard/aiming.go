package flickboard

import (
	"fmt"
	"image/color"
	"math"
	"math/cmplx"

	"rookery/engine/flick"
	"rookery/ui/window/internal/look"
)

var bandColour = color.NRGBA{0xe0, 0x53, 0x3c, 0xff}

func unit(s spot) spot { return cmplx.Rect(1, cmplx.Phase(s)) }

// drawBand stretches from the piece's two sides. It stops at a length, because pulling harder changes nothing.
func (r *renderer) drawBand(striker flick.Piece) {
	const longest = 1.5
	b := r.board
	pull, centre := b.pull(), b.spotOf(striker.At)
	stretch := min(cmplx.Abs(pull), longest)
	pouch, side := centre+times(unit(pull), stretch), times(unit(pull)*1i, radius(striker.Role))
	colour := bandColour
	if b.aim == nil {
		colour = baseColours[striker.ID.Side()]
	}
	r.strokes(0.1-0.03*stretch, colour, look.Ink, [2]spot{centre + side, pouch}, [2]spot{centre - side, pouch})
	r.circle(pouch, 0.12, colour, 0.028, look.Ink)
	if !b.hand.onPiece {
		r.ring(b.hand.start, leastPull, 0.04, markColour)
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
		r.strokes(0.06, paper, look.Ink, [2]spot{ghost, ghost + times(unit(way), 0.15+0.7*cmplx.Abs(way))})
	}
	if way := b.wayOf(p.Target.Leaves); way != 0 {
		tail := centre + times(unit(way), radius(target.Role)+0.09)
		tip := tail + times(unit(way), 0.3+cmplx.Abs(way))
		barb := func(turn float64) [2]spot { return [2]spot{tip, tip + unit(way)*cmplx.Rect(0.24, turn)} }
		r.strokes(0.09, gold, look.Ink, [2]spot{tail, tip}, barb(0.8*math.Pi), barb(-0.8*math.Pi))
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
		// Beside the king, and toward the middle, it hides neither him nor the arrow's usual way.
		r.tag(at-complex(math.Copysign(0.85, real(at)), 0), fmt.Sprint("−", blow.Damage))
	}
}
