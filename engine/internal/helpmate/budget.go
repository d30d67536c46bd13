package helpmate

// A budget is the work that a proof may still do, in nodes. A node is one move tried.
type budget int

const (
	quickBudget budget = 4_000
	deepBudget  budget = 250_000

	// The static analysis is charged in nodes too, at about the time it takes.
	roundCost budget = 4 // for each round of a reach
	checkCost budget = 2 // for each square tried as the place of mate
)

// fillCost grows with the number of subsets of the flights.
func fillCost(flights squares) budget { return 1 << flights.Count() }

// spend reports whether the budget covers the cost. Once it has not, it never does again.
func (b *budget) spend(cost budget) bool {
	*b -= cost
	return *b >= 0
}
