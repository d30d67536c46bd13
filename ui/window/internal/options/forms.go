package options

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/sketch"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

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
	OneMatch        Scope = iota
	TournamentMatch       // whose sides are drawn, and which starts from the usual position
)

// Form sets the terms that apply to the chosen game and opponent.
func (c *Choice) Form(scope Scope, changed func()) fyne.CanvasObject {
	form, position := look.Column(look.Margin), c.positionField(changed)
	add := func(parts ...fyne.CanvasObject) { form.Objects = append(form.Objects, parts...) }
	placePosition := func() {
		rated := c.Opponent.Online() && c.Rated
		look.SetVisible(position, !rated && scope == OneMatch)
		if !position.Visible() {
			position.Objects, c.Position = nil, ""
		} else if position.Objects == nil {
			position.Objects = c.positionField(changed).Objects
		}
	}
	placePosition()
	if c.Opponent == home.VersusComputer {
		add(c.computerField(changed))
	}
	if c.Opponent.Online() {
		add(c.clockField(&c.Time, changed), Bound(words.Say("Stakes"), []bool{false, true}, func(rated bool) string {
			return map[bool]string{false: words.Say("Casual"), true: words.Say("Rated, no takebacks")}[rated]
		}, &c.Rated, func() {
			placePosition()
			c.LayOut()
			changed()
		}))
	} else {
		add(c.clockField(&c.LocalTime, changed))
	}
	if scope == OneMatch && c.Opponent != home.OnThisDevice {
		add(Bound(words.Say("Your side"), []string{"random", "white", "black"}, colourTitle, &c.Colour, changed))
	}
	entry, _ := games.Find(c.Game) // Conditions reports one that is unknown
	for _, option := range entry.Options {
		if !option.Moot {
			add(c.optionField(option, changed))
		}
	}
	add(position)
	return form
}

func (c *Choice) optionField(option games.Option, changed func()) fyne.CanvasObject {
	set := func(text string) {
		// The stored settings share the old map.
		options := engine.Options{}
		maps.Copy(options, c.Options)
		options[option.Name] = cmp.Or(strings.TrimSpace(text), option.Default)
		c.Options = options
		changed()
	}
	if option.Max-option.Min < mostChoices {
		values := slices.Clone(option.Words)
		for n := option.Min; n <= option.Max && option.Max > option.Min; n++ {
			values = append(values, fmt.Sprint(n))
		}
		return look.Choices(words.Lookup(option.Help), values, optionTitle, cmp.Or(c.Options[option.Name], option.Default), set)
	}
	input := look.NewInput(option.Default)
	input.Text, input.OnChanged = c.Options[option.Name], set
	return look.Labelled(words.Say("%s: %s", words.Lookup(option.Help), option.RangeMessage()), input)
}

func colourTitle(colour string) string {
	return cmp.Or(map[string]string{
		"random": words.Say("Random"), "white": words.Say("White"), "black": words.Say("Black"),
	}[colour], colour)
}

func optionTitle(value string) string { return notice.Capitalised(words.Lookup(value)) }

func (c *Choice) positionField(changed func()) *fyne.Container {
	input, verdict := look.NewInput(words.Say("The usual start")), look.Small("")
	input.Text, verdict.Colour = c.Position, theme.ColorNameError
	input.OnChanged = func(text string) {
		c.Position = strings.TrimSpace(text)
		local, problem := c.Choice, ""
		local.Opponent, local.LocalTime = home.OnThisDevice, noClock
		if _, err := local.Conditions(); err != nil {
			problem = notice.Sentence(err)
		}
		c.say(verdict, problem)
		changed()
	}
	paste := notice.Plain(words.Say("Paste"), func() { input.SetText(lockstep.PlainText(dialogs.Pasted(), 8_000)) })
	actions := []notice.Action{paste}
	if game, _ := games.Find(c.Game); sketch.Suits(game) {
		actions = append(actions, notice.Plain(words.Say("Set up"), func() { c.SetUp(game, c.Position) }))
	}
	return look.Labelled(words.Say("Start from a FEN or a copied position"),
		look.Row(input, cards.Buttons(actions...)...), verdict)
}

// GameChoices is a line of games, in which the empty name stands for all.
func GameChoices(label string, names []string, current string, chosen func(string)) fyne.CanvasObject {
	return look.Choices(label, names,
		func(name string) string { return cmp.Or(describe.Game(name), words.Say("All")) }, current, chosen)
}

// GameForm chooses a game to play online, and then its terms.
func (c *Choice) GameForm(scope Scope, changed func()) fyne.CanvasObject {
	var names []string
	for _, entry := range games.All() {
		names = append(names, entry.Name)
	}
	form := look.Column(0)
	pick := func(name string) {
		opponent := c.Opponent
		if !opponent.Online() {
			opponent = home.Nearby
		}
		c.Set(name, opponent)
		look.Fill(form, c.Form(scope, changed))
		changed()
	}
	pick(c.Game)
	return look.Column(look.Margin, GameChoices(words.Say("Game"), names, c.Game, pick), form)
}

// OfferCard lets the player see and change what would be offered to another device.
func (c *Choice) OfferCard(title string, offer notice.Action) fyne.CanvasObject {
	summary := look.Small(c.OnlineWords())
	folds := &Folds{Choice: c, Changed: func() { summary.Set(c.OnlineWords()) }}
	toggle, options := folds.Add(func() fyne.CanvasObject { return c.GameForm(OneMatch, folds.Changed) })
	const buttons = 326
	return look.Card(look.Beside(look.Column(0, look.Strong(title), summary),
		look.Flow(append(cards.Buttons(offer), toggle)...), buttons), options)
}
