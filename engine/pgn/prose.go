package pgn

import (
	"math"
	"regexp"
	"strings"

	"rookery/engine/internal/board"
	"rookery/engine/message"
	"rookery/engine/tavreli"
)

// moveLike is looser than any notation that is read, so that moves in another language or in descriptive notation
// get an error and are not taken for prose.
var moveLike = regexp.MustCompile(`^((\pL|Kp)?[a-h]?[1-8]?[-x:@]?[a-h][1-8]|[PNBRQK]t?-[KQ]?[NBR]?[1-8])`)

// A wordCounts counts the kinds of word on a line, up to its first comment.
type wordCounts struct {
	moves, others int
	opens         bool // with "1." and a move
	figures       bool // a result, a later move number, or another word with a digit in it
}

var towerCount = regexp.MustCompile(`\(\d+\)`)

var brackets = strings.NewReplacer("(", " ", ")", " ", `"`, " ")

func countWords(line string) (c wordCounts) {
	if end := strings.IndexAny(line, "{;"); end >= 0 {
		line = line[:end]
	}
	first := false
	for word := range strings.FieldsSeq(brackets.Replace(towerCount.ReplaceAllString(tidy(line), ""))) {
		number, _, rest := cutNumber(word)
		_, isGlyph := glyphOf(rest)
		_, isTavreli := tavreli.Spell(rest)
		switch first = first || number == 1 && c.moves+c.others == 0; {
		case results[word] != "" || number > 1 && rest == "":
			c.figures = true
		case fillers[rest] || isGlyph:
		case board.IsShortCapture(rest) && c.moves == 0 && !first:
			c.others++ // as the de of a name is
		case board.LooksLikeMove(rest) || moveLike.MatchString(latinLookalikes.Replace(rest)) || isTavreli:
			c.opens = c.opens || first && c.moves+c.others == 0
			c.moves++
		default:
			c.others++
			c.figures = c.figures || len(rest) <= 4 && strings.ContainsAny(rest, "0123456789")
		}
	}
	return c
}

// isMovetext is false of a title such as "1. e4 openings".
func (c wordCounts) isMovetext() bool { return 2*c.moves > 3*c.others || c.opens && c.figures }

var (
	embeddedTag   = regexp.MustCompile(`\[[A-Za-z]\w* +"[^"]*"\]`)
	embeddedMoves = regexp.MustCompile(`\s1\. ?[a-hN]`)

	errMixed = message.Errorf(
		"this is not text, or is UTF-16 in the middle of a file that is not, or UTF-16 with no byte-order mark, whose encoding must be named")
)

// findGame passes over prose, and reports whether a game follows. A comment or a bare FEN is kept only if moves follow it.
// An error is about something that may have been a game, and reading can go on after it.
func (r *reader) findGame() (found bool, _ error) {
	r.game = &Game{tags: r.carried}
	r.carried = nil
	if r.game.tags != nil {
		return true, nil
	}
	for {
		r.allowed = math.MaxInt64
		first, more := r.next()
		if isTag := more && r.atTag(false); !more || isTag {
			r.game = &Game{}
			return isTag, nil
		}
		switch line := r.lineAhead(glance); {
		case first == '{' || first == ';':
			if err := r.takeLooseComment(); err != nil {
				return false, err
			}
		case countWords(line).isMovetext():
			return true, nil
		case strings.Count(line, "\x00") > 2 && !r.complained:
			r.complained = true
			return false, &Error{r.line, r.number + 1, 0, errMixed}
		case isBareFEN(line):
			r.game.tags, r.startLine = []Tag{{"FEN", plain(line)}}, r.line
			r.skipLine()
		default:
			r.passProse(line)
		}
	}
}

func isBareFEN(line string) bool {
	if strings.Count(line, "/") < 7 {
		return false
	}
	fen := board.PlainFEN(line)
	fields := strings.Fields(fen)
	return len(fields) <= 7 && strings.Count(fields[0], "/") >= 7 && !strings.Contains(fen, ":")
}

func (r *reader) takeLooseComment() error {
	at := r.line
	r.allowed = r.taken + maxBytes
	text, err := r.comment()
	r.leaveComment()
	if err != nil && embeddedMoves.MatchString(text) {
		r.number++
		return r.fault(at, 0, err)
	}
	r.game.main.remark(plain(text))
	if len(r.game.main.comment()) > maxBytes {
		r.game.main = line{}
	}
	return nil
}

// passProse stops short of a game that begins in the middle of the line. Two moves at its very end may be a title's.
func (r *reader) passProse(line string) {
	if at := embeddedTag.FindStringIndex(line); at != nil && at[0] > 0 {
		r.take(at[0])
		return
	}
	if at := embeddedMoves.FindStringIndex(line); at != nil {
		c := countWords(line[at[0]:])
		below, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(r.peek(2 * glance)[len(line):], "\r"), "\n"), "\n")
		if c.others == 0 && c.moves >= 2 && (c.figures || countWords(below[:min(len(below), glance)]).isMovetext()) {
			r.take(at[0])
			return
		}
	}
	r.skipLine()
}
