package app

import (
	"fmt"
	"regexp"
	"strings"

	"rookery/engine/tavreli"
)

var tavreliNames = regexp.MustCompile(`\b(an? )?(warrior|rider|archer|champion|prince|magus)`)

// Named puts the chess names of Tavreli's pieces into a text of ours, if the player prefers them.
func (s Settings) Named(text string) string {
	if !s.ChessNames {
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

// PieceWords names a piece of Tavreli, with its side and its mark.
func PieceWords(p tavreli.Piece) string {
	switch {
	case p.Kind() == tavreli.Warrior:
		return fmt.Sprintf("%v warrior (%v)", p.Side(), p.Mark())
	case p.Mark() != tavreli.NoKind:
		return fmt.Sprintf("%v %v (promoted)", p.Side(), p.Kind())
	}
	return fmt.Sprintf("%v %v", p.Side(), p.Kind())
}

// TowerWords lists a tower from its top.
func TowerWords(tower []tavreli.Piece) string {
	words := make([]string, len(tower))
	for i, p := range tower {
		words[i] = PieceWords(p)
	}
	return strings.Join(words, ", ")
}
