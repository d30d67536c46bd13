package options

import (
	"fmt"

	"rookery/ui/internal/describe"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/ui/internal/table"
	"rookery/ui/internal/uci"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
)

func (c *Choice) strength() string {
	level := min(max(c.Level, 1), engine.MaxLevel)
	hint := [engine.MaxLevel]string{
		words.Say("For your first games"), words.Say("A beginner, who overlooks things"), words.Say("A casual player"),
		words.Say("Sees short tactics"), words.Say("A practised player"), words.Say("Punishes most mistakes"),
		words.Say("Very hard to beat"), words.Say("Its full strength"),
	}[level-1]
	switch outside := c.Computer().Engine != ""; {
	case outside && level == engine.MaxLevel:
		return hint
	case outside:
		return words.Say("The engine is asked to play at about %d, or as near as it can", level.Rating())
	}
	return describe.List(hint, words.Say("rated about %d in chess", level.Rating()))
}

func (c *Choice) computerField(changed func()) fyne.CanvasObject {
	var levels []engine.Level
	for level := range engine.MaxLevel {
		levels = append(levels, level+1)
	}
	hint := look.Small(c.strength())
	level := look.Column(look.Tight, Bound(words.Say("Level"), levels,
		func(l engine.Level) string { return fmt.Sprint(l) }, &c.Level, func() {
			hint.Set(c.strength())
			changed()
		}), hint)
	program, game := c.Home.Settings.Get().Engine, c.Game
	if program == "" || !uci.Speaks(game) {
		return level
	}
	which := Bound(words.Say("Computer"), []bool{false, true}, func(outside bool) string {
		return map[bool]string{false: words.Say("Built in"), true: words.Say("Outside engine")}[outside]
	}, &c.Outside, func() {
		hint.Set(c.strength())
		c.LayOut()
		changed()
	})
	field := look.Column(look.Margin, which, level)
	c.Thread.Background(func() func() {
		if _, err := table.Outside(program).Audition(c.Thread.Context(), game); !uci.Lacks(err) {
			return nil // any other failure is reported at the start
		}
		return func() {
			field.Objects[0] = look.Small(words.Say("Your outside engine lacks this game, so ours plays."))
			c.LayOut()
		}
	})
	return field
}
