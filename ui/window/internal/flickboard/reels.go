package flickboard

import (
	"math"
	"math/cmplx"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/sound"
)

const (
	slideTime  = 200 * time.Millisecond
	unveilTime = 700 * time.Millisecond
)

// share is how far through a span a time is, from 0 to 1.
func share(at, span time.Duration) float64 { return max(0, min(1, float64(at)/float64(span))) }

func easeOut(part float64) float64 { return part * (2 - part) }

func knock(s sound.Sound) []noise { return []noise{{0, s, sound.Full}} }

// sliding brings pieces to their places from elsewhere.
func sliding(pieces []flick.Piece, game *flick.Game, origin func(*Board, flick.Piece) spot) reel {
	return reel{length: slideTime, draw: func(r *renderer, at time.Duration) {
		figures := r.upright(pieces, game)
		for i, f := range figures {
			figures[i].at += times(origin(r.board, f.Piece)-f.at, 1-easeOut(share(at, slideTime)))
		}
		r.drawFigures(figures)
	}}
}

func stepping(move flick.KingMove, after *flick.Game) reel {
	r := sliding(slices.Collect(after.Pieces()), after, func(b *Board, p flick.Piece) spot {
		if p.ID == move.King {
			return b.spotOf(move.From)
		}
		return b.spotOf(p.At)
	})
	r.caption, r.noises = words.Say("%s's king moves", describe.Side(move.King.Side())), knock(sound.Move)
	return r
}

// returning takes a piece back from where it was wrongly dropped.
func returning(pieces []flick.Piece, game *flick.Game, id flick.ID, from spot) reel {
	return sliding(pieces, game, func(b *Board, p flick.Piece) spot {
		if p.ID == id {
			return from
		}
		return b.spotOf(p.At)
	})
}

// regrouping goes from one formation to another. Pieces are numbered afresh in each, so it pairs them by role and nearness.
func regrouping(before, after []flick.Piece) reel {
	alike := func(p flick.Piece) func(flick.Piece) bool {
		return func(q flick.Piece) bool { return q.Figure() == p.Figure() && q.At == p.At }
	}
	leaving := slices.DeleteFunc(slices.Clone(before), func(p flick.Piece) bool {
		return slices.ContainsFunc(after, alike(p))
	})
	origins := map[flick.ID]flick.Point{}
	for _, p := range after {
		origins[p.ID] = p.At
		nearest, distance := -1, flick.Length(math.MaxInt64)
		for i, q := range leaving {
			if d := q.At.Sub(p.At).Length(); q.Figure() == p.Figure() && d < distance {
				nearest, distance = i, d
			}
		}
		if nearest >= 0 && !slices.ContainsFunc(before, alike(p)) {
			origins[p.ID], leaving = leaving[nearest].At, slices.Delete(leaving, nearest, nearest+1)
		}
	}
	r := sliding(after, nil, func(b *Board, p flick.Piece) spot { return b.spotOf(origins[p.ID]) })
	r.noises = knock(sound.Move)
	return r
}

// unveiling sets down the pieces that were not yet drawn, from the middle of the board outward.
func unveiling(drawn []flick.Piece, after *flick.Game) reel {
	pieces := slices.Collect(after.Pieces())
	caption := words.Say("The armies appear")
	if after.SetupTime() > 0 {
		caption = words.Say("%s's army appears", describe.Side(engine.White))
	}
	return reel{length: unveilTime, caption: caption, noises: knock(sound.Capture),
		draw: func(r *renderer, at time.Duration) {
			figures := r.upright(pieces, after)
			for i, f := range figures {
				if !slices.Contains(drawn, f.Piece) {
					delay := time.Duration(cmplx.Abs(f.at) / 5 * float64(unveilTime/2))
					figures[i].faded = 1 - easeOut(share(at-delay, unveilTime/2))
					figures[i].at -= complex(0, 0.3*figures[i].faded)
				}
			}
			r.drawFigures(figures)
		}}
}
