// Package openings names the openings of standard chess by position, so that transpositions count. The names are from
// lichess's list, which is in the public domain and is read at the first question. It knows no match and no file.
package openings

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"rookery/engine"
	"rookery/engine/games"
)

// named is the one game whose openings have names.
const named = "standard"

// Reach is how many of a line's first states can name it. It keeps a step in a long game cheap.
const Reach = 120

// list has a line for each opening: its code, name and position. scripts/openings makes it.
//
//go:embed lichess.tsv
var list string

// An Opening has no name if it is the zero value.
type Opening struct {
	ECO  string // the code in the Encyclopaedia of Chess Openings, such as B90
	Name string // in English, such as "Sicilian Defense: Najdorf Variation"
}

// String is the code and the name, or empty.
func (o Opening) String() string { return strings.TrimSpace(o.ECO + " " + o.Name) }

var book = sync.OnceValue(func() map[engine.PositionKey]Opening {
	game, _ := games.Find(named)
	rules, byKey := game.Rules(), make(map[engine.PositionKey]Opening, strings.Count(list, "\n"))
	for line := range strings.Lines(list) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		lanes, err := rules.Start(engine.Setup{Position: fields[2]})
		if err != nil {
			panic(err) // the list is part of the program
		}
		byKey[game.Key(lanes[0])] = Opening{fields[0], fields[1]}
	}
	return byKey
})

// Name is that of the last state in a line that has one.
func Name(game games.Entry, line []engine.Game) Opening {
	if game.Name != named {
		return Opening{}
	}
	keys := make([]engine.PositionKey, len(line))
	for i, state := range line {
		keys[i] = game.Key(state)
	}
	return NameByKeys(game, keys)
}

// NameByKeys is Name for the keys of a line's states.
func NameByKeys(game games.Entry, line []engine.PositionKey) Opening {
	if game.Name != named {
		return Opening{}
	}
	byKey := book()
	for _, key := range slices.Backward(line[:min(len(line), Reach)]) {
		if opening, known := byKey[key]; known {
			return opening
		}
	}
	return Opening{}
}
