package tree

import (
	"slices"
	"strings"
)

// An Ink is a shape's colour, by its letter in PGN.
type Ink byte

// The inks.
const (
	Green  Ink = 'G'
	Red    Ink = 'R'
	Blue   Ink = 'B'
	Yellow Ink = 'Y'
)

// A Shape is an arrow, or a ring if both its squares are one. A square is named as e4 is, after its floor if it has one.
type Shape struct {
	Ink      Ink
	From, To string
}

func (s Shape) command() string {
	if s.From == s.To {
		return "csl"
	}
	return "cal"
}

func (s Shape) String() string {
	if s.From == s.To {
		return string(s.Ink) + s.From
	}
	return string(s.Ink) + s.From + s.To
}

func cutSquare(text string) (square, rest string, found bool) {
	file := len(text) - len(strings.TrimLeft(text, "+-012"))
	if file > 2 || len(text) < file+2 || text[file] < 'a' || text[file] > 'h' || text[file+1] < '1' || text[file+1] > '8' {
		return "", text, false
	}
	return text[:file+2], text[file+2:], true
}

func readShape(text string) (s Shape, ok bool) {
	if text == "" || text[0] < 'A' || text[0] > 'Z' {
		return s, false
	}
	s.Ink = Ink(text[0])
	s.From, text, ok = cutSquare(text[1:])
	s.To = s.From
	if ok && text != "" {
		s.To, text, ok = cutSquare(text)
	}
	return s, ok && text == ""
}

func (c Comment) items(command string) []string {
	return strings.FieldsFunc(strings.Join(c.values(command), ","), func(r rune) bool { return r == ',' || r == ' ' })
}

// Shapes are the rings of [%csl], and then the arrows of [%cal].
func (c Comment) Shapes() (shapes []Shape) {
	for _, item := range slices.Concat(c.items("csl"), c.items("cal")) {
		if s, ok := readShape(item); ok {
			shapes = append(shapes, s)
		}
	}
	return shapes
}

// Toggle rubs a shape out, or else draws it, over any of another ink.
func (c Comment) Toggle(s Shape) Comment {
	items := c.items(s.command())
	had := slices.Contains(items, s.String())
	items = slices.DeleteFunc(items, func(item string) bool { return item[1:] == s.String()[1:] })
	if !had {
		items = append(items, s.String())
	}
	return c.with(s.command(), strings.Join(items, ","))
}

// WithoutShapes rubs them all out.
func (c Comment) WithoutShapes() Comment { return c.with("csl", "").with("cal", "") }
