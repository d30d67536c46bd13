package tourney

import (
	"cmp"
	"math/bits"
	"slices"

	"rookery/engine"
	"rookery/lockstep"
)

// due lists the players whom the next draw must name. In a round robin that includes the withdrawn,
// who lose their games by forfeit, so that everybody has had the same opponents.
func (t *Tournament) due() (players []int) {
	for i, p := range t.Field {
		if !p.Withdrawn || t.Format == RoundRobin {
			players = append(players, i)
		}
	}
	return players
}

// Active counts the players who have not withdrawn.
func (t *Tournament) Active() (count int) {
	for _, p := range t.Field {
		if !p.Withdrawn {
			count++
		}
	}
	return count
}

func (t *Tournament) starters() int {
	if len(t.Played) == 0 {
		return len(t.Field)
	}
	return 2*len(t.Played[0].Games) + len(t.Played[0].Byes)
}

// Planned is how many rounds there will be, as far as can be told now.
func (t *Tournament) Planned() int {
	played, allMeet := len(t.Played), (len(t.Field)-1)|1
	switch {
	case t.Over:
		return played
	case played == 0 && t.Rounds > 0:
		return t.Rounds
	case t.Format == Swiss:
		onePerfectScore := bits.Len(uint(max(1, t.starters()) - 1))
		return max(played, min(cmp.Or(t.Rounds, max(3, onePerfectScore)), allMeet))
	case len(t.Field) != t.starters():
		allMeet = played
		for _, p := range t.history() {
			allMeet = max(allMeet, played+len(t.Field)-1-len(p.met))
		}
	}
	return min(cmp.Or(t.Rounds, maxRounds), allMeet)
}

// NextDraw pairs the next round. It is false if there is none to play: all have been, or no draw is left without a repeat.
func (t *Tournament) NextDraw() (_ Draw, possible bool) {
	if t.Active() < 2 || len(t.Played) >= t.Planned() {
		return Draw{}, false
	}
	h, players := t.history(), t.due()
	var pairs [][2]int
	switch {
	case t.Format == Swiss:
		pairs = withColours(h, swiss(h, players, t.Planned()-len(t.Played)-1))
	case len(players) == t.starters():
		pairs = circle(len(players), len(t.Played))
	default:
		// Those with the most games left go first.
		slices.SortStableFunc(players, func(a, b int) int { return len(h[a].met) - len(h[b].met) })
		pairs = withColours(h, pairOff(players, func(a, b int) bool { return !h[a].met[b] }))
	}
	var d Draw
	for _, pair := range pairs {
		d.Pairs = append(d.Pairs, [2]lockstep.Key{t.Field[pair[0]].Key, t.Field[pair[1]].Key})
		players = without(players, pair[0], pair[1])
	}
	for _, i := range players {
		d.Byes = append(d.Byes, t.Field[i].Key)
	}
	return d, len(pairs) > 0
}

// circle gives one round, counted from 0, of the classic schedule in which one seat stays and the others turn.
func circle(players, round int) (pairs [][2]int) {
	turning := (players - 1) | 1
	for step := range turning/2 + 1 {
		pair := [2]int{(round + step) % turning, (round - step + turning) % turning}
		if step == 0 {
			pair[1-round%2] = turning
		} else if step%2 == 0 {
			pair[0], pair[1] = pair[1], pair[0]
		}
		if max(pair[0], pair[1]) < players {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// mustSwitch is the lean of a player who has had a colour twice running, or twice more than the other.
const mustSwitch = 100

// colourBalance is positive for a player who is due Black, and negative for one who is due White.
func (p past) colourBalance() int {
	var balance, last, before int
	for _, side := range p.colours {
		before, last = last, 1-2*int(side)
		balance += last
	}
	colourBalance := 4*balance + 2*last + before
	switch {
	case balance >= 2 || last+before == 2 && balance > -2:
		colourBalance += 2 * mustSwitch
	case balance <= -2 || last+before == -2:
		colourBalance -= 2 * mustSwitch
	}
	return colourBalance
}

func withColours(h []past, pairs [][2]int) [][2]int {
	for board, pair := range pairs {
		if white, black := h[pair[engine.White]].colourBalance(),
			h[pair[engine.Black]].colourBalance(); white > black || white == black && board%2 == 1 {
			pairs[board] = [2]int{pair[1], pair[0]}
		}
	}
	return pairs
}
