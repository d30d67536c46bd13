package tourney

import (
	"math/rand/v2"
	"slices"
)

// maxEffort bounds the going back in one search. A dead end costs the square of the players who were left to pair.
const maxEffort = 1_000_000

// A search goes through the ways to pair a Swiss round. It misses none until it is exhausted, and from then on it never
// goes back.
type search struct {
	met    [][]bool // with the rounds that are being tried
	leans  []int
	effort int
	random *rand.Rand
}

// A drawVisitor is offered a draw, and ends the search by taking it.
type drawVisitor func(draw [][2]int) bool

// A preference orders a player's possible opponents.
type preference func(top int, rest []int) []int

func newSearch(h []past) *search {
	s := &search{random: rand.New(rand.NewPCG(0, 0))}
	for _, p := range h {
		met := make([]bool, len(h))
		for other := range p.met {
			met[other] = true
		}
		s.met, s.leans = append(s.met, met), append(s.leans, p.colourBalance())
	}
	return s
}

func (s *search) exhausted() bool { return s.effort > maxEffort }

func (s *search) fresh(a, b int) bool { return !s.met[a][b] }

// clash reports that both players must have the same colour.
func (s *search) clash(a, b int) bool {
	return min(s.leans[a], s.leans[b]) >= mustSwitch || max(s.leans[a], s.leans[b]) <= -mustSwitch
}

// breaks counts the pairs in which somebody has to break a colour rule.
func (s *search) breaks(pairs ...[2]int) (count int) {
	for _, pair := range pairs {
		if s.clash(pair[0], pair[1]) {
			count++
		}
	}
	return count
}

// leastBreaks is a lower bound. It is 0 exactly if there is a draw with none.
func (s *search) leastBreaks(players []int) int {
	return len(players)/2 - len(largestMatching(players, func(a, b int) bool { return s.fresh(a, b) && !s.clash(a, b) }))
}

func (s *search) pairable(field []int) bool {
	return 2*len(largestMatching(field, s.fresh)) == len(field)
}

// find offers each draw of an even field with at most so many breaks, and reports whether one was taken.
func (s *search) find(field []int, breaks int, order preference, take drawVisitor) bool {
	// With no break to spare, or one for every board, these tests are exact: only a draw that is not taken is a dead end.
	possible := func(field []int, breaks int) bool {
		return breaks >= 0 && (breaks >= len(field)/2 || s.leastBreaks(field) <= breaks) &&
			(breaks == 0 || s.pairable(field))
	}
	var complete func(draw [][2]int, field []int, breaks int) bool
	complete = func(draw [][2]int, field []int, breaks int) bool {
		if len(field) == 0 {
			return take(slices.Clone(draw))
		}
		for _, other := range order(field[0], field[1:]) {
			pair, rest := [2]int{field[0], other}, without(field[1:], other)
			left := breaks - s.breaks(pair)
			if !s.fresh(field[0], other) || !possible(rest, left) {
				continue
			}
			if complete(append(draw, pair), rest, left) {
				return true
			}
			if s.exhausted() {
				break
			}
		}
		s.effort += len(field) * len(field)
		return false
	}
	return possible(field, breaks) && complete(nil, field, breaks)
}

// leavesRounds reports that some more rounds can be played after a draw, in whatever colours.
func (s *search) leavesRounds(players []int, draw [][2]int, rounds int) bool {
	if rounds == 0 {
		return true
	}
	s.mark(draw, true)
	defer s.mark(draw, false)

	opponents, byesNeeded := make([]int, len(s.met)), 0
	for _, a := range players {
		for _, b := range players {
			if a != b && s.fresh(a, b) {
				opponents[a]++
			}
		}
		byesNeeded += max(0, rounds-opponents[a])
	}
	if byesNeeded > rounds*(len(players)%2) {
		return false
	}
	// In a fixed order the rounds fall into a pattern, which tends to leave odd groups that have only each other to meet.
	players = slices.Clone(players)
	s.random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	slices.SortStableFunc(players, func(a, b int) int { return opponents[a] - opponents[b] })
	find := func(field []int) bool {
		return !s.exhausted() && s.find(field, len(field)/2, func(_ int, rest []int) []int { return rest },
			func(next [][2]int) bool { return s.leavesRounds(players, next, rounds-1) })
	}
	if len(players)%2 == 0 {
		return find(players)
	}
	return slices.ContainsFunc(players, func(idle int) bool { return find(without(players, idle)) })
}

func (s *search) mark(draw [][2]int, met bool) {
	for _, pair := range draw {
		s.met[pair[0]][pair[1]], s.met[pair[1]][pair[0]] = met, met
	}
}
