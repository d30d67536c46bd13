package tourney

import "rookery/engine"

// An attendance is what a round held for a player.
type attendance uint8

const (
	missed attendance = iota // before joining, or while withdrawn
	bye
	undecided
	forfeited // by either player, or both
	atBoard   // even if the organiser has ruled on it
)

// A playerRound is one player's round.
type playerRound struct {
	attendance attendance
	opponent   int // unless it was missed or a bye
	scored     Points
}

// A past is one player's tournament so far. Players are known by their places in the field.
type past struct {
	outings []playerRound // by round
	points  Points
	met     map[int]bool
	colours []engine.Side // in the games that were not forfeited
	byes    int
}

func (t *Tournament) history() []past {
	h := make([]past, len(t.Field))
	for i := range h {
		h[i] = past{outings: make([]playerRound, len(t.Played)), met: map[int]bool{}}
	}
	for number, round := range t.Played {
		for _, key := range round.Byes {
			p := &h[t.index(key)]
			p.add(number, playerRound{attendance: bye, scored: t.byePoints(p.byes)})
			p.byes++
		}
		for _, g := range round.Games {
			for side := range engine.Nobody {
				p, opponent := &h[t.index(g.Players[side])], t.index(g.Players[side.Other()])
				p.add(number, playerRound{attendanceAt(g), opponent, g.Score().For(side)})
				p.met[opponent] = true
				if attendanceAt(g) != forfeited {
					p.colours = append(p.colours, side)
				}
			}
		}
	}
	return h
}

func (p *past) add(round int, o playerRound) {
	p.outings[round] = o
	p.points += o.scored
}

func attendanceAt(g Game) attendance {
	switch {
	case g.Score() == Undecided:
		return undecided
	case g.Ruling.NoShow && g.Ruling.Score != Undecided:
		return forfeited
	}
	return atBoard
}

// byePoints is nothing in a round robin, where everybody has as many games, but a latecomer has not as many byes.
func (c Charter) byePoints(earlierByes int) Points {
	if c.Format == Swiss || c.Scoring == firstScoring && earlierByes == 0 {
		return fullPoint
	}
	return 0
}
