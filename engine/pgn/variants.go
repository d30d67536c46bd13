package pgn

import (
	"regexp"
	"strings"
	"unicode"

	"rookery/engine/chess"
	"rookery/engine/internal/board"
	"rookery/engine/message"
)

// spellings holds the names that sites give each variant. The first is the one that is written.
var spellings = [...][]string{
	chess.Standard: {
		"Standard", "", "Chess", "Normal", "Classical", "Orthodox", "Standard chess", "From Position", "Odds Chess",
	},
	chess.Chess960: {
		"Chess960", "960", "Fischerandom", "Fischerrandom", "Fischer Random Chess",
		"FRC", "wild/fr", "Freestyle", "Chess9LX",
	},
	chess.Antichess:     {"Antichess", "Giveaway", "Suicide", "Losing chess"},
	chess.Atomic:        {"Atomic", "Atomic chess", "Atom"},
	chess.Crazyhouse:    {"Crazyhouse", "ZH"},
	chess.Horde:         {"Horde", "Horde chess"},
	chess.KingOfTheHill: {"King of the Hill", "KOTH"},
	chess.RacingKings:   {"Racing Kings", "Racing"},
	chess.ThreeCheck:    {"Three-check", "3-check", "3-checks", "Three checks"},
}

var usualStarts = func() (starts [len(spellings)]board.Position) {
	for v := range chess.Variant(len(starts)) {
		starts[v], _ = board.ParseFEN(v, v.StartFEN())
	}
	return starts
}()

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

var variantsByLetters = func() map[string]chess.Variant {
	all := map[string]chess.Variant{}
	for v, names := range spellings {
		for _, name := range names {
			all[letters(name)] = chess.Variant(v)
		}
	}
	return all
}()

var towerInFEN = regexp.MustCompile(`^\S*\([A-Za-z]\S*\)`)

// startOf gives the position that the tags Variant and FEN describe.
func startOf(name, fen string) (state, error) {
	fen = board.PlainFEN(fen)
	if key := letters(name); key == "tavreli" || key == "таврели" ||
		key == "russianchess" || key == "" && towerInFEN.MatchString(fen) {
		return towersFrom(fen)
	}
	p, err := chessStartOf(name, fen)
	return state{chess: p}, err
}

func chessStartOf(name, fen string) (board.Position, error) {
	variant, known := variantsByLetters[letters(name)]
	switch {
	case !known:
		return board.Position{}, message.Errorf("the variant %.40q is not one that Rookery plays", name)
	case fen == "" || fen == "?":
		return usualStarts[variant], nil
	}
	p, err := board.ParseFEN(variant, fen)
	// In the middle of a game, an odd right to castle is more often one that a board editor left behind.
	if err == nil && variant == chess.Standard && !p.CastlesAsUsual() &&
		(p.Occupied() == usualStarts[variant].Occupied() ||
			strings.ContainsAny(board.FENFields(fen)[2], "ABCDEFGHabcdefgh")) {
		return board.ParseFEN(chess.Chess960, fen)
	}
	if err != nil && name == "" {
		// Pockets or a count of checks say what the missing tag would.
		for _, guess := range []chess.Variant{chess.Crazyhouse, chess.ThreeCheck} {
			if guessed, err := board.ParseFEN(guess, fen); err == nil {
				return guessed, nil
			}
		}
	}
	return p, err
}
