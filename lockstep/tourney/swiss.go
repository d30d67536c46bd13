package tourney

import (
	"cmp"
	"slices"
)

// swiss pairs players of like scores, or nobody if a repeat cannot be avoided.
// In a small field the best draw can leave none for a later round, and then it takes the next best that does.
func swiss(h []past, players []int, roundsAfter int) (best [][2]int) {
	const largestSmallField = 32
	players = slices.Clone(players)
	slices.SortStableFunc(players, func(a, b int) int { return cmp.Compare(h[b].points, h[a].points) })
	s := newSearch(h)
	eachSwissDraw(s, h, players, func(draw [][2]int) bool {
		fits := len(players) > largestSmallField || s.leavesRounds(players, draw, roundsAfter)
		if fits || best == nil {
			best = draw
		}
		return fits || s.exhausted()
	})
	return best
}

// eachSwissDraw offers the draws from the best to the worst, until one is taken. The players are in the order of the
// standings. What counts most is that the bye goes to one of those who have had the fewest. Next come the fewest breaks
// of a colour rule, then the lowest player for the bye, and last the likeliest opponents, from the top board down.
func eachSwissDraw(s *search, h []past, players []int, take drawVisitor) {
	order := func(top int, rest []int) []int { return likeliest(h, s.leans, top, rest) }
	for _, fields := range fieldsByByes(h, players) {
		for breaks := s.leastBreaks(players); breaks <= len(players)/2 && slices.ContainsFunc(fields, s.pairable); breaks++ {
			// Those with fewer breaks have been offered already, unless the search gave up on them.
			takeNew := func(draw [][2]int) bool { return (s.breaks(draw...) == breaks || s.exhausted()) && take(draw) }
			if slices.ContainsFunc(fields, func(field []int) bool { return s.find(field, breaks, order, takeNew) }) {
				return
			}
		}
	}
}

// fieldsByByes groups the choices of who plays by the earlier byes of the one who does not, the fewest first.
func fieldsByByes(h []past, players []int) (groups [][][]int) {
	if len(players)%2 == 0 {
		return [][][]int{{players}}
	}
	for _, idle := range slices.Backward(players) {
		for len(groups) <= h[idle].byes {
			groups = append(groups, nil)
		}
		groups[h[idle].byes] = append(groups[h[idle].byes], without(players, idle))
	}
	return groups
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
