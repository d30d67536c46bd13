package pgn

import (
	"cmp"
	"errors"
	"strings"

	"rookery/engine/message"
)

// A cursor is the place in a line that is being read.
type cursor struct {
	*line
	before, now state // before the last move, and after it
}

// readLine reads the main line to the end of the game, or a variation to its bracket. It gives the last position.
func (r *reader) readLine(l *line, start state) (state, error) {
	c := cursor{line: l, now: start}
	c.now.generate(&r.legal)
	for depth := r.depth; !r.ended && r.depth == depth; {
		first, more := r.next()
		line := r.line
		var err error
		switch {
		case r.overrun():
			err = errTooLong
		case !more || first == '[' && r.atTag(false) || r.breaks > 0 && r.restarts(&c):
			r.endWithoutResult(more)
			if depth > 0 {
				err = message.Errorf("a variation is never closed with )")
			}
		case first == '{' || first == ';':
			var text string
			text, err = r.comment()
			l.remark(plain(text))
		case first == '[' || r.breaks > 0 && r.moves == 0 && first > '9':
			err = r.readAside(&c)
		case first == '(':
			err = r.readVariation(&c)
		case first == ')':
			r.word()
			if depth == 0 {
				err = message.Errorf("a ) closes no variation")
			}
			r.depth = max(0, depth-1)
		default:
			err = r.readWord(&c)
		}
		if err != nil {
			if _, placed := errors.AsType[*Error](err); !placed {
				err = r.fault(line, c.now.moveNumber(), err)
			}
			return c.now, err
		}
	}
	return c.now, nil
}

// restarts reports that a line begins another game, as in a list of games with neither tags nor results, or the
// signature of a mail.
func (r *reader) restarts(c *cursor) bool {
	return r.depth == 0 && (c.plies >= 2 && r.atFirstMove() || r.ahead[0] == '-' && r.lineAhead(maxWord) == "-- ")
}

func (r *reader) atFirstMove() bool {
	rest, numbered := strings.CutPrefix(r.ahead, "1.")
	rest = strings.TrimLeft(rest, " ")
	return numbered && !strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "…")
}

// readAside keeps as a comment what is in square brackets, or a line of words between the tags and the moves.
func (r *reader) readAside(c *cursor) error {
	text := r.lineAhead(glance)
	switch words := countWords(text); {
	case text[0] == '[' && strings.Contains(text, "]"):
		text = text[:strings.IndexByte(text, ']')+1]
	case text[0] == '[' || words.moves > 0 || words.others < 2 || words.figures ||
		len(text) == glance || strings.ContainsAny(text, "{;"):
		return r.readWord(c)
	}
	r.breaks = 0
	c.remark(plain(r.take(len(text))))
	return nil
}

func (r *reader) readVariation(c *cursor) error {
	r.word()
	r.depth++
	if r.depth > maxNesting {
		return message.Errorf("the variations are nested more than %d deep", maxNesting)
	}
	var variation line
	var err error
	if c.plies == 0 {
		err = r.keepAsComment(&variation, "")
	} else {
		_, err = r.readLine(&variation, c.before)
	}
	c.now.generate(&r.legal)
	c.branch(variation)
	return err
}

// keepAsComment keeps the rest of a variation that cannot be played as a comment. Annotators write threats and null
// moves there, and the game itself is sound.
func (r *reader) keepAsComment(l *line, first string) error {
	var text strings.Builder
	text.WriteString(first)
	for depth := r.depth; ; {
		next, more := r.next()
		var part string
		switch {
		case r.overrun():
			return errTooLong
		case !more || r.atTag(false):
			r.ended = true
			l.remark(plain(text.String()))
			return message.Errorf("a variation is never closed with )")
		case next == '{' || next == ';':
			var err error
			if part, err = r.comment(); err != nil {
				return err
			}
		default:
			part = r.word()
			if r.depth += strings.Count(part, "(") - strings.Count(part, ")"); r.depth < depth {
				l.remark(plain(text.String()))
				return nil
			}
		}
		text.WriteString(" " + part)
	}
}

func (r *reader) readWord(c *cursor) error {
	word := tidy(r.word())
	if first := word[0]; first < 'A' || first > 'z' {
		if r.readResult(c, word) {
			return nil
		}
		number, dots, rest := cutNumber(word)
		if number > 0 && dots == 0 && rest == "" && r.depth == 0 && strings.HasPrefix(r.ahead, ")") {
			r.take(1)
		}
		if number > 0 && (rest == "N" || rest == "" && strings.HasPrefix(r.ahead, " N ")) {
			return message.Errorf("a piece's letter stands apart from its square")
		}
		if err := r.checkNumber(c, number, dots); err != nil || rest == "" {
			return err
		}
		word = rest
	}
	if strings.HasSuffix(word, "-") && strings.Trim(word, "+-/") != "" && !strings.HasSuffix(word, "+-") &&
		!strings.HasSuffix(word, "+--") && !strings.HasSuffix(word, "/-") {
		// A line may be wrapped at a hyphen.
		if _, more := r.next(); more && r.breaks == 1 && !r.overrun() {
			word += tidy(r.word())
		}
	}
	if last := word[len(word)-1]; word[0] == '$' || last < '1' || last > '8' {
		if g, isGlyph := glyphOf(word); isGlyph || fillers[word] {
			c.annotate(g)
			return nil
		}
	}
	return r.readMove(c, word)
}

// readResult ends the game, along with the comments on the rest of the line. In a variation a result ends nothing,
// but one that is alone in its brackets is the game's.
func (r *reader) readResult(c *cursor, word string) bool {
	if word[len(word)-1] == '.' {
		if word = word[:len(word)-1]; len(word) < 3 {
			return false
		}
	}
	if word == "0" || word == "1" || word == "1/2" || word == "½" {
		if rest := spacedResult.FindStringSubmatch(r.peek(maxWord)[:min(len(r.ahead), 16)]); rest != nil {
			word += tidy(strings.ReplaceAll(r.take(len(rest[0])-len(rest[2])), " ", ""))
		}
	}
	result := results[word]
	// Some clubs write forfeits so. Anywhere else these are castling and Scid's glyphs.
	if (word == "0-0" || word == "+--" || word == "--+") && r.game.Tag("Result") == word {
		if _, more := r.next(); !more || r.atTag(false) {
			result = cmp.Or(tagResults[word], Unknown)
		}
	}
	if result == "" || r.depth > 0 {
		if result != "" && r.depth == 1 && c.plies == 0 {
			r.written = result
		}
		return result != ""
	}
	r.written, r.ended = result, true
	for first, _ := r.next(); first == '{' && r.breaks == 0; first, _ = r.next() {
		text, _ := r.comment()
		r.leaveComment()
		r.game.main.remark(plain(text))
	}
	return true
}

// checkNumber lets wrong numbers pass, as people often write them, unless they show that these are not one game's moves.
func (r *reader) checkNumber(c *cursor, number, dots int) error {
	if r.depth > 0 || number == 0 {
		return nil
	}
	wasRight := r.numbered
	r.numbered = number == c.now.moveNumber()
	switch {
	case wasRight && number > c.now.moveNumber():
		return message.Errorf("the next move is numbered %d, so some are missing", number)
	case number > 1 && c.plies == 0 && len(r.game.tags) == 0:
		return message.Errorf("the moves begin at number %d, with no FEN tag to say from where", number)
	case number == 1 && dots == 1 && c.plies >= 2:
		return message.Errorf("the moves are numbered from 1 again, with no result before")
	}
	return nil
}

func (r *reader) readMove(c *cursor, word string) error {
	text, found := cutGlyphs(word)
	isNull := len(text) <= 4 && nullMoves[text]
	r.moves++
	switch {
	case isNull && r.depth > 0:
		return r.keepAsComment(c.line, word)
	case isNull:
		return r.keepGameAsComment(c, word)
	case r.moves > maxMoves || c.plies == maxPlies:
		return message.Errorf("the game has more than %d moves in one line, or %d in all", maxPlies, maxMoves)
	}
	m, err := r.play(c, text)
	switch {
	case err != nil && r.depth > 0:
		r.spills++
		return r.keepAsComment(c.line, word)
	case err != nil:
		r.refused = true
		return err
	}
	c.add(m)
	for _, g := range found {
		c.annotate(g)
	}
	return nil
}
