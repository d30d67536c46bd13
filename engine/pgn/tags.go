package pgn

import (
	"regexp"
	"slices"
	"strings"

	"rookery/engine/message"
)

// knownTags are those whose names are matched in any case.
var knownTags = []string{"Event", "Site", "Date", "Round", "White", "Black", "Result", "Variant", "SetUp", "FEN"}

// quotes includes those of word processors.
var quotes = []string{`"`, "“", "”", "„", "'"}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

func trimGap(text string) string {
	for {
		switch {
		case text != "" && (text[0] == ' ' || text[0] == '\t'):
			text = text[1:]
		case text != "" && text[0] >= 0x80 && oddSpace(text) > 0:
			text = text[oddSpace(text):]
		default:
			return text
		}
	}
}

// splitTag takes text that begins with [.
func splitTag(text string) (name, rest string) {
	text = trimGap(text[1:])
	n := 0
	for n < len(text) && isNameByte(text[n]) {
		n++
	}
	name = text[:n]
	if i := slices.IndexFunc(knownTags, func(k string) bool { return len(k) == n && strings.EqualFold(k, name) }); i >= 0 {
		name = knownTags[i]
	}
	// The rest of a name such as Weiß is not its value.
	for n > 0 && n < len(text) && text[n] >= 0x80 && oddSpace(text[n:]) == 0 && !strings.HasPrefix(text[n:], "“") {
		n++
	}
	return name, trimGap(text[n:])
}

// usualTag is the fast way to the next tag, if it is written as nearly all are. It takes nothing, and otherwise gives
// the length 0.
func (s *scanner) usualTag() (tag Tag, length int) {
	text := s.peek(glance)
	if text = text[:min(len(text), glance)]; !strings.HasPrefix(text, "[") {
		return tag, 0
	}
	name, rest := splitTag(text)
	for i := 1; i+1 < len(rest) && rest[0] == '"' && name != "" && rest[i] >= ' ' && rest[i] != '\\'; i++ {
		if rest[i] != '"' {
			continue
		}
		if rest[i+1] != ']' {
			break
		}
		return Tag{name, plain(rest[1:i])}, len(text) - len(rest) + i + 2
	}
	return tag, 0
}

// atTag reports that a tag is next. One without quotes must open or go on with a header, or it could be [White resigns].
func (s *scanner) atTag(inHeader bool) bool {
	if !strings.HasPrefix(s.ahead, "[") {
		return false
	}
	name, rest := splitTag(s.lineAhead(maxWord))
	return name != "" && (name == "Event" && s.breaks > 0 || inHeader ||
		slices.ContainsFunc(quotes, func(q string) bool { return strings.HasPrefix(rest, q) }))
}

var unquoting = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// tag takes the tag that is next. It also takes a broken one, so that reading can go on.
func (s *scanner) tag() (Tag, error) {
	var line, name, rest, value string
	var length int
	for _, most := range [...]int{glance, maxTag} {
		line = s.lineAhead(most)
		name, rest = splitTag(line)
		if value, length = strictValue(rest); length > 0 {
			break
		}
	}
	if length == 0 {
		value, length = looseValue(rest)
	}
	s.breaks = 0
	if length > 0 {
		s.take(len(line) - len(rest) + length)
		return Tag{name, plain(unquoting.Replace(value))}, nil
	}
	s.skipLine()
	if len(line) < maxTag && s.peek(1) != "" {
		// An editor may have wrapped the line.
		s.takeLineEnd()
		if next := s.lineAhead(maxTag); !s.atTag(true) && strings.HasSuffix(strings.TrimSpace(next), `"]`) {
			value, _ = looseValue(rest + " " + s.take(len(next)))
			return Tag{name, plain(unquoting.Replace(value))}, nil
		}
	}
	return Tag{}, message.Errorf(`the tag %.40s is not closed with "] within %d KiB`, name, maxTag>>10)
}

// strictValue reads a value and its bracket as the standard has them. The length is 0 if they are not so.
func strictValue(text string) (value string, length int) {
	for i := 1; i < len(text) && text[0] == '"'; i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			if rest, closed := strings.CutPrefix(trimGap(text[i+1:]), "]"); closed {
				return text[1:i], len(text) - len(rest)
			}
			return "", 0
		}
	}
	return "", 0
}

var closingQuote = regexp.MustCompile(`" *\]`)

// looseValue allows for quotes that are unescaped, curly or missing, and for a missing bracket.
func looseValue(text string) (value string, length int) {
	end := strings.IndexByte(text, ']')
	if closing := closingQuote.FindStringIndex(text); closing != nil && strings.HasPrefix(text, `"`) {
		end = closing[1] - 1
	}
	switch trimmed := strings.TrimSpace(text); {
	case end >= 0:
		value, length = text[:end], end+1
	case len(trimmed) > 1 && strings.HasSuffix(trimmed, `"`):
		value, length = text, len(text)
	}
	if value = strings.TrimSpace(value); strings.HasPrefix(value, `""`) && len(value) > 2 {
		value = strings.ReplaceAll(value, `""`, `"`) // as a spreadsheet doubles them
	}
	for _, quote := range quotes {
		if rest, quoted := strings.CutPrefix(value, quote); quoted {
			value = rest
			break
		}
	}
	for _, quote := range quotes {
		if rest, quoted := strings.CutSuffix(value, quote); quoted {
			return rest, length
		}
	}
	return value, length
}
