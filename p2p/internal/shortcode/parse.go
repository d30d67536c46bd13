package shortcode

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"rookery/engine/message"
)

// The reasons for which a text gives no code.
var (
	ErrSlip      = message.Errorf("the code has a typing slip")
	ErrNone      = message.Errorf("this is not a code: a code looks like 7GQ4-M2XD-9KQF")
	ErrAmbiguous = message.Errorf("this text holds more than one code: give the one that you mean")
)

const (
	maxPasted = 1 << 16
	// nearly is by how many characters a text may miss a code's length, and still be taken for a try at one.
	nearly = 2
	// foreign stands for a letter or digit that is like no symbol.
	foreign = 0xff
)

// lookAlikes are the capitals that are read as each symbol: Latin, then Cyrillic, then Greek.
var lookAlikes = map[byte]string{
	'0': "OØОΟ", '1': "ILІӀΙ", '3': "З", 'A': "АΑ", 'B': "ВΒ", 'C': "С", 'E': "ЕΕ", 'H': "НΗ", 'J': "Ј", 'K': "КΚ",
	'M': "МΜ", 'N': "Ν", 'P': "РΡ", 'S': "Ѕ", 'T': "ТΤ", 'V': "U", 'X': "ХΧ", 'Y': "УΥ", 'Z': "Ζ",
}

var symbols = func() map[rune]byte {
	all := map[rune]byte{}
	for symbol, letter := range []byte(alphabet) {
		for _, r := range string(letter) + lookAlikes[letter] {
			all[r] = byte(symbol)
		}
	}
	return all
}()

// A word is a run of letters and digits.
type word struct {
	symbols []byte
	dashed  bool // only dashes lie between it and the word before
}

func wordsOf(text string) (words []word) {
	inWord, dashed := false, false
	for _, r := range strings.ToUpper(norm.NFKC.String(text[:min(len(text), maxPasted)])) {
		symbol, known := symbols[r]
		switch dash := unicode.Is(unicode.Dash, r) || r == 'ー'; {
		case unicode.In(r, unicode.Cf, unicode.Mn):
			continue
		case dash || !unicode.IsLetter(r) && !unicode.IsDigit(r):
			inWord, dashed = false, dash && (inWord || dashed)
			continue
		case !known:
			symbol = foreign
		}
		if !inWord {
			words = append(words, word{dashed: dashed})
		}
		last := &words[len(words)-1]
		inWord, last.symbols = true, append(last.symbols, symbol)
	}
	return words
}

func joined(words []word) (all []byte) {
	for _, w := range words {
		all = append(all, w.symbols...)
	}
	return all
}

// Parse reads a code that stands alone, however it is spaced, or finds one among other words.
func Parse(text string) (Code, error) {
	words := wordsOf(text)
	whole := joined(words)
	if len(whole) == length {
		return read(whole)
	}
	// One run of words in 1,024 passes the check by chance, so what is written like a code goes before the rest.
	tries, loose := triesIn(words)
	failure := ErrNone
	if len(tries) > 0 {
		_, failure = read(tries[0])
	} else if isNear(whole) {
		_, failure = read(whole)
	}
	if len(tries) == 0 {
		tries = loose
	}
	var found []Code
	for _, try := range tries {
		if c, err := read(try); err == nil && !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	switch len(found) {
	case 0:
		return Code{}, failure
	case 1:
		return found[0], nil
	}
	return Code{}, ErrAmbiguous
}

// triesIn gives what is written like a code, in three parts with dashes, and what only falls into a code's groups.
func triesIn(words []word) (dashed, loose [][]byte) {
	const parts = length / group
	ragged := func(w word) bool { return len(w.symbols)%group != 0 }
	for i := range words {
		for n := 1; n <= parts && i+n <= len(words); n++ {
			switch run, try := words[i:i+n], joined(words[i:i+n]); {
			case n == parts && run[1].dashed && run[2].dashed && isNear(try) && isGrouped(run):
				dashed = append(dashed, try)
			case len(try) == length && !slices.ContainsFunc(run, ragged):
				loose = append(loose, try)
			}
		}
	}
	return dashed, loose
}

// isGrouped tells a code with a slip in one group from "face-to-face".
func isGrouped(run []word) bool {
	off := 0
	for _, w := range run {
		off += max(len(w.symbols)-group, group-len(w.symbols))
	}
	return off <= 1
}

func isNear(try []byte) bool { return length-nearly <= len(try) && len(try) <= length+nearly }

func read(try []byte) (Code, error) {
	switch {
	case len(try) != length:
		return Code{}, message.Errorf("%w: it should have %d characters, and has %d", ErrSlip, length, len(try))
	case slices.Contains(try, foreign) || Code(try).checked() != Code(try):
		return Code{}, message.Errorf("%w: compare it with the host's, character by character", ErrSlip)
	}
	return Code(try), nil
}
