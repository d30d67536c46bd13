package tourney

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// swiss pairs players of like scores, or nobody if a repeat cannot be avoided. In a small field the best draw
// can leave none for a later round, and then the lowest board that it takes is paired otherwise.
func swiss(h []past, players []int, roundsAfter int) [][2]int {
	players = slices.Clone(players)
	slices.SortStableFunc(players, func(a, b int) int { return cmp.Compare(h[b].points, h[a].points) })
	best := swissWithout(h, players, [2]int{})
	if leavesRounds(h, players, best, roundsAfter) {
		return best
	}
	for _, avoided := range slices.Backward(best) {
		if other := swissWithout(h, players, avoided); other != nil && leavesRounds(h, players, other, roundsAfter) {
			return other
		}
	}
	return best
}

func isPair(pair [2]int, a, b int) bool { return pair == [2]int{a, b} || pair == [2]int{b, a} }

// swissWithout takes the players from the first in the standings to the last.
func swissWithout(h []past, players []int, avoided [2]int) [][2]int {
	leans := make([]int, len(h))
	for i, p := range h {
		leans[i] = p.lean()
	}
	fresh := func(a, b int) bool { return !h[a].met[b] && !isPair(avoided, a, b) }
	fair := func(a, b int) bool {
		return fresh(a, b) && min(leans[a], leans[b]) < mustSwitch && max(leans[a], leans[b]) > -mustSwitch
	}
	fields := [][]int{players}
	if len(players)%2 == 1 {
		// The bye goes to the lowest of those who have had the fewest.
		idlers := slices.Clone(players)
		slices.Reverse(idlers)
		slices.SortStableFunc(idlers, func(a, b int) int { return h[a].byes - h[b].byes })
		fields = nil
		for _, idle := range idlers {
			fields = append(fields, without(players, idle))
		}
	}
	for _, field := range fields {
		for _, allowed := range []func(a, b int) bool{fair, fresh} {
			if 2*len(largestMatching(field, allowed)) == len(field) {
				return pairOff(field, allowed, func(top int, rest []int) []int { return likeliest(h, leans, top, rest) })
			}
		}
	}
	return nil
}

// likeliest orders a player's possible opponents: by the gap in points, then by their due colours,
// and then so that the top half of a group meets the bottom half.
func likeliest(h []past, leans []int, top int, rest []int) []int {
	group := 1
	for group <= len(rest) && h[rest[group-1]].points == h[top].points {
		group++
	}
	type candidate struct {
		player int
		faults []int
	}
	candidates := make([]candidate, len(rest))
	for place, other := range rest {
		clash, offset := 0, place-max(0, group/2-1)
		if leans[top]*leans[other] > 0 {
			clash = 1
		}
		candidates[place] = candidate{other, []int{int(h[top].points - h[other].points), clash, max(2*offset, 1-2*offset)}}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return slices.Compare(a.faults, b.faults) })
	ordered := make([]int, len(rest))
	for i, c := range candidates {
		ordered[i] = c.player
	}
	return ordered
}

// leavesRounds looks for a way to play some more rounds after a draw. It may miss one.
func leavesRounds(h []past, players []int, draw [][2]int, rounds int) bool {
	const tries, largestField = 20, 32
	if len(players) > largestField {
		return true
	}
	players = slices.Clone(players)
	random := rand.New(rand.NewPCG(0, 0))
	for range tries {
		used, left := slices.Clone(draw), rounds
		unmet := func(a, b int) bool {
			return !h[a].met[b] && !slices.ContainsFunc(used, func(pair [2]int) bool { return isPair(pair, a, b) })
		}
		for ; left > 0; left-- {
			random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
			pairs := largestMatching(players, unmet)
			if used = append(used, pairs...); len(pairs) < len(players)/2 {
				break
			}
		}
		if left == 0 {
			return true
		}
	}
	return false
}
