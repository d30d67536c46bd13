package tourney

import (
	"slices"

	"rookery/lockstep"
)

// A Tie is a place in a knockout's bracket. A zero key is nobody, or somebody who is not known yet.
type Tie struct {
	Players [2]lockstep.Key
	Points  [2]Points
	Scored  bool // a game of it has a score
	Settled bool
	Winner  lockstep.Key
}

// Bracket gives every round of a knockout that has started, with those that are to come. The winners of two
// neighbours meet. Who went on stays as it was drawn, whatever is ruled later.
func (t *Tournament) Bracket() (rounds [][]Tie) {
	if t.Format != Knockout || len(t.Played) == 0 {
		return nil
	}
	for number, round := range t.Played {
		var ties []Tie
		for i, k := range round.ties {
			shown := round.summed(k)
			if number+1 < len(t.Played) {
				shown.Winner, shown.Settled = t.Played[number+1].ties[i/2][i%2], true
			} else {
				shown.Winner, shown.Settled = t.winner(k)
			}
			ties = append(ties, shown)
		}
		rounds = append(rounds, ties)
	}
	for last := rounds[len(rounds)-1]; len(last) > 1; last = rounds[len(rounds)-1] {
		var ties []Tie
		for two := range slices.Chunk(last, 2) {
			ties = append(ties, Tie{Players: [2]lockstep.Key{two[0].Winner, two[1].Winner}})
		}
		rounds = append(rounds, ties)
	}
	return rounds
}

func (r Round) summed(k tie) Tie {
	sum := Tie{Players: k}
	for _, g := range r.Games {
		if slices.Contains(g.Players[:], k[0]) {
			sum.Scored = sum.Scored || g.Score() != Undecided
			for line, player := range k {
				sum.Points[line] += g.Score().For(g.SideOf(player))
			}
		}
	}
	return sum
}

// reaches counts two for each round that a player has come through, and one more while the player is still in.
func (t *Tournament) reaches() map[lockstep.Key]int {
	reaches, bracket := map[lockstep.Key]int{}, t.Bracket()
	for number, ties := range bracket[:min(len(t.Played), len(bracket))] {
		for _, k := range ties {
			for _, player := range k.Players {
				switch {
				case !k.Settled:
					reaches[player] = 2*number + 1
				case k.Winner == player:
					reaches[player] = 2*number + 3
				default:
					reaches[player] = 2 * number
				}
			}
		}
	}
	return reaches
}

// KnockedOut is false in any other format.
func (t *Tournament) KnockedOut(player lockstep.Key) bool {
	reach, drawn := t.reaches()[player]
	return drawn && reach%2 == 0
}
