package boardwords

import (
	"rookery/engine/message"
	"rookery/ui/internal/words"
)

// name gives a piece or a pickup as a sentence has it.
func name(thing interface{ Name() message.Message }) string { return words.Tell(thing.Name()) }

// everyPiece names all of a side's pieces of one role.
var everyPiece = map[string]string{
	"pawn": message.Fixed("pawns"), "knight": message.Fixed("knights"), "bishop": message.Fixed("bishops"),
	"rook": message.Fixed("rooks"), "queen": message.Fixed("queens"), "king": message.Fixed("king"),
}
