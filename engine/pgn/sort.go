package pgn

import (
	"slices"
	"strings"
)

// SortTags gives the tags the order that they have once the game has been written and read back.
func (g *Game) SortTags() {
	slices.SortFunc(g.tags, func(a, b Tag) int { return strings.Compare(a.Name, b.Name) })
}
