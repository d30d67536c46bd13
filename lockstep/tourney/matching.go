package tourney

import "slices"

func without(players []int, gone ...int) []int {
	return slices.DeleteFunc(slices.Clone(players), func(p int) bool { return slices.Contains(gone, p) })
}

// pairOff makes as many pairs as can be. Each player in turn gets the first opponent that costs no pair, so it never
// has to go back.
func pairOff(players []int, allowed func(a, b int) bool) (pairs [][2]int) {
	for wanted := len(largestMatching(players, allowed)); wanted > 0; {
		top := players[0]
		players = players[1:]
		for _, other := range players {
			if rest := without(players, other); allowed(top, other) && len(largestMatching(rest, allowed)) == wanted-1 {
				pairs, players, wanted = append(pairs, [2]int{top, other}), rest, wanted-1
				break
			}
		}
	}
	return pairs
}

const none = -1

// largestMatching pairs as many players as can be, by Edmonds's blossom algorithm.
func largestMatching(players []int, allowed func(a, b int) bool) (pairs [][2]int) {
	m := matching{
		joined: func(a, b int) bool { return allowed(players[a], players[b]) },
		mate:   slices.Repeat([]int{none}, len(players)),
	}
	// Nearly everybody may meet nearly everybody, so a greedy pass leaves little to search for.
	for a := range players {
		for b := a + 1; b < len(players) && m.mate[a] == none; b++ {
			if m.mate[b] == none && m.joined(a, b) {
				m.mate[a], m.mate[b] = b, a
			}
		}
	}
	for root := range players {
		if m.mate[root] == none {
			m.augment(root)
		}
	}
	for a, b := range m.mate {
		if a < b {
			pairs = append(pairs, [2]int{players[a], players[b]})
		}
	}
	return pairs
}

type matching struct {
	joined func(a, b int) bool
	mate   []int

	// The tree of one search, whose paths alternate between free and matched edges.
	parent []int
	base   []int // of the odd cycle that a vertex has been shrunk into
	outer  []bool
	queue  []int
}

// augment finds a path from one unmatched vertex to another, if there is one, and flips its edges.
func (m *matching) augment(root int) {
	n := len(m.mate)
	m.parent, m.base, m.outer, m.queue = slices.Repeat([]int{none}, n), make([]int, n), make([]bool, n), nil
	for v := range n {
		m.base[v] = v
	}
	for m.reach(root); len(m.queue) > 0; m.queue = m.queue[1:] {
		v := m.queue[0]
		for w := range n {
			switch {
			case m.base[v] == m.base[w] || m.mate[v] == w || !m.joined(v, w):
			case m.outer[w]:
				m.shrink(v, w)
			case m.parent[w] != none:
			case m.mate[w] != none:
				m.parent[w] = v
				m.reach(m.mate[w])
			default:
				for m.parent[w] = v; w != none; {
					from := m.parent[w]
					m.mate[w], m.mate[from], w = from, w, m.mate[from]
				}
				return
			}
		}
	}
}

func (m *matching) reach(v int) {
	if !m.outer[v] {
		m.outer[v], m.queue = true, append(m.queue, v)
	}
}

// shrink treats the odd cycle that an edge closes as one vertex.
func (m *matching) shrink(v, w int) {
	towardsRoot := func(v int) (bases []int) {
		for v = m.base[v]; m.mate[v] != none; v = m.base[m.parent[m.mate[v]]] {
			bases = append(bases, v)
		}
		return append(bases, v)
	}
	ours, theirs := towardsRoot(v), towardsRoot(w)
	stem := ours[slices.IndexFunc(ours, func(base int) bool { return slices.Contains(theirs, base) })]
	inCycle := make([]bool, len(m.mate))
	for _, edge := range [][2]int{{v, w}, {w, v}} {
		for at, from := edge[0], edge[1]; m.base[at] != stem; at = m.parent[from] {
			inCycle[m.base[at]], inCycle[m.base[m.mate[at]]] = true, true
			m.parent[at], from = from, m.mate[at]
		}
	}
	for u, base := range m.base {
		if inCycle[base] {
			m.base[u] = stem
			m.reach(u)
		}
	}
}
