package pgn

import (
	"errors"
	"io"
	"slices"
	"strings"

	"rookery/engine/message"
)

// A stop is how the input's end has met a game that had no result yet.
type stop uint8

const (
	notStopped stop = iota
	atLineEnd
	inLine
	inToken // a move, a comment or a variation
)

// readMainLine passes over a fault that comes only of the input's end. Without a Result tag, nothing says that more was
// to come.
func (r *reader) readMainLine() (err error) {
	g := r.game
	g.main = lineAfter(g.main.comment(), 64)
	g.end, err = r.readLine(&g.main, g.start)
	if err != nil && g.find("Result") >= 0 && !r.overrun() && r.peek(1) == "" &&
		errors.Is(r.failure, io.EOF) && results[tidy(r.lastWord())] == "" {
		r.stop, r.ended, r.inComment = inToken, true, false
		return nil
	}
	return err
}

// endWithoutResult ends a game at the next one, or at the end of the input.
func (r *reader) endWithoutResult(more bool) {
	r.ended = true
	switch {
	case more:
	case r.breaks > 0:
		r.stop = atLineEnd
	default:
		r.stop = inLine
	}
}

// A habit is how the last game of a file has ended.
type habit uint8

const (
	noHabit habit = iota
	withResult
	withoutResult
)

// checkCutOff says so if the input may have ended before the game did. People leave out the result after the moves, and
// sites publish lists of tags alone, so the tag's result stands unless the cut is plain to see.
func (r *reader) checkCutOff() {
	g := r.game
	usual := r.habit
	r.habit = withResult
	if r.written == "" {
		r.habit = withoutResult
	}
	line, hasMoves := r.line-r.breaks, r.moves > 0 || r.numbered
	switch {
	case r.stop == notStopped:
	case r.stop != inToken && (r.written != "" || g.Result == Unknown || g.end.outcome().Over()):
	case r.stop == inToken || usual == withResult || usual == noHabit && r.stop == inLine && hasMoves:
		r.warn(line, g.end.moveNumber(),
			message.Errorf("the file is cut off in this game, which is kept as far as it goes, with no result"))
		g.markCut()
	case usual == noHabit || hasMoves:
		r.warn(line, g.end.moveNumber(),
			message.Errorf("the file ends with no result after the moves, so the game may be cut off; the tag's %s is kept",
				g.Result))
	}
}

func (g *Game) markCut() {
	g.keepUnamended()
	g.main.remark("The file is cut off here.")
	if g.Result != Unknown {
		g.main.remark("Result: " + string(g.Result))
	}
	g.Result = Unknown
	g.SetTag("Result", string(Unknown))
	g.SetTag("Termination", "unterminated")
}

// keepGameAsComment keeps the rest of the main line as a comment, from a null move on.
func (r *reader) keepGameAsComment(c *cursor, null string) error {
	r.warn(r.line, c.now.moveNumber(),
		message.Errorf("%s is a null move, so the rest of the game is kept as a comment", null))
	c.remark(null)
	for !r.ended {
		first, more := r.next()
		switch {
		case r.overrun():
			return errTooLong
		case !more || r.atTag(false) || r.breaks > 0 && r.restarts(c):
			r.endWithoutResult(more)
		case first == '{' || first == ';':
			text, err := r.comment()
			c.remark(plain(text))
			if err != nil {
				return err
			}
		default:
			word := tidy(r.word())
			r.depth = max(0, r.depth+strings.Count(word, "(")-strings.Count(word, ")"))
			if r.depth > 0 || !r.readResult(c, word) {
				c.remark(plain(word))
			}
		}
	}
	return nil
}

// readLateComments takes those that follow the result, unless they head the next game.
func (r *reader) readLateComments() {
	for r.written != "" && r.atLateComment() {
		text, _ := r.comment() // it has been seen to end
		r.leaveComment()
		if text = plain(text); text != "" {
			r.game.keepUnamended()
			r.game.main.remark(text)
		}
	}
}

// atLateComment gives a comment between two games to the nearer. At equal distance it goes to the first, unless the
// second has no tags.
func (r *reader) atLateComment() bool {
	first, _ := r.next()
	gapBefore := min(r.breaks, 2)
	if first != '{' && (first != ';' || gapBefore > 1) {
		return false
	}
	text := r.peek(maxTag)
	text = text[:min(len(text), maxTag)]
	comment, rest, closed := strings.Cut(text[1:], "}")
	if first == ';' {
		rest = text[len(r.lineAhead(maxTag)):]
	} else if !closed || strings.Contains(comment, "{") || embeddedTag.MatchString(comment) {
		return false
	}
	next := strings.TrimLeft(rest, " \t\r\n")
	gap := rest[:len(rest)-len(next)]
	gapAfter := min(max(strings.Count(gap, "\n"), strings.Count(gap, "\r")), 2)
	next = next[:min(len(next), glance)]
	if end := strings.IndexAny(next, "\r\n"); end >= 0 {
		next = next[:end]
	}
	if strings.HasPrefix(next, "[") {
		return gapBefore <= max(gapAfter, 1)
	}
	return gapBefore < gapAfter || !countWords(next).isMovetext()
}

func (r *reader) warn(line, move int, cause error) {
	r.game.warnings = append(r.game.warnings, &Error{line, r.number, move, cause})
}

// Warnings tells where a game was read in a way that its file may not mean.
func (g *Game) Warnings() []*Error { return slices.Clone(g.warnings) }

func (g *Game) keepUnamended() {
	if g.unamended == nil {
		g.unamended = g.Append(nil)
	}
}

// Unamended is the clean text without the comments on the lines after the result, and without the marks of being cut off.
// It is nil for a game that has neither. Version 0.1.0 stored such a game so.
func (g *Game) Unamended() []byte { return g.unamended }
