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
	"rookery/ui/internal/words"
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
	toggle = look.NewButton(words.Say("Options"), func() {
		wasOpen := holder.Visible()
		if f.fold != nil {
			f.fold()
		}
		f.fold = nil
		if !wasOpen {
			holder.Objects, f.fold = []fyne.CanvasObject{form()}, func() { set(false, words.Say("Options")) }
			set(true, words.Say("Hide"))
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
	clock, stakes := words.Say("Clock (minutes + seconds a move)"), words.Say("Stakes")
	if scope == AnyMatch {
		clock = words.Say("Clock, nearby or by invite (minutes + seconds a move)")
		stakes = words.Say("Stakes, nearby or by invite")
	}
	form := look.Column(10,
		Bound(words.Say("Your side"), []string{"random", "white", "black"}, colourTitle, &c.Colour, changed),
		Bound(clock, clockPresets, clockTitle, &c.Time, changed),
		Bound(stakes, []bool{false, true}, func(rated bool) string {
			return map[bool]string{false: words.Say("Casual"), true: words.Say("Rated, no takebacks")}[rated]
		}, &c.Rated, changed),
	)
	if scope == AnyMatch {
		var levels []engine.Level
		for level := range engine.MaxLevel {
			levels = append(levels, level+1)
		}
		if program := c.Home.Settings.Get().Engine; program != "" && uci.Speaks(entry.Name) {
			form.Add(Bound(words.Say("Computer"), []bool{false, true}, func(outside bool) string {
				return map[bool]string{false: words.Say("Built in"), true: words.Say("Outside engine")}[outside]
			}, &c.Outside, changed))
		}
		form.Add(Bound(words.Say("Computer's level"), levels,
			func(l engine.Level) string { return fmt.Sprint(l) }, &c.Level, changed))
		form.Add(Bound(words.Say("Clock, against the computer or on this device"),
			clockPresets, clockTitle, &c.LocalTime, changed))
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
			values := slices.Clone(option.Words)
			for n := option.Min; n <= option.Max && option.Max > option.Min; n++ {
				values = append(values, fmt.Sprint(n))
			}
			form.Add(look.Choices(words.Lookup(option.Help), values, optionTitle,
				cmp.Or(c.Options[option.Name], option.Default), set))
			continue
		}
		input := look.NewInput(option.Default)
		input.Text, input.OnChanged = c.Options[option.Name], set
		form.Add(look.Column(4, look.Small(words.Say("%s: %s", words.Lookup(option.Help), option.RangeMessage())), input))
	}
	if scope == TournamentMatch {
		form.Objects = form.Objects[1:]
	} else {
		form.Add(positionInput(&c.Choice, changed))
	}
	return form
}

func colourTitle(colour string) string {
	return cmp.Or(map[string]string{
		"random": words.Say("Random"), "white": words.Say("White"), "black": words.Say("Black"),
	}[colour], colour)
}

func clockTitle(clock string) string {
	if clock == "none" {
		return words.Say("None")
	}
	return clock
}

func optionTitle(value string) string { return notice.Capitalised(words.Lookup(value)) }

func positionInput(c *home.Choice, changed func()) fyne.CanvasObject {
	input, verdict := look.NewInput(words.Say("The usual start")), look.Small("")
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
	paste := notice.Plain(words.Say("Paste"), func() { input.SetText(lockstep.PlainText(dialogs.Pasted(), 8_000)) })
	return look.Column(4, look.Small(words.Say("Start from a FEN or a copied position, unless rated")),
		look.Row(input, cards.Buttons(paste)...), verdict)
}

// GameChoices is a line of games, in which the empty name stands for all.
func GameChoices(label string, names []string, current string, chosen func(string)) fyne.CanvasObject {
	return look.Choices(label, names,
		func(name string) string { return cmp.Or(describe.Game(name), words.Say("All")) }, current, chosen)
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
	return look.Column(10, GameChoices(words.Say("Game"), names, c.Game, pick), form)
}

// OfferCard lets the player see and change what would be offered to another device.
func (c *Choice) OfferCard(title string, offer notice.Action) fyne.CanvasObject {
	summary := look.Small(c.OnlineWords())
	folds := &Folds{Choice: c, Changed: func() { summary.Set(c.OnlineWords()) }}
	toggle, options := folds.Add(func() fyne.CanvasObject { return c.GameForm(OnlineMatch, folds.Changed) })
	return look.Card(look.Column(0, look.Strong(title), summary),
		look.Flow(append(cards.Buttons(offer), toggle)...), options)
}
