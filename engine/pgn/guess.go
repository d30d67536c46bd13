package pgn

import (
	"slices"
	"strings"

	"rookery/engine/chess"
	"rookery/engine/internal/board"
	"rookery/engine/message"
	"rookery/engine/tavreli"
)

// reconsider is called at a move of the main line that chess refuses. If the Variant tag is missing, and the move
// belongs to another game in which all the moves so far hold too, it carries on in that game.
// It gives the text to try again, or else why not.
func (r *reader) reconsider(c *cursor, text string, refusal error) (string, error) {
	g := r.game
	if g.Tag("Variant") != "" || g.start != (state{chess: usualStarts[chess.Standard]}) {
		return "", refusal
	}
	start := state{chess: usualStarts[chess.Crazyhouse]}
	spelt, bySquares := tavreli.Spell(text)
	if bySquares {
		// It may be a move of chess in Cyrillic letters.
		if _, err := c.now.chess.ParseMove(spelt, r.legal.All()); err == nil {
			return spelt, nil
		}
		start, _ = towersFrom("")
	} else if !strings.Contains(text, "@") {
		return "", refusal
	}
	moves, now, holds := replay(c.moves, start)
	if !holds {
		return "", refusal
	}
	// Only a split is proof. Anything else may be a slip in a game of chess.
	if bySquares && !strings.Contains(spelt, "(") {
		if _, err := now.towers.Parse(spelt); err != nil {
			return "", refusal
		} else if len(g.tags) > 0 || !r.bySquares || !inTavreliStyle(text) {
			return "", message.Errorf(`%w; if this is Tavreli, put [Variant "Tavreli"] before the moves`, refusal)
		}
	}
	g.start, c.now, c.moves = start, now, moves
	c.now.generate(&r.legal)
	return text, nil
}

// replay plays moves of chess in another game. A variation that does not hold there becomes a comment.
func replay(old []move, now state) (_ []move, _ state, holds bool) {
	var legal board.MoveList
	var played line
	now.generate(&legal)
	for _, m := range old {
		before := now
		next, err := now.advance(&legal, m.packed.UCI(chess.Standard))
		if err != nil {
			return nil, now, false
		}
		played.moves = append(played.moves, next)
		if m.notes == nil {
			continue
		}
		notes := played.moves[len(played.moves)-1].note()
		notes.glyphs, notes.comment = m.glyphs, slices.Clip(m.comment)
		for _, variation := range m.variations {
			if moves, _, holds := replay(variation.moves, before); holds {
				notes.variations = append(notes.variations, line{variation.comment, moves})
			} else {
				played.remark(variation.prose())
			}
		}
	}
	return played.moves, now, true
}

// prose is the line as the text of a comment.
func (l *line) prose() string {
	words := []string{string(l.comment)}
	for _, m := range l.moves {
		words = append(words, m.san)
		if m.notes != nil {
			words = append(words, string(m.comment))
			for _, variation := range m.variations {
				words = append(words, "("+variation.prose()+")")
			}
		}
	}
	return plain(strings.Join(words, " "))
}

// inTavreliStyle is true of a move written as two squares with something between them, or as castling.
func inTavreliStyle(text string) bool {
	if len(text) < 3 || !strings.ContainsAny(text, "-:xхõ)") {
		return false
	}
	_, isMove := tavreli.Spell(text)
	return isMove
}
