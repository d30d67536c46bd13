package pgn

import (
	"slices"
	"strings"

	"rookery/engine/chess"
	"rookery/engine/internal/board"
	"rookery/engine/message"
	"rookery/engine/tavreli"
	"rookery/engine/tree"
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
	played, now, holds := replay(c.comment(), c.start().Children(), start)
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
	g.start, c.now, *c.line = start, now, played
	c.now.generate(&r.legal)
	return text, nil
}

// replay plays in another game the line of chess that begins with the first of some choices. A variation that does not
// hold there becomes a comment.
func replay(comment tree.Comment, choices []*node, now state) (_ line, _ state, holds bool) {
	var legal board.MoveList
	played := lineAfter(comment, 0)
	now.generate(&legal)
	for ; len(choices) > 0; choices = choices[0].Children() {
		before, notes := now, choices[0].Notes()
		next, err := now.advance(&legal, choices[0].Move.packed.UCI(chess.Standard))
		if err != nil {
			return line{}, now, false
		}
		played.add(next)
		played.last.SetNotes(tree.Notes{Glyphs: notes.Glyphs, Comment: slices.Clip(notes.Comment)})
		for rest := choices[1:]; len(rest) > 0; {
			var old []*node
			old, rest = cutVariation(rest)
			if variation, _, holds := replay(old[0].Notes().Lead, old, before); holds {
				played.branch(variation)
			} else {
				played.remark(prose(old))
			}
		}
	}
	return played, now, true
}

// prose is a variation as the text of a comment.
func prose(choices []*node) string {
	words := []string{string(choices[0].Notes().Lead)}
	for ; len(choices) > 0; choices = choices[0].Children() {
		words = append(words, choices[0].Move.san, string(choices[0].Notes().Comment))
		for rest := choices[1:]; len(rest) > 0; {
			var variation []*node
			variation, rest = cutVariation(rest)
			words = append(words, "("+prose(variation)+")")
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
