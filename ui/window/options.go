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

func (f *optionFolds) add(form func() fyne.CanvasObject) (toggle *look.Button, holder *fyne.Container) {
	holder = look.Column(0)
	holder.Hide()
	set := func(open bool, label string) {
		look.SetVisible(holder, open)
		toggle.SetText(label)
		f.shell.body.Refresh()
	}
	toggle = look.NewButton("Options", func() {
		wasOpen := holder.Visible()
		if f.fold != nil {
			f.fold()
		}
		f.fold = nil
		if !wasOpen {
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

// A formScope is the kind of match that a form sets up.
type formScope uint8

const (
	anyMatch formScope = iota
	onlineMatch
	tournamentMatch // whose sides are drawn, and which starts from the usual position
)

func optionsForm(s *shell, entry games.Entry, scope formScope, changed func()) fyne.CanvasObject {
	s.chooseGame(entry.Name)
	c := &s.choice
	where := map[formScope]string{anyMatch: ", nearby or by invite"}[scope]
	form := look.Column(10,
		bound("Your side", []string{"random", "white", "black"}, capitalised, &c.Colour, changed),
		bound("Clock"+where+" (minutes + seconds a move)", clockPresets, capitalised, &c.Time, changed),
		bound("Stakes"+where, []bool{false, true}, func(rated bool) string {
			return map[bool]string{false: "Casual", true: "Rated, no takebacks"}[rated]
		}, &c.Rated, changed),
	)
	if scope == anyMatch {
		var levels []engine.Level
		for level := range engine.MaxLevel {
			levels = append(levels, level+1)
		}
		if program := s.home.Settings().Engine; program != "" && app.SuitsEngines(entry.Name) {
			form.Add(bound("Computer", []bool{false, true}, func(outside bool) string {
				return map[bool]string{false: "Built in", true: "Outside engine"}[outside]
			}, &c.Outside, changed))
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
	if scope == tournamentMatch {
		form.Objects = form.Objects[1:]
	} else {
		form.Add(positionInput(c, changed))
	}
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

// onlineChoiceWords describes what would be offered to another device.
func (s *shell) onlineChoiceWords() string {
	online := s.choice
	online.Opponent = app.Nearby
	conditions, err := online.Conditions()
	if err != nil {
		return sentence(err)
	}
	return app.ConditionsWords(conditions)
}

func gameChoices(label string, names []string, current string, chosen func(string)) fyne.CanvasObject {
	return look.Choices(label, names, func(name string) string { return cmp.Or(app.GameTitle(name), "All") }, current, chosen)
}

// gameForm chooses a game, and then its options.
func gameForm(s *shell, scope formScope, changed func()) fyne.CanvasObject {
	var names []string
	for _, entry := range games.All() {
		names = append(names, entry.Name)
	}
	form := look.Column(0)
	pick := func(name string) {
		if entry, err := games.Find(name); err == nil {
			look.Fill(form, optionsForm(s, entry, scope, changed))
			changed()
		}
	}
	pick(s.choice.Game)
	return look.Column(10, gameChoices("Game", names, s.choice.Game, pick), form)
}

// offerCard lets the player see and change what would be offered to another device.
func offerCard(s *shell, title string, scope formScope, offer action) fyne.CanvasObject {
	summary := look.Small(s.onlineChoiceWords())
	folds := &optionFolds{shell: s, changed: func() { summary.Set(s.onlineChoiceWords()) }}
	toggle, options := folds.add(func() fyne.CanvasObject { return gameForm(s, scope, folds.changed) })
	return look.Card(look.Column(0, look.Strong(title), summary), look.Flow(append(buttons(offer), toggle)...), options)
}
