package ladderboard

import (
	"image/color"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/ladders"
	"rookery/ui/window/internal/art"
)

const (
	rideTime  = 280 * time.Millisecond
	climbTime = 900 * time.Millisecond
	// The shares of a climb at which the piece reaches its ladder, and the floor has sunk into the other.
	onLadder, offLadder = 0.3, 0.75
)

// A ride takes the view to another floor: the old one shrinks away. The state has already changed, so input never waits.
type ride struct {
	from     ladders.Floor
	progress float32
	// A climb also has the piece's move to its ladder, and its way out of the other.
	slide   ladders.Slide
	climb   *ladders.Climb
	climber chess.Piece
}

// outrun reports that the climber has gone from its exit, as when the answer comes before the ride has ended.
func (r *ride) outrun(g *ladders.Game) bool {
	return r.climb != nil && g.At(r.climb.Exit).Piece != r.climber
}

// leave starts the ride from the large floor to another, with the piece that climbs there if the events have one.
func (b *Board) leave(to ladders.Floor, events []engine.Event) {
	b.ride = nil
	if !b.state.Motion || b.Large.Size().IsZero() {
		return
	}
	r, length := &ride{from: b.floor}, rideTime
	if i := slices.IndexFunc(events, func(e engine.Event) bool { _, is := e.(ladders.Climb); return is }); i > 0 {
		r.slide, _ = events[i-1].(ladders.Slide)
		climb := events[i].(ladders.Climb)
		if climber := b.game().At(climb.Exit).Piece; climb.Exit.Floor() == to && climber.Role != chess.NoRole {
			r.from, r.climb, r.climber, length = r.slide.From.Floor(), &climb, climber, climbTime
		}
	}
	b.ride = r
	(&fyne.Animation{Duration: length, Curve: fyne.AnimationLinear, Tick: func(progress float32) {
		if b.ride != r {
			return
		}
		r.progress = progress
		if progress >= 1 {
			b.ride = nil
		}
		b.Large.Refresh()
	}}).Start()
}

// phase is how far through a part of the ride it is, from 0 to 1, and gentle at both ends.
func (r *ride) phase(from, to float32) float32 {
	return fyne.AnimationEaseInOut(min(1, max(0, (r.progress-from)/(to-from))))
}

// drawRide goes over the large floor, which p has drawn. The old floor shrinks into the ladder that leads back to it, or
// else toward the edge: the bottom one if it is the lower floor.
func (b *Board) drawRide(p *pen) {
	r := b.ride
	vanish, gone := p.origin.AddXY(4*p.side, 0), r.phase(0, 1)
	if r.from < p.floor {
		vanish.Y += 8 * p.side
	}
	if r.climb != nil {
		vanish, gone = p.centre(r.climb.Arrival), r.phase(onLadder, offLadder)
		coverSquare(p, r.climb.Exit)
	}
	old := &b.inset[0]
	if left := 1 - gone; left > 0.02 {
		// Its bitmaps keep their size, so that none is drawn anew.
		old.begin(r.from, mix(p.origin, vanish, gone), p.side*left, p.scale/left, p.bottom)
		old.zoomed = true
		b.drawSmall(old)
		p.parts = append(p.parts, old.take()...)
	}
	if r.climb == nil {
		return
	}
	at := mix(p.centre(r.slide.From), p.centre(r.slide.To), r.phase(0, onLadder))
	at = mix(mix(at, vanish, gone), p.centre(r.climb.Exit), r.phase(offLadder, 1))
	p.figure(r.climber, at, 1, 0)
}

// coverSquare hides the piece that has yet to arrive.
func coverSquare(p *pen, s ladders.Square) {
	colours := art.Current().Board
	p.patch(p.centre(s), 1, []color.Color{colours.Dark, colours.Light}[(s.Flat().File()+s.Flat().Rank())%2], color.Transparent)
	p.tint(s, floorTint(p.floor))
}
