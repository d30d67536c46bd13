package boardwords

import (
	"fmt"

	"rookery/engine"
	"rookery/engine/ladders"
	"rookery/engine/message"
	"rookery/engine/tavreli"
	"rookery/ui/internal/words"
)

// name gives a side, a piece or a pickup as a sentence has it.
func name(thing fmt.Stringer) string { return words.Lookup(thing.String()) }

// Names lists the texts that come from the engine by name, for the catalogue.
func Names() (names []string) {
	for side := range engine.Nobody {
		names = append(names, side.String())
	}
	for role := range everyPiece {
		names = append(names, role)
	}
	for kind := tavreli.Warrior; kind <= tavreli.Magus; kind++ {
		names = append(names, kind.String())
	}
	for pickup := ladders.NoPickup + 1; pickup <= ladders.Airstrike; pickup++ {
		names = append(names, pickup.String())
		if pickup.IsLaser() {
			names = append(names, pickup.Pattern())
		}
	}
	return names
}

// everyPiece names all of a side's pieces of one role.
var everyPiece = map[string]string{
	"pawn": message.Fixed("pawns"), "knight": message.Fixed("knights"), "bishop": message.Fixed("bishops"),
	"rook": message.Fixed("rooks"), "queen": message.Fixed("queens"), "king": message.Fixed("king"),
}
