package pgn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"rookery/engine/chess"
)

const lineWidth = 79

// roster is the tags that every game has, with what stands for an unknown value.
var roster = []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}}

// derived is the tags that the game itself decides.
var derived = []string{"Result", "Variant", "SetUp", "FEN"}

type writer struct {
	text   []byte
	column int
}

// tag keeps any text inside its one tag.
func (w *writer) tag(name, value string) {
	text := w.text
	text = append(append(append(text, '['), name...), ` "`...)
	for i := range len(value) {
		if value[i] == '"' || value[i] == '\\' {
			text = append(text, '\\')
		}
		text = append(text, value[i])
	}
	text = append(text, "\"]\n"...)
	w.text = text
}

func (w *writer) header(g *Game, others []Tag) {
	for _, t := range roster {
		w.tag(t.Name, cmp.Or(g.Tag(t.Name), t.Value))
	}
	w.tag("Result", string(g.Result))
	for _, t := range others {
		w.tag(t.Name, t.Value)
	}
}

// otherTags appends those that follow the result: first how the game starts, and then the rest as they were given.
func (g *Game) otherTags(tags []Tag) []Tag {
	variant := g.start.chess.Variant()
	setUp := g.start.chess != usualStarts[variant] || variant == chess.Chess960
	switch {
	case g.start.towers != nil:
		tags = append(tags, Tag{"Variant", "Tavreli"})
		setUp = g.Start() != chess.Standard.StartFEN()
	case variant != chess.Standard:
		tags = append(tags, Tag{"Variant", spellings[variant][0]})
	}
	if setUp {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", g.Start()})
	}
	for _, t := range g.tags {
		if !slices.Contains(derived, t.Name) && !slices.ContainsFunc(roster, func(r Tag) bool { return r.Name == t.Name }) {
			tags = append(tags, t)
		}
	}
	return tags
}

// token writes the parts with no break between them.
func (w *writer) token(parts ...string) {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	if w.column += 1 + length; w.column > lineWidth {
		w.text, w.column = append(w.text, '\n'), length
	} else {
		w.text = append(w.text, ' ')
	}
	for _, part := range parts {
		w.text = append(w.text, part...)
	}
}

// comment never begins a line with [ or %, which other programs take for a tag or an escape, and never breaks a command.
func (w *writer) comment(content []byte) {
	text := "{ " + strings.ReplaceAll(strings.ReplaceAll(string(content), "}", ")"), "{", "(") + " }"
	start, inCommand := 0, false
	for i := 2; i < len(text)-2; i++ {
		switch next := text[i+1]; text[i] {
		case '[', ']':
			inCommand = text[i] == '[' && next == '%'
		case ' ':
			if !inCommand && next != '[' && next != '%' {
				w.token(text[start:i])
				start = i + 1
			}
		}
	}
	w.token(text[start:])
}

// line writes the first of some choices, the others as its variations, and so on with what follows it.
func (w *writer) line(choices []*node, ply int) {
	numbered := false // Black's move needs no number of its own
	for ; len(choices) > 0; choices, ply = choices[0].Children(), ply+1 {
		notes := choices[0].Notes()
		if len(notes.Lead) > 0 {
			w.comment(notes.Lead)
			numbered = false
		}
		switch number := ply/2 + 1; {
		case ply%2 == 0:
			w.token(strconv.Itoa(number), ".")
		case !numbered:
			w.token(strconv.Itoa(number), "...")
		}
		w.token(choices[0].Move.san)
		for _, g := range notes.Glyphs {
			w.token("$", strconv.Itoa(int(g)))
		}
		numbered = len(notes.Comment) == 0 && len(choices) == 1
		if len(notes.Comment) > 0 {
			w.comment(notes.Comment)
		}
		for rest := choices[1:]; len(rest) > 0; {
			var variation []*node
			variation, rest = cutVariation(rest)
			w.token("(")
			w.line(variation, ply)
			w.token(")")
		}
	}
}

// Append appends the game in export format, with the empty line that follows it.
func (g *Game) Append(text []byte) []byte {
	tags := g.otherTags(make([]Tag, 0, 32))
	slices.SortFunc(tags, func(a, b Tag) int { return strings.Compare(a.Name, b.Name) })
	return g.appendWith(text, tags)
}

// AppendUnsorted leaves the tags after the result in the order in which version 0.1.0 wrote them. Stored games' ids
// rest on it.
func (g *Game) AppendUnsorted(text []byte) []byte {
	return g.appendWith(text, g.otherTags(make([]Tag, 0, 32)))
}

func (g *Game) appendWith(text []byte, otherTags []Tag) []byte {
	w := writer{text: text, column: lineWidth}
	w.header(g, otherTags)
	if comment := g.main.comment(); len(comment) > 0 {
		w.comment(comment)
	}
	w.line(g.main.start().Children(), g.start.ply())
	w.token(string(g.Result))
	return append(w.text, "\n\n"...)
}

func (g *Game) String() string { return string(g.Append(nil)) }
