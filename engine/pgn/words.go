package pgn

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"rookery/engine/tree"
)

type glyph = tree.Glyph

var dashes = strings.NewReplacer("‐", "-", "‑", "-", "‒", "-", "–", "-", "—", "-", "−", "-", "…", "...", "⁄", "/")

var glyphs = map[string]glyph{
	"!": 1, "?": 2, "!!": 3, "‼": 3, "??": 4, "⁇": 4, "!?": 5, "⁉": 5, "?!": 6, "⁈": 6, "□": 7, "=": 10, "∞": 13, "~": 13,
	"⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15, "±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19,
	"+--": 20, "--+": 21,
	"⨀": 22, "⊙": 22, "⟳": 32, "↑": 36, "→": 40, "=/∞": 44, "=∞": 44, "⇆": 132, "⇄": 132, "⊕": 138,
	"∆": 140, "Δ": 140, "⌓": 142, "≤": 143, "N": 146, "TN": 146,
}

// fillers stand apart from a move, and add nothing to it.
var fillers = map[string]bool{
	"": true, "e.p.": true, "e.p": true, "ep": true, "ep.": true, "e.": true,
	"p.": true, "+": true, "++": true, "#": true, "mate": true,
}

var nullMoves = map[string]bool{"--": true, "Z0": true, "0000": true, "@@@@": true}

var results = map[string]Result{
	"1-0": WhiteWins, "1:0": WhiteWins, "+:-": WhiteWins,
	"0-1": BlackWins, "0:1": BlackWins, "-:+": BlackWins,
	"1/2-1/2": Drawn, "½-½": Drawn, "1/2": Drawn, "½": Drawn, "0.5-0.5": Drawn, "1/2:1/2": Drawn, "½:½": Drawn, "=-=": Drawn,
	"*": Unknown,
}

// tidy makes a word's dashes and dots plain.
func tidy(word string) string {
	for i := range len(word) {
		if word[i] >= 0x80 {
			return dashes.Replace(word)
		}
	}
	return word
}

// tagResults would mean something else among the moves.
var tagResults = map[string]Result{
	"+/-": WhiteWins, "+-": WhiteWins, "+--": WhiteWins, "-/+": BlackWins,
	"-+": BlackWins, "--+": BlackWins, "=": Drawn, "draw": Drawn, "remis": Drawn,
}

// resultIn gives no result, but is still understood, for a tag that says there is none.
func resultIn(tag string) (_ Result, understood bool) {
	text, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(tidy(tag), " ", "")), "(")
	result := cmp.Or(results[text], tagResults[text])
	return result, result != "" || strings.Trim(text, "?-0/:") == ""
}

// spacedResult matches the rest of one such as "1 - 0".
var spacedResult = regexp.MustCompile(`^ +[-:‐‑‒–—−] +(0|1/2|1|½)(\s|$)`)

// cutNumber takes a move number and its dots from the front of a word. The number is 0 if there is none.
func cutNumber(word string) (number, dots int, rest string) {
	digits := 0
	for ; digits < len(word) && '0' <= word[digits] && word[digits] <= '9'; digits++ {
		number = min(10*number+int(word[digits]-'0'), 1<<20)
	}
	if number == 0 {
		digits = 0
	}
	rest = strings.TrimLeft(word[digits:], ".")
	return number, len(word) - digits - len(rest), rest
}

func glyphOf(word string) (glyph, bool) {
	if digits, numbered := strings.CutPrefix(word, "$"); numbered {
		n, err := strconv.ParseUint(digits, 10, 8)
		return glyph(n), err == nil
	}
	g, ok := glyphs[word]
	return g, ok
}

// cutGlyphs takes the annotations from the end of a move. A lone N there is a promotion.
func cutGlyphs(word string) (move string, found []glyph) {
	for {
		last := word[len(word)-1]
		if last == '#' || '0' <= last && last <= '9' || 'A' <= last && last <= 'z' {
			return word, found
		}
		start := 1
		for start < len(word) && glyphs[word[start:]] == 0 {
			start++
		}
		if start == len(word) {
			return word, found
		}
		word, found = word[:start], append([]glyph{glyphs[word[start:]]}, found...)
	}
}
