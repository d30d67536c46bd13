package tree

import (
	"bytes"
	"iter"
	"strings"
	"unicode"
)

// A Comment is text among which commands may stand, such as [%clk 0:03:00]. It is kept as it was written, so a command
// that is not understood here is not lost.
type Comment []byte

// A part of a comment is a command with its value, or else text, which has no name.
type part struct{ name, value, written string }

func (c Comment) parts() iter.Seq[part] {
	return func(yield func(part) bool) {
		for rest := string(c); rest != ""; {
			var p part
			if p, rest = cutPart(rest); !yield(p) {
				return
			}
		}
	}
}

func cutPart(text string) (_ part, rest string) {
	start := strings.Index(text, "[%")
	length := strings.IndexByte(text[max(start, 0):], ']')
	if start < 0 || length < 0 {
		return part{written: text}, ""
	}
	// Of several openings before one bracket, only the last is a command's.
	end := start + length + 1
	if start = strings.LastIndex(text[:end], "[%"); start > 0 {
		return part{written: text[:start]}, text[start:]
	}
	name, value := text[2:end-1], ""
	if space := strings.IndexFunc(name, unicode.IsSpace); space >= 0 {
		name, value = name[:space], strings.TrimSpace(name[space:])
	}
	return part{name, value, text[:end]}, text[end:]
}

// only gives the parts that are wanted, with single spaces.
func (c Comment) only(wanted func(part) bool) (kept Comment) {
	var text []byte // the end of what is kept, if that is text
	for p := range c.parts() {
		if !wanted(p) {
			// An opening that this command stood inside must not meet a later bracket, and so become one.
			kept, text = append(kept[:len(kept)-len(text)], bytes.ReplaceAll(text, []byte("[%"), []byte("[ %"))...), nil
			continue
		}
		before := len(kept)
		kept, text = kept.And(strings.Join(strings.Fields(p.written), " ")), nil
		if p.name == "" {
			text = kept[before:]
		}
	}
	return kept
}

// And appends text after a space. As with append, the result may share memory with the comment.
func (c Comment) And(text string) Comment {
	if len(c) > 0 && text != "" {
		c = append(c, ' ')
	}
	return append(c, text...)
}

// Text is what is meant for the reader: all but the commands.
func (c Comment) Text() string { return string(c.only(func(p part) bool { return p.name == "" })) }

// WithText replaces the text and keeps the commands. PGN cannot hold braces, so they become brackets.
func (c Comment) WithText(text string) Comment {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "{", "("), "}", ")")
	words := Comment(strings.Join(strings.Fields(text), " "))
	return words.And(string(c.only(func(p part) bool { return p.name != "" })))
}

// values gives that of each command with a name.
func (c Comment) values(name string) (values []string) {
	if !bytes.Contains(c, []byte(name)) {
		return nil
	}
	for p := range c.parts() {
		if p.name == name {
			values = append(values, p.value)
		}
	}
	return values
}

// with puts one command in the place of all of its name, or none if the value is empty.
func (c Comment) with(name, value string) Comment {
	kept := c.only(func(p part) bool { return p.name != name })
	if value == "" {
		return kept
	}
	return kept.And("[%" + name + " " + value + "]")
}
