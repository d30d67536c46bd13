package tree

import "slices"

// Notes are what an annotator has written on a move, or on the start.
type Notes struct {
	Lead    Comment // before the first move of a variation
	Glyphs  []Glyph
	Comment Comment
}

// Empty reports that nothing is written.
func (n Notes) Empty() bool { return len(n.Lead)+len(n.Glyphs)+len(n.Comment) == 0 }

// clipped can be added to without a change to the original.
func (n Notes) clipped() Notes {
	return Notes{slices.Clip(n.Lead), slices.Clip(n.Glyphs), slices.Clip(n.Comment)}
}

// Grade is the glyph that says how good the move is, or 0.
func (n Notes) Grade() Glyph {
	if i := slices.IndexFunc(n.Glyphs, Glyph.Grades); i >= 0 {
		return n.Glyphs[i]
	}
	return 0
}

// Toggle takes a glyph away, or else puts it in the place of any that it contradicts.
func (n Notes) Toggle(g Glyph) Notes {
	had := slices.Contains(n.Glyphs, g)
	n.Glyphs = slices.DeleteFunc(slices.Clone(n.Glyphs), func(other Glyph) bool {
		return other == g || g.Grades() && other.Grades() || g.assesses() && other.assesses()
	})
	if !had {
		n.Glyphs = append(n.Glyphs, g)
		slices.Sort(n.Glyphs)
	}
	return n
}
