package pgn_test

import (
	"fmt"
	"strings"

	"rookery/engine/pgn"
)

// A game that cannot be read gives an error, and the rest of the file is still read.
func ExampleRead() {
	const file = `[White "Ann"]

1. e4 e5 2. Ke3 *

[White "Bob"]

1. f3 e5 2. g4 Qh4# 0-1
`
	for game, err := range pgn.Read(strings.NewReader(file)) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(game.Tag("White"), game.Actions())
	}
	// Output:
	// 3: game 1, move 2: Ke3 is illegal: the king on e1 cannot go to e3
	// Bob [f2f3 e7e5 g2g4 d8h4]
}
