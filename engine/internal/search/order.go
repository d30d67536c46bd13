package search

import "slices"

// Order sorts moves in place, and gives those to search: the forcing ones by falling gain, and then,
// unless only those are wanted, the quiet ones with the likely refutation first.
func Order[M comparable](moves []M, forcingOnly bool, refutation M, forces func(M) bool, gain func(M) Score) []M {
	forcing := 0
	for i, m := range moves {
		if forces(m) {
			moves[forcing], moves[i] = m, moves[forcing]
			forcing++
		}
	}
	slices.SortStableFunc(moves[:forcing], func(a, b M) int { return int(gain(b) - gain(a)) })
	if forcingOnly {
		return moves[:forcing]
	}
	if quiet := moves[forcing:]; len(quiet) > 0 {
		i := max(0, slices.Index(quiet, refutation))
		quiet[0], quiet[i] = quiet[i], quiet[0]
	}
	return moves
}
