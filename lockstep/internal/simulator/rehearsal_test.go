package simulator

import (
	"strings"
	"sync"

	"rookery/engine"
	"rookery/engine/games"
)

// A rehearsal is a game that the computer has played against itself. Random moves seldom end a game or collect a
// mystery laser, so a short match gets there by starting late in a rehearsal and mostly following it.
type rehearsal struct {
	options engine.Options
	lanes   [][]string // the positions in each
	book    map[string]engine.Action
}

type gameRehearsals struct{ toEnd, toChance func() rehearsal }

var rehearsals = sync.OnceValue(func() map[string]gameRehearsals {
	all := map[string]gameRehearsals{}
	for _, game := range games.All() {
		all[game.Name] = gameRehearsals{
			toEnd:    sync.OnceValue(func() rehearsal { return rehearse(game, engine.Options{}) }),
			toChance: sync.OnceValue(func() rehearsal { return rehearse(game, engine.Options{"mystery": "on"}) }),
		}
	}
	return all
})

const longestRehearsal = 300 // actions in a lane

// rehearse plays each lane until it ends or comes to a chance turn.
func rehearse(game games.Entry, options engine.Options) rehearsal {
	if hasOption(game, "layout") {
		options["layout"] = "1"
	}
	r := rehearsal{options: options, book: map[string]engine.Action{}}
	for lane, g := range must(game.Rules().Start(engine.Setup{Options: options})) {
		var positions []string
		for len(positions) < longestRehearsal && g.Turn().First() != engine.Nobody {
			// Unequal players get it over with.
			side, position := g.Turn().First(), game.Position(g)
			action := game.Choose(g, engine.Brief{
				Side: side, Level: 2 - engine.Level(side), Seed: uint64(lane*longestRehearsal + len(positions)),
			})
			if engine.SetupTime(g) == 0 {
				positions, r.book[position] = append(positions, position), action
			}
			g = must(g.Apply(side, action)).Next
		}
		r.lanes = append(r.lanes, positions)
	}
	return r
}

func (r rehearsal) shortlyBeforeItsEnd(w *world) string {
	var boards []string
	for _, positions := range r.lanes {
		boards = append(boards, positions[max(0, len(positions)-1-w.random.IntN(2+12/len(r.lanes)))])
	}
	return strings.Join(boards, ";")
}
