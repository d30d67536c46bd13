package pgn

import (
	"strings"

	"rookery/engine/chess"
)

// guessGame is called at a move that chess refuses. If the Variant tag is missing, and the move belongs to another
// game in which all the moves so far hold too, it carries on in that game.
func (r *reader) guessGame(c *cursor, text string) bool {
	switch g := r.game; {
	case g.Tag("Variant") != "" || g.start != (state{chess: usualStarts[chess.Standard]}) || nullMoves[text]:
		return false
	case strings.Contains(text, "@"):
		return r.replayFrom(state{chess: usualStarts[chess.Crazyhouse]}, c)
	case r.bySquares && inTavreliStyle(text):
		start, _ := towersFrom("")
		return r.replayFrom(start, c)
	}
	return false
}

func (r *reader) replayFrom(start state, c *cursor) bool {
	now, moves := start, make([]move, len(c.moves))
	now.generate(&r.legal)
	for i, old := range c.moves {
		var err error
		if moves[i], err = now.advance(&r.legal, old.packed.UCI(chess.Standard)); err != nil {
			return false
		}
		moves[i].notes = old.notes
	}
	r.game.start, c.now, c.moves = start, now, moves
	return true
}
