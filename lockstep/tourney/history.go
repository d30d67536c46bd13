package tourney

import (
	"rookery/engine"
	"rookery/lockstep"
)

// An attendance is what a round held for a player.
type attendance uint8

const (
	missed attendance = iota // before joining, or while withdrawn
	bye
	rested
	undecided
	forfeited // by either player, or both
	atBoard   // even if the organiser has ruled on it
)

// A playerRound is one player's round.
type playerRound struct {
	attendance attendance
	opponent   int // if there was one
	scored     Points
}

// A past is one player's tournament so far. Players are known by their places in the field.
type past struct {
	outings []playerRound // one for each game, and for each round with none
	points  Points
	met     map[int]bool   // for the last time
	faced   map[int][2]int // how often, by the player's own side
	colours []engine.Side  // in the games that were not forfeited
	byes    int
}

func (t *Tournament) history() []past {
	h, places := make([]past, len(t.Field)), make(map[lockstep.Key]int, len(t.Field))
	for i, p := range t.Field {
		h[i], places[p.Key] = past{met: map[int]bool{}, faced: map[int][2]int{}}, i
	}
	for number, round := range t.Played {
		for _, key := range round.Byes {
			p := &h[places[key]]
			p.add(playerRound{attendance: bye, scored: t.byePoints(p.byes)})
			p.byes++
		}
		for _, r := range round.Rests {
			h[places[r.Player]].add(playerRound{attendance: rested, scored: r.Leave.points()})
		}
		for _, g := range round.Games {
			for side := range engine.Nobody {
				h[places[g.Players[side]]].play(g, side, places[g.Players[side.Other()]], t.Format.meetings())
			}
		}
		for i := range h {
			if len(h[i].outings) <= number {
				h[i].add(playerRound{attendance: missed})
			}
		}
	}
	return h
}

func (p *past) play(g Game, side engine.Side, opponent, meetings int) {
	p.add(playerRound{attendanceAt(g), opponent, g.Score().For(side)})
	faced := p.faced[opponent]
	faced[side]++
	p.faced[opponent] = faced
	if p.games(opponent) >= meetings {
		p.met[opponent] = true
	}
	if attendanceAt(g) != forfeited {
		p.colours = append(p.colours, side)
	}
}

func (p *past) games(opponent int) int {
	return p.faced[opponent][engine.White] + p.faced[opponent][engine.Black]
}

func (p *past) add(o playerRound) {
	p.outings = append(p.outings, o)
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
	if c.Format == Swiss || c.Format == RoundRobin && c.Scoring == firstScoring && earlierByes == 0 {
		return fullPoint
	}
	return 0
}
