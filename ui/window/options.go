package window

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

var clockPresets = []string{"none", "1+0", "3+0", "3+2", "5+3", "10+0", "15+10", "30+0"}

// mostChoices is the widest range of numbers that gets a button for each.
const mostChoices = 8

// optionFolds keeps at most one of a screen's option forms open, since they all edit the same choice.
type optionFolds struct {
	shell   *shell
	changed func()
	fold    func() // closes the open one
}

func (f *optionFolds) add(form func() fyne.CanvasObject) (toggle *widget.Button, holder *fyne.Container) {
	holder = look.Column(0)
	holder.Hide()
	set := func(open bool, label string) {
		look.SetVisible(holder, open)
		toggle.SetText(label)
		f.shell.body.Refresh()
	}
	toggle = widget.NewButton("Options", func() {
		wasOpen := holder.Visible()
		if f.fold != nil {
			f.fold()
		}
		if f.fold = nil; !wasOpen {
			holder.Objects, f.fold = []fyne.CanvasObject{form()}, func() { set(false, "Options") }
			set(true, "Hide")
			f.changed()
		}
	})
	toggle.Importance = widget.LowImportance
	return toggle, holder
}

// bound is a line of choices that sets a field.
func bound[T comparable](label string, values []T, name func(T) string, field *T, changed func()) fyne.CanvasObject {
	return look.Choices(label, values, name, *field, func(value T) {
		*field = value
		changed()
	})
}

func optionsForm(s *shell, entry games.Entry, withLocal bool, changed func()) fyne.CanvasObject {
	s.chooseGame(entry.Name)
	c := &s.choice
	form := look.Column(10,
		bound("Your side", []string{"random", "white", "black"}, capitalised, &c.Colour, changed),
		bound("Clock, nearby or by invite (minutes + seconds a move)", clockPresets, capitalised, &c.Time, changed),
		bound("Stakes, nearby or by invite", []bool{false, true}, func(rated bool) string {
			return map[bool]string{false: "Casual", true: "Rated, no takebacks"}[rated]
		}, &c.Rated, changed),
	)
	if withLocal {
		var levels []engine.Level
		for level := range engine.MaxLevel {
			levels = append(levels, level+1)
		}
		form.Add(bound("Computer's level", levels, func(l engine.Level) string { return fmt.Sprint(l) }, &c.Level, changed))
		form.Add(bound("Clock, against the computer or on this device", clockPresets, capitalised, &c.LocalTime, changed))
	}
	for _, option := range entry.Options {
		set := func(text string) {
			// The stored settings share the old map.
			options := engine.Options{}
			maps.Copy(options, c.Options)
			options[option.Name] = cmp.Or(strings.TrimSpace(text), option.Default)
			c.Options = options
			changed()
		}
		if option.Moot {
			continue
		}
		if option.Max-option.Min < mostChoices {
			words := slices.Clone(option.Words)
			for n := option.Min; n <= option.Max && option.Max > option.Min; n++ {
				words = append(words, fmt.Sprint(n))
			}
			form.Add(look.Choices(option.Help, words, capitalised, cmp.Or(c.Options[option.Name], option.Default), set))
			continue
		}
		input := look.NewInput(option.Default)
		input.Text, input.OnChanged = c.Options[option.Name], set
		form.Add(look.Column(4, look.Small(option.Help+": "+option.Range()), input))
	}
	form.Add(positionInput(c, changed))
	return form
}

func positionInput(c *app.Choice, changed func()) fyne.CanvasObject {
	input, verdict := look.NewInput("The usual start"), look.Small("")
	input.Text = c.Position
	input.OnChanged = func(text string) {
		c.Position = strings.TrimSpace(text)
		local := *c
		local.Opponent = app.OnThisDevice
		if _, err := local.Conditions(); err != nil {
			verdict.SetIn(sentence(err), theme.ColorNameError)
		} else {
			verdict.Set("")
		}
		changed()
	}
	paste := plain("Paste", func() { input.SetText(lockstep.PlainText(fyne.CurrentApp().Clipboard().Content(), 8_000)) })
	return look.Column(4, look.Small("Start from a FEN or a copied position, unless rated"), look.Row(input, buttons(paste)...), verdict)
}

// offerCard lets the player see and change what would be offered to another device.
func offerCard(s *shell, title string, offer action) fyne.CanvasObject {
	summary := look.Small("")
	describe := func() {
		online := s.choice
		online.Opponent = app.Nearby
		if conditions, err := online.Conditions(); err != nil {
			summary.Set(sentence(err))
		} else {
			summary.Set(app.ConditionsWords(conditions))
		}
	}
	describe()
	folds := &optionFolds{shell: s, changed: describe}
	toggle, options := folds.add(func() fyne.CanvasObject {
		var names []string
		for _, entry := range games.All() {
			names = append(names, entry.Name)
		}
		form := look.Column(0)
		pick := func(name string) {
			if entry, err := games.Find(name); err == nil {
				look.Fill(form, optionsForm(s, entry, false, describe))
				describe()
			}
		}
		pick(s.choice.Game)
		return look.Column(10, look.Choices("Game", names, func(name string) string {
			entry, _ := games.Find(name)
			return entry.Title
		}, s.choice.Game, pick), form)
	})
	return look.Card(look.Column(0, look.Strong(title), summary), look.Flow(append(buttons(offer), toggle)...), options)
}
