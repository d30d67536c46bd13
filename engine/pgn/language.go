package pgn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// A language has its own letters for the pieces.
type language struct {
	name    message.Message
	letters map[string]string // the English letter for each
	// cyrillic is true where a letter may be typed as the Latin one that looks like it, and the other way round.
	cyrillic bool
}

// languages does not hold English, which is PGN's own and is read as it stands.
var languages = []*language{
	{name: message.New("German"), letters: map[string]string{"K": "K", "D": "Q", "T": "R", "L": "B", "S": "N"}},
	{name: message.New("Dutch"), letters: map[string]string{"K": "K", "D": "Q", "T": "R", "L": "B", "P": "N"}},
	{name: message.New("French"), letters: map[string]string{"R": "K", "D": "Q", "T": "R", "F": "B", "C": "N"}},
	{name: message.New("Spanish or Italian"), letters: map[string]string{"R": "K", "D": "Q", "T": "R", "A": "B", "C": "N"}},
	{
		name:    message.New("Russian"),
		letters: map[string]string{"Kp": "K", "Ф": "Q", "Л": "R", "C": "B", "K": "N"}, cyrillic: true,
	},
}

var latinLookalikes = strings.NewReplacer("К", "K", "С", "C", "Р", "p", "р", "p", "а", "a", "с", "c", "е", "e", "х", "x")

// cutLetter takes a piece's letter from the front of a move. A square in capitals, as in D4 and C2C4, is not one.
func cutLetter(move string) (letter, rest string) {
	first, size := utf8.DecodeRuneInString(move)
	if strings.HasPrefix(move, "Kp") {
		size++
	}
	for i := size; i+1 < len(move) && unicode.IsUpper(first); i++ {
		if 'a' <= move[i] && move[i] <= 'h' && '1' <= move[i+1] && move[i+1] <= '8' {
			return move[:size], move[size:]
		}
	}
	return "", move
}

// mayBeForeign is true of a move that English takes for a pawn's, as it does Pf3 and Cc3, and another language for a
// piece's.
func mayBeForeign(move string) bool {
	if strings.IndexByte("PACDEFGH", move[0]) < 0 {
		return false
	}
	letter, rest := cutLetter(move)
	return letter != "" && rest[0] != '@'
}

// english translates a move. It is telling if the move cannot be a slip in a game in English, as Ke5 for Ne5 can.
func (l *language) english(written string, p *board.Position) (_ string, telling bool, _ error) {
	move := written
	if l.cyrillic {
		move = latinLookalikes.Replace(written)
	}
	letter, rest := cutLetter(move)
	piece, known := l.letters[letter]
	switch {
	case known || letter == "":
	case letter == "P" && rest[0] == '@':
		letter = ""
	default:
		return "", false, message.Errorf("%.40s is not in %s letters, as the other moves are", written, l.name)
	}
	end := strings.TrimRight(rest, "+#x")
	last, size := utf8.DecodeLastRuneInString(end)
	promotion, promotes := l.letters[string(last)]
	if promotes {
		rest = end[:len(end)-size] + promotion
	}
	if l.cyrillic {
		telling = letter == "Kp" || strings.ContainsFunc(written, func(r rune) bool {
			return unicode.Is(unicode.Cyrillic, r)
		})
	} else {
		telling = promotes && last != 'R' || letter != "" && letter != "K" && (letter != "R" || !hasRook(p))
	}
	return piece + rest, telling, nil
}

func hasRook(p *board.Position) bool {
	for s := range board.NoSquare {
		if p.At(s) == (board.Piece{Side: p.Turn(), Role: board.Rook}) {
			return true
		}
	}
	return false
}
