package engine_test

import (
	"fmt"
	"log"

	"rookery/engine"
	"rookery/engine/games"
)

// Every game is played through the same interface. A state never changes, so an earlier one can be kept.
func ExampleGame() {
	entry, err := games.Find("chess")
	if err != nil {
		log.Fatal(err)
	}
	lanes, err := entry.Rules().Start(engine.Setup{})
	if err != nil {
		log.Fatal(err)
	}
	start, game := lanes[0], lanes[0]
	for _, action := range []engine.Action{"f2f3", "e7e5", "g2g4", "d8h4"} {
		step, err := game.Apply(game.Turn().Side(), action)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(step.Label)
		game = step.Next
	}
	fmt.Println(game.Outcome().Winner, "wins by", game.Outcome().Reason)

	_, err = start.Apply(engine.White, "e2e5")
	fmt.Println(err)
	// Output:
	// f3
	// e5
	// g4
	// Qh4#
	// black wins by checkmate
	// e2e5 is illegal: the pawn on e2 cannot go to e5
}
