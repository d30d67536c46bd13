package boardwords

import (
	"regexp"
	"strings"

	"rookery/engine/tavreli"
	"rookery/ui/internal/words"
)

var tavreliNames = regexp.MustCompile(`\b(an? )?(warrior|rider|archer|champion|prince|magus)`)

// Named puts the chess names of Tavreli's pieces into a text of ours, if the player prefers them.
func Named(text string, chessNames bool) string {
	if !chessNames {
		return text
	}
	return tavreliNames.ReplaceAllStringFunc(text, func(found string) string {
		for kind := tavreli.Warrior; kind <= tavreli.Magus; kind++ {
			if article, ok := strings.CutSuffix(found, kind.String()); ok {
				return strings.Replace(article, "an", "a", 1) + kind.ChessName()
			}
		}
		return found
	})
}

// Piece names a piece of Tavreli, with its side and its mark.
func Piece(p tavreli.Piece) string {
	switch {
	case p.Kind() == tavreli.Warrior:
		return words.Say("%v warrior (%v)", p.Side().Colour(), name(p.Mark()))
	case p.Mark() != tavreli.NoKind:
		return words.Say("%v %v (promoted)", p.Side().Colour(), name(p.Kind()))
	}
	return words.Say("%[1]v %[2]v", p.Side().Colour(), name(p.Kind()))
}

// Tower lists a tower from its top.
func Tower(tower []tavreli.Piece) string {
	pieces := make([]string, len(tower))
	for i, p := range tower {
		pieces[i] = Piece(p)
	}
	return strings.Join(pieces, ", ")
}
