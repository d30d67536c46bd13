package tourney

import (
	"cmp"
	"slices"
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

// Two who have just met wait a moment for anybody else before they play again. After a second game running they wait
// longer, if others are playing: otherwise a pair that always finishes alone would stay together all evening.
const (
	beforeRematch = 2 * time.Second
	beforeThird   = 20 * time.Second
)

// Lasts is the length of an arena, without its pauses.
func (t *Tournament) Lasts() lockstep.Millis { return lockstep.Millis(t.Minutes+t.Extra) * 60_000 }

// Free lists those in an arena who have no game to play, and might be given one.
func (t *Tournament) Free() (free []Player) {
	playing := map[lockstep.Key]bool{}
	for _, g := range t.Current().Games {
		if g.Open() {
			playing[g.Players[engine.White]], playing[g.Players[engine.Black]] = true, true
		}
	}
	for _, p := range t.Field {
		if !p.Withdrawn && p.Leave == NoLeave && !playing[p.Key] {
			free = append(free, p)
		}
	}
	return free
}

// ArenaDraw pairs as many as it can of some free players, each with the nearest in points. It is given how long each
// has waited, and leaves out the one who came last.
func (t *Tournament) ArenaDraw(waited map[lockstep.Key]time.Duration) (_ Draw, possible bool) {
	var players []int
	for i, p := range t.Field {
		if _, waits := waited[p.Key]; waits {
			players = append(players, i)
		}
	}
	if len(players) < 2 {
		return Draw{}, false
	}
	h, othersPlay := t.history(), slices.ContainsFunc(t.Current().Games, Game.Open)
	wait := func(player int) time.Duration { return waited[t.Field[player].Key] }
	fresh := func(a, b int) bool { return h[a].running(b) == 0 && h[b].running(a) == 0 }
	tolerable := func(a, b int) bool {
		switch running := min(h[a].running(b), h[b].running(a)); {
		case running >= 2 && othersPlay:
			return min(wait(a), wait(b)) >= beforeThird
		case !fresh(a, b) && t.Active() > 2:
			return max(wait(a), wait(b)) >= beforeRematch
		}
		return true
	}
	allowed := tolerable
	most := len(largestMatching(players, tolerable))
	if len(largestMatching(players, fresh)) == most {
		allowed = fresh
	}
	for _, latest := range slices.SortedStableFunc(slices.Values(players), func(a, b int) int {
		return cmp.Compare(wait(a), wait(b))
	}) {
		if rest := without(players, latest); len(rest) >= 2*most && len(largestMatching(rest, allowed)) == most {
			players = rest
		}
	}
	players = t.bySeed(players)
	slices.SortStableFunc(players, func(a, b int) int { return cmp.Compare(h[b].points, h[a].points) })
	return t.drawOf(withColours(h, pairOff(players, allowed))), most > 0
}

// running counts the player's last games that were all against one opponent.
func (p *past) running(opponent int) (games int) {
	for _, o := range slices.Backward(p.outings) {
		if o.attendance == missed || o.opponent != opponent {
			break
		}
		games++
	}
	return games
}

func (t *Tournament) pairArena(d Draw) error {
	if len(t.Played) == 0 {
		t.begin(Draw{})
	} else if len(d.Pairs) == 0 || t.Elapsed >= t.Lasts() {
		return errNoRound
	}
	free := t.Free()
	for _, key := range d.Players() {
		i := slices.IndexFunc(free, func(p Player) bool { return p.Key == key })
		if i < 0 || len(d.Byes) > 0 {
			return message.Errorf("an arena pairs only those who are free")
		}
		free = slices.Delete(free, i, i+1)
	}
	t.addGames(d.Pairs)
	return nil
}
