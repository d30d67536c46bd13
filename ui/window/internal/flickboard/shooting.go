package flickboard

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"time"

	"rookery/engine/chess"
	"rookery/engine/flick"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/sound"
)

const (
	toppleTime = 260 * time.Millisecond
	vanishTime = 140 * time.Millisecond
	sparkTime  = 220 * time.Millisecond
	numberTime = 900 * time.Millisecond
	// faintest is the least force that is heard.
	faintest = 0.02
)

func forceOf(hit flick.Hit) float64 { return min(1, float64(hit.Force)/float64(flick.Launch)) }

// shooting plays a shot's film. Nothing is worked out here but how it looks and sounds.
func shooting(shot flick.Shot) reel {
	film := shot.Film()
	noises := knock(sound.Flick)
	for _, hit := range film.Hits {
		force, kind := sound.Force(forceOf(hit)), sound.Knock
		if hit.Blows[1].Piece == flick.NoPiece {
			kind = sound.Bump
		}
		if force >= faintest {
			noises = append(noises, noise{hit.Time, kind, force})
		}
		for _, blow := range hit.Blows {
			if blow.Damage > 0 {
				noises = append(noises, noise{hit.Time, sound.Wound, min(sound.Full, 0.4+sound.Force(blow.Damage)/70)})
			} else if blow.Topples {
				noises = append(noises, noise{hit.Time, sound.Topple, sound.Full})
			}
		}
	}
	return reel{
		length: film.Length() + flick.Fade, before: shot.Before,
		caption: words.Say("%s shoots", describe.Side(shot.Striker.Side())), noises: noises,
		draw: func(r *renderer, at time.Duration) {
			r.drawFigures(r.inFlight(shot, film, at))
			r.drawHits(shot, film, at)
		},
	}
}

// inFlight is every piece as the film has it at a time.
func (r *renderer) inFlight(shot flick.Shot, film *flick.Film, at time.Duration) []figure {
	var all [flick.NoPiece]figure
	places, leaving := film.Places(at), share(at-film.Length(), flick.Fade)
	for _, f := range r.upright(slices.Collect(shot.Before.Pieces()), shot.Before) {
		f.at = r.board.spotOf(places[f.ID])
		if f.ID == shot.Striker && f.Role != chess.King {
			f.faded = leaving
		}
		all[f.ID] = f
	}
	for _, hit := range film.Hits {
		for _, blow := range hit.Blows {
			if hit.Time > at || blow.Piece == flick.NoPiece {
				continue
			}
			f := &all[blow.Piece]
			f.life -= blow.Damage
			if blow.Topples {
				// It falls the way that it flies.
				f.tilt = math.Copysign(share(at-hit.Time, toppleTime), real(r.board.wayOf(blow.Leaves)))
				f.faded = max(f.faded, leaving)
			}
			if blow.Executed {
				f.faded = max(f.faded, share(at-hit.Time, vanishTime))
			}
		}
	}
	return slices.DeleteFunc(all[:], func(f figure) bool { return f.Role == chess.NoRole || f.faded >= 1 })
}

// drawHits rings each contact as widely as its force, and floats a king's losses above him.
func (r *renderer) drawHits(shot flick.Shot, film *flick.Film, at time.Duration) {
	var lost [2]flick.Life
	var since [2]time.Duration
	for _, hit := range film.Hits {
		age, a, b := at-hit.Time, hit.Blows[0].Piece, hit.Blows[1].Piece
		if age < 0 || b == flick.NoPiece {
			continue
		}
		if part := share(age, sparkTime); part < 1 && forceOf(hit) > 0.1 {
			places := film.Places(hit.Time)
			from, to := r.board.spotOf(places[a]), r.board.spotOf(places[b])
			touch := from + times(to-from, radius(shot.Before.Piece(a).Role)/cmplx.Abs(to-from))
			r.ring(touch, 0.1+0.5*forceOf(hit)*easeOut(part), 0.06, faded(sparkColour, part))
		}
		for _, blow := range hit.Blows {
			side := blow.Piece.Side()
			if blow.Damage > 0 {
				lost[side], since[side] = lost[side]+blow.Damage, age
			}
		}
	}
	places := film.Places(at)
	for p := range shot.Before.Pieces() {
		if side := p.ID.Side(); p.Role == chess.King && lost[side] > 0 {
			r.tag(r.board.spotOf(places[p.ID])-complex(0, 0.45+0.3*easeOut(share(since[side], numberTime))),
				fmt.Sprint("−", lost[side]))
		}
	}
}
