package games

import (
	"strings"

	"rookery/engine"
	"rookery/engine/flick"
	"rookery/engine/ladders"
	"rookery/engine/message"
)

// wins take the winner's name and then the loser's.
var wins = map[engine.Reason]string{
	engine.Checkmate:     message.Fixed("%[1]s wins by checkmate"),
	engine.Stalemate:     message.Fixed("%[1]s wins by stalemate"),
	engine.Timeout:       message.Fixed("%[1]s wins on time"),
	engine.NoPieces:      message.Fixed("%[1]s wins by losing every piece"),
	engine.Explosion:     message.Fixed("%[1]s wins by blowing up the king"),
	engine.HordeTaken:    message.Fixed("%[1]s wins by capturing the whole horde"),
	engine.HillReached:   message.Fixed("%[1]s wins by reaching the hill"),
	engine.RaceWon:       message.Fixed("%[1]s wins by finishing first"),
	engine.ThirdCheck:    message.Fixed("%[1]s wins by giving three checks"),
	flick.KingFell:       message.Fixed("%[1]s wins: %[2]s's king has fallen"),
	ladders.KingKilled:   message.Fixed("%[1]s wins by killing the king"),
	ladders.GateReached:  message.Fixed("%[1]s wins by reaching the gate"),
	ladders.KeepHeld:     message.Fixed("%[1]s wins by holding the keep"),
	ladders.FlagCaptured: message.Fixed("%[1]s wins by capturing the flag"),
	ladders.ThreeBoards:  message.Fixed("%[1]s wins by taking three boards"),
}

var draws = map[engine.Reason]string{
	engine.Stalemate:        message.Fixed("Draw by stalemate"),
	engine.DeadPosition:     message.Fixed("Draw by dead position: neither side can win"),
	engine.Threefold:        message.Fixed("Draw by threefold repetition"),
	engine.Fivefold:         message.Fixed("Draw by fivefold repetition"),
	engine.FiftyMoves:       message.Fixed("Draw by the fifty-move rule"),
	engine.SeventyFiveMoves: message.Fixed("Draw by the 75-move rule"),
	engine.TimeoutDraw:      message.Fixed("Draw: time ran out, but the other side cannot win"),
	engine.RaceTied:         message.Fixed("Draw by both kings finishing"),
	flick.TwelveTurns:       message.Fixed("Draw by twelve turns in which nothing fell"),
	flick.BothKingsFell:     message.Fixed("Draw: both kings have fallen"),
	ladders.KingKilled:      message.Fixed("Draw: both kings are killed"),
	ladders.BoardsSplit:     message.Fixed("Draw: neither side can reach three boards"),
}

// Ending gives the sentence for an outcome that some game's rules can have. A win's is a format, for the names of the
// winner and the loser.
func Ending(o engine.Outcome) (sentence string, known bool) {
	if o.Winner == engine.Nobody {
		sentence, known = draws[o.Reason]
	} else {
		sentence, known = wins[o.Reason]
	}
	return sentence, known
}

// PositionOf writes the states of a game's lanes as a match can start from them.
func (e Entry) PositionOf(lanes []engine.Game) string {
	texts := make([]string, len(lanes))
	for i, game := range lanes {
		texts[i] = e.Position(game)
	}
	return strings.Join(texts, "; ")
}
