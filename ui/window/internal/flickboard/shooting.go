package flickboard

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"time"

	"rookery/ui/window/internal/look"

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
	flashTime  = 320 * time.Millisecond
	trailTime  = 160 * time.Millisecond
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
			figures := r.inFlight(shot, film, at)
			r.drawTrails(figures, film, at)
			r.drawFigures(figures)
			r.drawHits(shot, film, at)
			r.drawChain(shot, film, at)
		},
	}
}

// windingUp shows which piece is about to be fired, and which way.
func windingUp(shot flick.Shot) reel {
	striker, contact := shot.Before.Piece(shot.Striker), shot.Before.Preview(shot.Aim).At
	return reel{length: flick.WindUp, draw: func(r *renderer, at time.Duration) {
		centre, size := r.board.spotOf(striker.At), radius(striker.Role)
		way := unit(r.board.spotOf(contact) - centre)
		r.disc(centre, size+0.13, markColour)
		r.drawFigures(r.upright(slices.Collect(shot.Before.Pieces()), shot.Before))
		r.drawHeading(centre, way, size)
		r.drawCord(centre, -way, size, size+0.5*easeOut(share(at, flick.WindUp)), bandColour)
	}}
}

// drawTrails follows each piece back along the film, ever thinner and fainter.
func (r *renderer) drawTrails(figures []figure, film *flick.Film, at time.Duration) {
	const links = 4
	newer := film.Places(at)
	for link := range links {
		older, age := film.Places(at-trailTime*time.Duration(link+1)/links), float64(link)/links
		for _, f := range figures {
			r.line(r.board.spotOf(older[f.ID]), r.board.spotOf(newer[f.ID]),
				1.3*radius(f.Role)*(1-age), faded(sparkColour, 0.35+0.6*age))
		}
		newer = older
	}
}

// drawChain counts the enemies that have toppled, from the second on, where the last one did.
func (r *renderer) drawChain(shot flick.Shot, film *flick.Film, at time.Duration) {
	count, last, place := 0, time.Duration(0), flick.Point{}
	for _, hit := range film.Hits {
		for _, blow := range hit.Blows {
			if hit.Time <= at && blow.Topples && blow.Piece.Side() != shot.Striker.Side() {
				count, last, place = count+1, hit.Time, film.Places(hit.Time)[blow.Piece]
			}
		}
	}
	if count >= 2 {
		r.badge(r.board.spotOf(place), fmt.Sprint("×", count), blowSize+0.2*(1-share(at-last, sparkTime)), gold, look.Ink)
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
				if f.Role != chess.King {
					f.faded = max(f.faded, leaving)
				}
			}
			if blow.Executed {
				f.faded = max(f.faded, share(at-hit.Time, vanishTime))
			}
		}
	}
	return slices.DeleteFunc(all[:], func(f figure) bool { return f.Role == chess.NoRole || f.faded >= 1 })
}

// drawHits rings each contact as widely as its force, and flashes a king who is hurt, with his losses beside him.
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
			king := r.board.spotOf(places[p.ID])
			if part := share(since[side], flashTime); part < 1 {
				r.disc(king, radius(p.Role)+0.5*easeOut(part), faded(dyingColour, part))
				r.disc(king, radius(p.Role), faded(sparkColour, part))
			}
			r.tag(beside(king), fmt.Sprint("−", lost[side]), blowSize-(blowSize-lossSize)*share(since[side], numberTime))
		}
	}
}
