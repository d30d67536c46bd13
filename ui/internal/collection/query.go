package collection

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
)

// A Query finds the games that fit all of it. The zero value finds the whole history.
type Query struct {
	// Player is any part of either name, or a fingerprint. Opening is any part of a name, or a code such as B90.
	// Case and accents do not matter.
	Player, Opening string
	Key             lockstep.Key // of a player
	Game            string       // as the catalogue has it
	Result          Result
	Since, Until    Days
	Position        string // in its game's notation, anywhere in the main line
	Source          Source
	Files           []string // of one import
	Fetched         bool     // adds other players' matches that were fetched for the ratings
}

// Check wants the position to be one of some game. Otherwise it says what is wrong with it in the first.
func (q Query) Check() (first error) {
	position := strings.TrimSpace(q.Position)
	for _, game := range games.All() {
		if position == "" || q.Game != "" && q.Game != game.Name {
			continue
		}
		_, err := keysOf(game, position)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

// A Source is where games have come from.
type Source uint8

// The sources.
const (
	Anywhere Source = iota
	PlayedHere
	Imported
)

// A Result is a way for a game to have ended.
type Result uint8

// The results. Won and Lost are the player's own, or in other people's games those of the query's Player.
const (
	AnyResult Result = iota
	WhiteWins
	BlackWins
	Drawn
	NoResult
	Won
	Lost
)

var resultNames = map[string]Result{
	"1-0": WhiteWins, "white": WhiteWins, "0-1": BlackWins, "black": BlackWins,
	"1/2-1/2": Drawn, "½-½": Drawn, "1/2": Drawn, "0.5-0.5": Drawn, "=": Drawn, "draw": Drawn, "drawn": Drawn,
	"*": NoResult, "unfinished": NoResult, "won": Won, "win": Won, "lost": Lost, "loss": Lost,
}

// UnmarshalText reads a result as PGN has it, or a word.
func (r *Result) UnmarshalText(text []byte) error {
	result, known := resultNames[strings.NewReplacer(" ", "", ":", "-").Replace(fold(string(text)))]
	if !known {
		return message.Errorf("a result is 1-0, 0-1, 1/2-1/2, won, lost or unfinished, not %.40q", text)
	}
	*r = result
	return nil
}

func (r Result) personal() bool { return r == Won || r == Lost }

// fits is told whose winning or losing is meant.
func (r Result) fits(s score, side engine.Side) bool {
	switch r {
	case AnyResult:
		return true
	case Won:
		return side != engine.Nobody && s == score(side)
	case Lost:
		return side != engine.Nobody && s == score(side.Other())
	}
	return s == score(r-WhiteWins)
}

// fold writes text as it is compared: in small letters, without accents, and with plain spaces, dashes and apostrophes.
// So it has no tab and no line end.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
		case unicode.Is(unicode.Mn, r), unicode.Is(unicode.Cf, r):
			return -1
		case unicode.Is(unicode.Dash, r):
			return '-'
		case r == '’':
			return '\''
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFD.String(text))), " ")
}
