package pgn

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"rookery/engine/message"
)

const (
	chunkSize = 64 << 10
	// maxWord is far longer than any move. A longer word is cut, and fails as one.
	maxWord = 64
	maxTag  = 16 << 10
	// glance is enough of a line to tell what it is. A whole file may be on one.
	glance = 256
)

// A scanner reads through the input, of which it holds about one chunk, and what follows its mark.
type scanner struct {
	place
	in      io.Reader
	chunk   []byte
	allowed int64  // past this, nothing more is passed over or gathered
	failure error  // io.EOF, once there is no more
	tail    string // the last bytes that were read

	marked   place
	isMarked bool
	since    []string // read after the mark was set
}

// A place is how far a scanner has come.
type place struct {
	ahead     string // read, and not yet taken
	taken     int64  // bytes
	line      int
	breaks    int  // line ends since the last token, or 2 at the start
	inComment bool // the last comment was left before its end
}

// peek gives at least n bytes, unless the input ends first.
func (s *scanner) peek(n int) string {
	if len(s.ahead) < n && s.failure == nil {
		s.fill(n)
	}
	return s.ahead
}

func (s *scanner) fill(n int) {
	kept := copy(s.chunk, s.ahead)
	read, err := io.ReadAtLeast(s.in, s.chunk[kept:], n-kept)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	s.ahead, s.failure = string(s.chunk[:kept+read]), err
	fresh := s.ahead[kept:]
	s.tail = s.tail[max(0, len(s.tail)-maxWord):] + fresh[max(0, len(fresh)-maxWord):]
	if s.isMarked {
		s.since = append(s.since, fresh)
	}
}

// mark sets the place to which rewind goes back.
func (s *scanner) mark() { s.marked, s.isMarked = s.place, true }

func (s *scanner) unmark() { s.marked, s.isMarked, s.since = place{}, false, nil }

func (s *scanner) rewind() {
	s.marked.ahead += strings.Join(s.since, "")
	s.place, s.since = s.marked, nil
}

// lastWord is the input's, once all of it has been read.
func (s *scanner) lastWord() string {
	text := strings.TrimRightFunc(s.tail, isGap)
	return text[1+strings.LastIndexAny(text, " \t\r\n"):]
}

func (s *scanner) take(n int) string {
	text := s.ahead[:n]
	s.ahead, s.taken = s.ahead[n:], s.taken+int64(n)
	return text
}

// takeLineEnd counts \r\n as one.
func (s *scanner) takeLineEnd() {
	if strings.HasPrefix(s.peek(2), "\r\n") {
		s.take(1)
	}
	s.take(1)
	s.line++
	s.breaks++
}

// lineAhead is the rest of the line, cut at a length.
func (s *scanner) lineAhead(most int) string {
	text := s.peek(most)
	for i := range min(len(text), most) {
		if text[i] == '\n' || text[i] == '\r' {
			return text[:i]
		}
	}
	return text[:min(len(text), most)]
}

func (s *scanner) overrun() bool { return s.taken > s.allowed }

func (s *scanner) skipLine() {
	for len(s.take(len(s.lineAhead(maxTag)))) == maxTag && !s.overrun() {
		continue
	}
}

// oddSpaces are what editors and web pages put between words.
var oddSpaces = []string{
	"\ufeff", "\u00a0", "\u200b", "\u2009", "\u202f", "\u2002", "\u2003", "\u2028", "\u2029", "\u3000", "\u200e", "\u200f",
}

func oddSpace(text string) int {
	for _, space := range oddSpaces {
		if strings.HasPrefix(text, space) {
			return len(space)
		}
	}
	return 0
}

// markup is what web pages and forums put at the ends of lines and games.
var markup = regexp.MustCompile(`(?i)^(<br ?/?>|\[/?pgn\])`)

// next passes over spaces and escaped lines, and gives the first byte of the next token.
func (s *scanner) next() (first byte, more bool) {
	for {
		text := s.peek(maxWord)
		switch {
		case text == "":
			return 0, false
		case s.overrun():
			return ' ', true
		case text[0] == '\n' || text[0] == '\r':
			s.takeLineEnd()
		// Spreadsheets add commas and quotes, and mail adds >.
		case text[0] <= ' ' || text[0] == ',' || text[0] == '"' || text[0] == '>' && s.breaks > 0:
			s.take(1)
		case text[0] == '%' && s.breaks > 0:
			s.skipLine()
		case text[0] >= 0x80 && oddSpace(text) > 0:
			s.take(oddSpace(text))
		case (text[0] == '<' || text[0] == '[' && strings.IndexByte(text[:min(len(text), 6)], ']') > 0) &&
			markup.MatchString(text[:min(len(text), 8)]):
			s.take(len(markup.FindString(text[:min(len(text), 8)])))
			s.breaks++
		default:
			return text[0], true
		}
	}
}

var endsWord = func() (table [256]bool) {
	for c := range table {
		table[c] = c <= ' ' || strings.IndexByte("{}()[];$,<\"*", byte(c)) >= 0
	}
	return table
}()

// These follow the first square of moves such as d2(3)-e3 and c1 - d2.
var (
	towerMoveEnd  = regexp.MustCompile(`^\(\d+\)( ?[-–—:] )?[^\s(){}\[\];$,]+`)
	spacedMoveEnd = regexp.MustCompile(`^ (\(\d+\) ?)?[-–—:] ?\pL[1-8][^\s(){}\[\];$,]*`)
)

// word takes the next token, which is at least one byte.
func (s *scanner) word() string {
	text, n := s.ahead[:min(len(s.ahead), maxWord)], 1
	s.breaks = 0
	if endsWord[text[0]] && text[0] != '$' {
		return s.take(1)
	}
	for ; n < len(text) && !endsWord[text[n]]; n++ {
		// A long word is cut between two letters.
		if text[n] >= 0x80 && (oddSpace(text[n:]) > 0 || !utf8.FullRuneInString(text[n:])) {
			break
		}
	}
	if n < len(text) && text[n] == '(' {
		n += len(towerMoveEnd.FindString(text[n:]))
	}
	if n+2 < len(text) && text[n] == ' ' && strings.IndexByte("-(:\xe2", text[n+1]) >= 0 &&
		'1' <= text[n-1] && text[n-1] <= '8' {
		if end := spacedMoveEnd.FindString(text[n:]); end != "" {
			return strings.ReplaceAll(s.take(n+len(end)), " ", "")
		}
	}
	if rest := text[n:]; len(rest) >= 3 && rest[0] == '(' && rest[2] == ')' && strings.IndexByte("QRBNK", rest[1]) >= 0 {
		n += 3
	}
	// A game's last move may run into its result.
	if i := strings.IndexByte(text[:n], '#') + 1; i > 1 && i < n && results[text[i:n]] != "" {
		n = i
	}
	return s.take(n)
}

var errUnclosedComment = message.Errorf("a comment is never closed with }")

// comment takes one that begins with { or ;.
func (s *scanner) comment() (string, error) {
	s.breaks = 0
	if s.take(1) == ";" {
		var kept strings.Builder
		for more := true; more && !s.overrun(); {
			part := s.take(len(s.lineAhead(maxTag)))
			kept.WriteString(part)
			more = len(part) == maxTag
		}
		return kept.String(), nil
	}
	var kept strings.Builder
	for s.inComment = true; s.inComment; {
		part, err := s.commentPart()
		switch {
		case err != nil:
			return kept.String(), err
		case s.overrun():
			return "", errTooLong
		case !s.inComment && kept.Len() == 0:
			return part, checkClosed(part)
		}
		kept.WriteString(part)
	}
	return kept.String(), checkClosed(kept.String())
}

// checkClosed sees that a comment has lost its own brace, and swallowed moves up to the end of the next one.
func checkClosed(comment string) error {
	if before, _, nested := strings.Cut(comment, "{"); nested && countWords(strings.ReplaceAll(before, ";", " ")).moves > 0 {
		return errUnclosedComment
	}
	return nil
}

// commentPart takes up to the end of a line or a chunk. The start of another game ends the comment with an error,
// so that a lost brace spoils only one.
func (s *scanner) commentPart() (string, error) {
	text := s.peek(maxWord)
	if _, isTag := s.usualTag(); text == "" || s.breaks > 0 && isTag > 0 {
		s.inComment = false
		return "", errUnclosedComment
	}
	switch end := strings.IndexAny(s.ahead, "}\r\n"); {
	case end < 0:
		s.breaks = 0
		return s.take(len(s.ahead)), nil
	case s.ahead[end] == '}':
		s.inComment, s.breaks = false, 0
		return s.take(end + 1)[:end], nil
	case end > 0:
		s.breaks = 0
		return s.take(end), nil
	}
	s.takeLineEnd()
	return " ", nil
}
