package flickboard

import (
	"fmt"
	"math"

	"rookery/engine"
	"rookery/engine/chess"
	"rookery/engine/flick"
)

// This file draws what a still board says of the last shot and of the next.

// A remnant is a piece that the last shot removed.
type remnant struct {
	flick.Piece
	flew flick.Velocity
}

// remainsOf leaves each piece where it stood before the shot, but a king where he came to lie.
func remainsOf(events []engine.Event) (remains []remnant) {
	for _, event := range events {
		shot, isShot := event.(flick.Shot)
		if !isShot {
			continue
		}
		film, fallen := shot.Film(), shot.Removed
		if king := shot.Before.Piece(shot.Striker); king.Role == chess.King &&
			shot.Damage[king.ID.Side()] == shot.Before.Life(king.ID.Side()) {
			fallen = append([]flick.Piece{king}, fallen...)
		}
		for _, p := range fallen {
			left := remnant{Piece: p}
			for _, hit := range film.Hits {
				for _, blow := range hit.Blows {
					if blow.Piece == p.ID && blow.Topples {
						left.flew = blow.Leaves
					}
				}
			}
			if p.Role == chess.King {
				left.At = film.Places(film.Length())[p.ID]
			}
			remains = append(remains, left)
		}
	}
	return remains
}

// ghostly is how faded a fallen piece is, once the board is still.
const ghostly = 0.62

// drawRemains has ghosts of the fallen under the living. A king stays lying as he is.
func (r *renderer) drawRemains() (kings []figure) {
	b := r.board
	for _, left := range b.remains {
		at, tilt := b.spotOf(left.At), math.Copysign(1, real(b.wayOf(left.flew)))
		if left.Role == chess.King {
			kings = append(kings, figure{Piece: left.Piece, at: at, tilt: tilt})
			continue
		}
		r.ring(at, radius(left.Role), 0.025, traceColour)
		r.picture(r.ghosts.Next(), r.sprite(r.poseOf(left.Piece, tilt)), at, 0.85, ghostly)
	}
	return kings
}

// drawLosses keeps what the last shot took beside each king.
func (r *renderer) drawLosses(figures []figure) {
	for _, event := range r.board.state.Last {
		shot, isShot := event.(flick.Shot)
		for _, f := range figures {
			if lost := shot.Damage[f.ID.Side()]; isShot && f.Role == chess.King && lost > 0 {
				r.tag(beside(f.at), fmt.Sprint("−", lost), lossSize)
			}
		}
	}
}

// beside is toward the middle, where a tag hides neither a king nor the usual way of an arrow.
func beside(king spot) spot { return king - complex(math.Copysign(0.85, real(king)), 0) }

// drawThreats has every lane to the mover's king in red, and the hardest wide. The best lane to the other king is gold.
func (r *renderer) drawThreats() {
	b := r.board
	g := b.faced()
	inDanger := b.state.Mover
	if inDanger == engine.Nobody {
		inDanger = g.Turn().Side()
	}
	for side, threats := range b.threats {
		for i, threat := range threats {
			striker := g.Piece(threat.Aim.Striker)
			from, to := b.spotOf(striker.At), b.spotOf(threat.At)
			switch {
			case engine.Side(side) == inDanger && i == 0:
				r.disc(to, 0.8*radius(striker.Role), laneColour)
				r.line(from, to, 1.6*radius(striker.Role), laneColour)
				r.line(from, to, 0.05, red)
			case engine.Side(side) == inDanger:
				r.line(from, to, 0.035, faded(red, 0.45))
			case i == 0:
				r.line(from, to, 0.07, gold)
			}
		}
	}
}
