package tree

import "strconv"

// A Glyph is an annotation by its number in PGN's standard.
type Glyph uint8

// The glyphs that grade a move.
const (
	Good Glyph = iota + 1
	Mistake
	Brilliant
	Blunder
	Interesting
	Dubious
)

// Grades reports that the glyph says how good a move is.
func (g Glyph) Grades() bool { return Good <= g && g <= Dubious }

// assesses reports that it says who stands better.
func (g Glyph) assesses() bool { return 10 <= g && g <= 21 }

// signs keep to what ordinary fonts have.
var signs = [...]string{
	Good: "!", Mistake: "?", Brilliant: "!!", Blunder: "??", Interesting: "!?", Dubious: "?!",
	7: "only", 10: "=", 11: "=", 12: "=", 13: "~", 14: "+=", 15: "=+", 16: "+/-", 17: "-/+", 18: "+-", 19: "-+",
	20: "+--", 21: "--+", 22: "zz", 23: "zz", 44: "=/~", 45: "~/=", 146: "N",
}

// String is the sign, or else the number as PGN writes it.
func (g Glyph) String() string {
	if int(g) < len(signs) && signs[g] != "" {
		return signs[g]
	}
	return "$" + strconv.Itoa(int(g))
}
