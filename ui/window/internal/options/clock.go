package options

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

const noClock = "none"

// Clocks lists those that have a button.
func Clocks() []string { return strings.Fields("1+0 2+1 3+0 3+2 5+0 5+3 10+0 10+5 15+10 30+0") }

// usualClock suits a game's length, and the time that its actions take to find or to aim.
func usualClock(game string) string {
	entry, _ := games.Find(game) // Conditions reports one that is unknown
	switch {
	case entry.Lanes != nil:
		return "30+0"
	case entry.Family == games.Ladders:
		return "15+10"
	case entry.Family == games.Chess:
		return "3+2"
	}
	return "10+5"
}

func clockTitle(clock string) string {
	if clock == noClock {
		return words.Say("None")
	}
	if control, _ := lockstep.ParseTimeControl(clock); control.Slow() {
		return words.Count(int(control.Days), "%d day", "%d days")
	}
	return clock
}

// clockField takes any clock. One that is wrong stays chosen, so that nothing starts with a clock that was not meant.
func (c *Choice) clockField(field *string, changed func()) fyne.CanvasObject {
	input, verdict := look.NewInput(words.Say("Or type any, like 7+3")), look.Small("")
	verdict.Colour = theme.ColorNameError
	presets, pressed := append(Clocks(), noClock), *field
	label := words.Say("Clock: minutes, and seconds a move")
	if c.Opponent.Online() {
		presets, label = append(presets, "1d", "3d", "7d", "14d"), words.Say("Clock: minutes and seconds, or days a move")
	}
	if !slices.Contains(presets, pressed) {
		input.Text, pressed = pressed, usualClock(c.Game)
	}
	buttons, mark := look.ChoiceButtons(presets, clockTitle, func(clock string) {
		pressed = clock
		input.SetText("")
		input.OnChanged("")
	})
	mark(*field)
	input.OnChanged = func(text string) {
		*field = pressed
		problem := ""
		if strings.TrimSpace(text) != "" {
			clock, err := lockstep.ParseTimeControl(text)
			*field = clock.String()
			if err != nil {
				*field, problem = text, notice.Sentence(err)
			}
		}
		mark(*field)
		c.say(verdict, problem)
		changed()
	}
	return look.Labelled(label, buttons, input, verdict)
}

// say makes room for a line under a field.
func (c *Choice) say(line *look.Text, text string) {
	if line.Content != text {
		line.Set(text)
		c.LayOut()
	}
}
