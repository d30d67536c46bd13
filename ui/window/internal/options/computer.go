package options

import (
	"fmt"

	"fyne.io/fyne/v2"

	"rookery/engine"
	"rookery/ui/internal/table"
	"rookery/ui/internal/uci"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
)

func strength(level engine.Level) string {
	hints := [engine.MaxLevel]string{
		words.Say("For your first games"), words.Say("A beginner, who overlooks things"), words.Say("A casual player"),
		words.Say("Sees short tactics"), words.Say("A practised player"), words.Say("Punishes most mistakes"),
		words.Say("Very hard to beat"), words.Say("Its full strength"),
	}
	return hints[min(max(level, 1), engine.MaxLevel)-1]
}

// computerField shows the level only while it counts.
func (c *Choice) computerField(changed func()) fyne.CanvasObject {
	var levels []engine.Level
	for level := range engine.MaxLevel {
		levels = append(levels, level+1)
	}
	hint := look.Small(strength(c.Level))
	level := look.Column(look.Tight, Bound(words.Say("Level"), levels,
		func(l engine.Level) string { return fmt.Sprint(l) }, &c.Level, func() {
			hint.Set(strength(c.Level))
			changed()
		}), hint)
	program, game := c.Home.Settings.Get().Engine, c.Game
	if program == "" || !uci.Speaks(game) {
		return level
	}
	look.SetVisible(level, !c.Outside)
	which := Bound(words.Say("Computer"), []bool{false, true}, func(outside bool) string {
		return map[bool]string{false: words.Say("Built in"), true: words.Say("Outside engine")}[outside]
	}, &c.Outside, func() {
		look.SetVisible(level, !c.Outside)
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
			level.Show()
			c.LayOut()
		}
	})
	return field
}
