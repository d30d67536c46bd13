package term

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/table"
)

// askNextGame offers a person at a terminal another game of one that has layouts.
func (c *console) askNextGame(ctx context.Context, table *table.Table) (next lockstep.Conditions, again bool) {
	v := table.View()
	if c.json || !isTerminal(c.in) || table.Game.Layouts == 0 || table.Humans(v) == [2]bool{} {
		return next, false
	}
	return c.nextGame(ctx, v)
}

func (c *console) nextGame(ctx context.Context, v lockstep.View) (next lockstep.Conditions, again bool) {
	for {
		c.sayf("Next game: 1 Repeat same layout, 2 Swap sides, 3 New layout, 4 New rules (as in 4 guns=50 mystery=on), 5 Quit")
		var line string
		select {
		case line = <-c.lines():
		case <-ctx.Done():
		}
		words := append(strings.Fields(strings.ToLower(line)), "5")
		switch words[0] {
		case "1", "repeat":
			return nextgame.SameLayout.After(v), true
		case "2", "swap":
			return nextgame.SwapSides.After(v), true
		case "3":
			return nextgame.NewLayout.After(v), true
		case "4":
			next, err := withOptions(v.Terms.Conditions, words[1:len(words)-1])
			if err == nil {
				return next, true
			}
			c.complain(err)
		case "5", "quit", "q":
			return next, false
		}
	}
}

func withOptions(conditions lockstep.Conditions, changes []string) (lockstep.Conditions, error) {
	options := engine.Options{}
	maps.Copy(options, conditions.Options)
	if len(changes) == 0 {
		for _, name := range slices.Sorted(maps.Keys(options)) {
			changes = append(changes, name+"="+options[name])
		}
		return conditions, fmt.Errorf("put the changes after the 4; the options are now %s", strings.Join(changes, " "))
	}
	for _, change := range changes {
		name, value, _ := strings.Cut(change, "=")
		options[name] = value
	}
	changed, err := home.Choice{Game: conditions.Game, LocalTime: "none", Colour: "random", Options: options}.Conditions()
	conditions.Options, conditions.Position = changed.Options, ""
	return conditions, err
}
