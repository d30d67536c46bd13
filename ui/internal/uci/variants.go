// Package uci speaks the Universal Chess Interface both ways: as the built-in computer player, and to an outside engine.
// It knows nothing of matches or screens.
package uci

import (
	"fmt"
	"slices"
	"strings"

	"rookery/engine/chess"
	"rookery/engine/games"
)

const variantOption, chess960Option, levelOption = "UCI_Variant", "UCI_Chess960", "Level"

// nullMove is a turn without a move, or the answer when there is none.
const nullMove = "0000"

// A dialect is a game with the names that engines have for it, the usual one first.
type dialect struct {
	variant chess.Variant
	names   []string
}

var dialects = []dialect{
	{chess.Standard, []string{"chess"}},
	{chess.Chess960, []string{"fischerandom", "chess960"}},
	{chess.Antichess, []string{"antichess"}},
	{chess.Atomic, []string{"atomic"}},
	{chess.Crazyhouse, []string{"crazyhouse"}},
	{chess.Horde, []string{"horde"}},
	{chess.KingOfTheHill, []string{"kingofthehill", "koth"}},
	{chess.RacingKings, []string{"racingkings"}},
	{chess.ThreeCheck, []string{"3check", "threecheck"}},
}

// dialectOf takes a name as engines or the catalogue have it.
func dialectOf(name string) (dialect, error) {
	entry, _ := games.Find(name)
	for _, d := range dialects {
		if d.variant.String() == entry.Name || slices.Contains(d.names, strings.ToLower(name)) {
			return d, nil
		}
	}
	return dialect{}, fmt.Errorf("UCI has no game called %.40q", name)
}

// Speaks reports whether the protocol has a game.
func Speaks(game string) bool {
	_, err := dialectOf(game)
	return err == nil
}

// split gives the words before a keyword, and those after it.
func split(words []string, keyword string) (before, after []string) {
	if i := slices.Index(words, keyword); i >= 0 {
		return words[:i], words[i+1:]
	}
	return words, nil
}
