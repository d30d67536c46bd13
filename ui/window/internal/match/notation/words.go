// Package notation shows a study's tree as a score sheet, with its variations and comments. It changes nothing in it.
package notation

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/engine/tree"
	"rookery/ui/internal/study"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match/frame"
)

// Number goes before a move in running text. Black's has one only if it comes first.
func Number(m study.Move, first bool) string {
	switch number, second := m.Number(); {
	case !second:
		return fmt.Sprintf("%d. ", number)
	case first:
		return strconv.Itoa(number) + "… "
	}
	return ""
}

// Colour is that of a grade.
func Colour(grade tree.Glyph) fyne.ThemeColorName {
	switch grade {
	case tree.Good, tree.Brilliant:
		return look.Praise
	case tree.Dubious:
		return look.Doubt
	case tree.Mistake:
		return theme.ColorNameWarning
	case tree.Blunder:
		return theme.ColorNameError
	default:
		return theme.ColorNameForeground
	}
}

// Mark is a move's grade, and then its other glyphs.
func Mark(n *study.Node) frame.Mark {
	const most = 3
	signs, grade := []string{""}, study.Grade(n)
	if grade != 0 {
		signs[0] = grade.String()
	}
	for _, g := range n.Notes().Glyphs {
		if !g.Grades() && len(signs) <= most {
			signs = append(signs, g.String())
		}
	}
	return frame.Mark{Sign: strings.Join(signs, " "), Colour: Colour(grade)}
}

// Prose is a comment's text, cut where no screen would hold more.
func Prose(c tree.Comment) string {
	const longest = 4000
	text := c.Text()
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
