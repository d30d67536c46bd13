package tourney

import (
	"cmp"
	"math/bits"

	"rookery/lockstep"
)

// due lists the players whom the next draw must name. In a round robin that includes the withdrawn,
// who lose their games by forfeit, so that everybody has had the same opponents.
func (t *Tournament) due() (players []int) {
	for i, p := range t.Field {
		if p.Leave == NoLeave && (!p.Withdrawn || t.Format.AllPlayAll()) {
			players = append(players, i)
		}
	}
	return players
}

// halvings is how many rounds leave one player of those who started.
func (t *Tournament) halvings() int {
	return bits.Len(uint(max(1, cmp.Or(t.starters, len(t.Field))) - 1))
}

// Planned is how many rounds there will be, as far as can be told now.
func (t *Tournament) Planned() int {
	played := len(t.Played)
	switch {
	case t.Over:
		return played
	case t.Format == Arena:
		return 1
	case t.Format == Knockout:
		return t.halvings()
	case played == 0 && t.Rounds > 0:
		return t.Rounds + t.Extra
	case t.Format == Swiss:
		return max(played, min(cmp.Or(t.Rounds, max(3, t.halvings()))+t.Extra, t.cycle()))
	}
	return min(cmp.Or(t.Rounds, maxRounds)+t.Extra, maxRounds, t.untilAllMeet())
}

// NextDraw pairs the next round. It is false if there is none to play: all have been, or no draw is left without a repeat.
// An arena's one round begins with nobody paired.
func (t *Tournament) NextDraw() (_ Draw, possible bool) {
	if t.Format == Knockout && len(t.Played) > 0 {
		return t.nextOfBracket()
	}
	if t.Active() < 2 || len(t.Played) >= t.Planned() {
		return Draw{}, false
	}
	h, players := t.history(), t.due()
	var pairs [][2]int
	switch t.Format {
	case Arena:
		return Draw{}, true
	case Knockout:
		return t.firstOfBracket(h), true
	case Swiss:
		pairs = withColours(h, swiss(h, t.bySeed(players), t.Planned()-len(t.Played)-1))
	default:
		pairs = t.roundRobin(h, players)
	}
	d := t.drawOf(pairs)
	for _, pair := range pairs {
		players = without(players, pair[0], pair[1])
	}
	d.Byes = t.keysOf(players)
	return d, len(pairs) > 0
}

func (t *Tournament) drawOf(pairs [][2]int) (d Draw) {
	for _, pair := range pairs {
		d.Pairs = append(d.Pairs, [2]lockstep.Key(t.keysOf(pair[:])))
	}
	return d
}

// HeldUp is for when there is no next draw. It reports that there would be, but for those who sit it out.
func (t *Tournament) HeldUp() bool {
	resting := t.resting()
	if resting == nil {
		return false
	}
	all := *t
	all.change(func(p *Player) { p.Leave = NoLeave }, t.keysOf(resting)...)
	_, possible := all.NextDraw()
	return possible
}

func (t *Tournament) resting() (players []int) {
	for i, p := range t.Field {
		if p.Leave != NoLeave {
			players = append(players, i)
		}
	}
	return players
}
