package options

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
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/uci"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

var clockPresets = []string{"none", "1+0", "3+0", "3+2", "5+3", "10+0", "15+10", "30+0"}

// mostChoices is the widest range of numbers that gets a button for each.
const mostChoices = 8

// Folds keeps at most one of a screen's option forms open, since they all edit the same choice.
type Folds struct {
	Choice  *Choice
	Changed func()
	fold    func() // closes the open one
}

// Add gives the button that opens a form, and the place in which it opens.
func (f *Folds) Add(form func() fyne.CanvasObject) (toggle *look.Button, holder *fyne.Container) {
	holder = look.Column(0)
	holder.Hide()
	set := func(open bool, label string) {
		look.SetVisible(holder, open)
		toggle.SetText(label)
		f.Choice.LayOut()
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
			f.Changed()
		}
	})
	toggle.Importance = widget.LowImportance
	return toggle, holder
}

// Bound is a line of choices that sets a field.
func Bound[T comparable](label string, values []T, name func(T) string, field *T, changed func()) fyne.CanvasObject {
	return look.Choices(label, values, name, *field, func(value T) {
		*field = value
		changed()
	})
}

// A Scope is the kind of match that a form sets up.
type Scope uint8

// The scopes.
const (
	AnyMatch Scope = iota
	OnlineMatch
	TournamentMatch // whose sides are drawn, and which starts from the usual position
)

// Form sets the options of one game.
func (c *Choice) Form(entry games.Entry, scope Scope, changed func()) fyne.CanvasObject {
	c.setGame(entry.Name)
	where := map[Scope]string{AnyMatch: ", nearby or by invite"}[scope]
	form := look.Column(10,
		Bound("Your side", []string{"random", "white", "black"}, notice.Capitalised, &c.Colour, changed),
		Bound("Clock"+where+" (minutes + seconds a move)", clockPresets, notice.Capitalised, &c.Time, changed),
		Bound("Stakes"+where, []bool{false, true}, func(rated bool) string {
			return map[bool]string{false: "Casual", true: "Rated, no takebacks"}[rated]
		}, &c.Rated, changed),
	)
	if scope == AnyMatch {
		var levels []engine.Level
		for level := range engine.MaxLevel {
			levels = append(levels, level+1)
		}
		if program := c.Home.Settings.Get().Engine; program != "" && uci.Speaks(entry.Name) {
			form.Add(Bound("Computer", []bool{false, true}, func(outside bool) string {
				return map[bool]string{false: "Built in", true: "Outside engine"}[outside]
			}, &c.Outside, changed))
		}
		form.Add(Bound("Computer's level", levels, func(l engine.Level) string { return fmt.Sprint(l) }, &c.Level, changed))
		form.Add(Bound("Clock, against the computer or on this device", clockPresets, notice.Capitalised, &c.LocalTime, changed))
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
			form.Add(look.Choices(option.Help, words, notice.Capitalised, cmp.Or(c.Options[option.Name], option.Default), set))
			continue
		}
		input := look.NewInput(option.Default)
		input.Text, input.OnChanged = c.Options[option.Name], set
		form.Add(look.Column(4, look.Small(option.Help+": "+option.Range()), input))
	}
	if scope == TournamentMatch {
		form.Objects = form.Objects[1:]
	} else {
		form.Add(positionInput(&c.Choice, changed))
	}
	return form
}

func positionInput(c *home.Choice, changed func()) fyne.CanvasObject {
	input, verdict := look.NewInput("The usual start"), look.Small("")
	input.Text = c.Position
	input.OnChanged = func(text string) {
		c.Position = strings.TrimSpace(text)
		local := *c
		local.Opponent = home.OnThisDevice
		if _, err := local.Conditions(); err != nil {
			verdict.SetIn(notice.Sentence(err), theme.ColorNameError)
		} else {
			verdict.Set("")
		}
		changed()
	}
	paste := notice.Plain("Paste", func() { input.SetText(lockstep.PlainText(dialogs.Pasted(), 8_000)) })
	return look.Column(4, look.Small("Start from a FEN or a copied position, unless rated"), look.Row(input, cards.Buttons(paste)...), verdict)
}

// GameChoices is a line of games, in which the empty name stands for all.
func GameChoices(label string, names []string, current string, chosen func(string)) fyne.CanvasObject {
	return look.Choices(label, names, func(name string) string { return cmp.Or(describe.Game(name), "All") }, current, chosen)
}

// GameForm chooses a game, and then its options.
func (c *Choice) GameForm(scope Scope, changed func()) fyne.CanvasObject {
	var names []string
	for _, entry := range games.All() {
		names = append(names, entry.Name)
	}
	form := look.Column(0)
	pick := func(name string) {
		if entry, err := games.Find(name); err == nil {
			look.Fill(form, c.Form(entry, scope, changed))
			changed()
		}
	}
	pick(c.Game)
	return look.Column(10, GameChoices("Game", names, c.Game, pick), form)
}

// OfferCard lets the player see and change what would be offered to another device.
func (c *Choice) OfferCard(title string, offer notice.Action) fyne.CanvasObject {
	summary := look.Small(c.OnlineWords())
	folds := &Folds{Choice: c, Changed: func() { summary.Set(c.OnlineWords()) }}
	toggle, options := folds.Add(func() fyne.CanvasObject { return c.GameForm(OnlineMatch, folds.Changed) })
	return look.Card(look.Column(0, look.Strong(title), summary), look.Flow(append(cards.Buttons(offer), toggle)...), options)
}
