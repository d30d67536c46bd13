package tourney

import (
	"cmp"
	"slices"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
)

// lastDecider is the one in which a draw sends Black through, who is the higher seed.
const lastDecider = 2

// MustWin reports a game in which White goes out with a draw.
func (g Game) MustWin() bool { return g.Decider == lastDecider }

// A tie is a place in the bracket. A zero key is nobody, and so a bye for the other.
type tie [2]lockstep.Key

func (k tie) walkover() bool { return slices.Contains(k[:], lockstep.Key{}) }

// seedLines gives the seeds, from 0, down the first round of a bracket, so that the best meet last.
func seedLines(rounds int) []int {
	lines := []int{0}
	for range rounds {
		var next []int
		for _, seed := range lines {
			next = append(next, seed, 2*len(lines)-1-seed)
		}
		lines = next
	}
	return lines
}

func (t *Tournament) firstOfBracket(h []past) Draw {
	seeds := t.bySeed(t.due())
	var pairs [][2]int
	var byes []int
	for line := range slices.Chunk(seedLines(t.halvings()), 2) {
		if line[1] < len(seeds) {
			pairs = append(pairs, [2]int{seeds[line[0]], seeds[line[1]]})
		} else {
			byes = append(byes, seeds[line[0]])
		}
	}
	d := t.drawOf(withColours(h, pairs))
	d.Byes = t.keysOf(byes)
	return d
}

// firstTies places a draw's pairs and byes, each in their order, where the seeds would have them.
func (t *Tournament) firstTies(d Draw) (ties []tie, _ error) {
	if t.Active() < 2 {
		return nil, errNoRound
	}
	if err := t.wantNamed(d, t.due()); err != nil {
		return nil, err
	}
	if byes := 1<<t.halvings() - len(t.Field); len(d.Byes) != byes {
		return nil, message.Errorf("the bracket has %d byes", byes)
	}
	for line := range slices.Chunk(seedLines(t.halvings()), 2) {
		if line[1] < len(t.Field) {
			ties, d.Pairs = append(ties, d.Pairs[0]), d.Pairs[1:]
		} else {
			ties, d.Byes = append(ties, tie{d.Byes[0]}), d.Byes[1:]
		}
	}
	return ties, nil
}

// winner is for a tie of the current round, which its last game settles. Nobody wins if both have lost.
func (t *Tournament) winner(k tie) (_ lockstep.Key, settled bool) {
	if k.walkover() {
		return cmp.Or(k[0], k[1]), true
	}
	switch g, _ := t.GameOfPlayer(k[0]); {
	case g.Score() == WhiteWins:
		return g.Players[engine.White], true
	case g.Score() == BlackWins, g.Score() == Drawn && g.MustWin():
		return g.Players[engine.Black], true
	default:
		return lockstep.Key{}, g.Score() == BothLose
	}
}

// Deciders pairs those whose game has just been drawn, with the other colours. They wait for no other game.
func (t *Tournament) Deciders() (_ Draw, due bool) {
	var d Draw
	for _, k := range t.Current().ties {
		if g, _ := t.GameOfPlayer(k[0]); !k.walkover() && g.Score() == Drawn && !g.MustWin() {
			pair := [2]lockstep.Key{g.Players[engine.Black], g.Players[engine.White]}
			if g.Decider+1 == lastDecider {
				seeds := t.keysOf(t.bySeed([]int{t.index(k[0]), t.index(k[1])}))
				pair = [2]lockstep.Key{seeds[1], seeds[0]}
			}
			d.Pairs = append(d.Pairs, pair)
		}
	}
	return d, d.Pairs != nil
}

// nextTies is nil unless the current round is settled, and has left two players.
func (t *Tournament) nextTies() (ties []tie) {
	var winners []lockstep.Key
	left := 0
	for _, k := range t.Current().ties {
		winner, settled := t.winner(k)
		if !settled {
			return nil
		}
		winners = append(winners, winner)
		if winner != (lockstep.Key{}) {
			left++
		}
	}
	if left < 2 {
		return nil
	}
	for pair := range slices.Chunk(winners, 2) {
		ties = append(ties, tie(pair))
	}
	return ties
}

func (t *Tournament) nextOfBracket() (_ Draw, possible bool) {
	var pairs [][2]int
	var byes []lockstep.Key
	ties := t.nextTies()
	for _, k := range ties {
		if !k.walkover() {
			pairs = append(pairs, [2]int{t.index(k[0]), t.index(k[1])})
		} else if k != (tie{}) {
			byes = append(byes, cmp.Or(k[0], k[1]))
		}
	}
	d := t.drawOf(withColours(t.history(), pairs))
	d.Byes = byes
	return d, ties != nil && !t.Over
}

var errOffBracket = message.Errorf("the bracket says who meets whom: only the colours can be changed")

func (t *Tournament) pairKnockout(d Draw) (err error) {
	if deciders, due := t.Deciders(); due {
		if !slices.Equal(d.Pairs, deciders.Pairs) || len(d.Byes) > 0 {
			return errUnfinished
		}
		t.addGames(d.Pairs)
		return nil
	}
	ties := t.nextTies()
	sameTie := func(a, b [2]lockstep.Key) bool { return a == b || a == [2]lockstep.Key{b[1], b[0]} }
	switch next, possible := t.nextOfBracket(); {
	case len(t.Played) == 0:
		ties, err = t.firstTies(d)
	case !possible:
		err = errNoRound
	case !slices.EqualFunc(d.Pairs, next.Pairs, sameTie) || !slices.Equal(d.Byes, next.Byes):
		err = errOffBracket
	}
	if err != nil {
		return err
	}
	t.begin(d)
	t.Played[len(t.Played)-1].ties = ties
	return nil
}
