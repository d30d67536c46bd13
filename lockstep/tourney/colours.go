package tourney

import (
	"rookery/engine"
)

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
