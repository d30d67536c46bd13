// Package rules is the screen on which a game is learnt: its rules with their diagrams, and the way to its lessons.
// It names no game, and knows no other page.
package rules

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/learn"
	"rookery/ui/internal/table"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/study"
	"rookery/ui/window/internal/nav"
)

// A Screen builds the page of any game.
type Screen struct {
	Env        match.Env // of the lessons and the diagrams
	Nav        nav.Navigator
	Report     func(error)
	Back       func(games.Entry) // to the game's own page
	ShowLesson func(*match.Screen)
	StartLocal func(lockstep.Conditions, [2]table.Player)
}

// Open shows a game's page.
func (s *Screen) Open(game games.Entry) {
	c := course{s, game}
	bar := nav.Bar(func() { s.Back(game) }, words.Lookup(game.Title), look.NewButton(words.Say("Try it"), c.Play))
	const columnWidth = 520
	sections := look.Grid(columnWidth, look.Margin)
	page := look.Page(c.lessonsCard(), sections)
	for _, parts := range rulesParts(game.Text, diagrams{c, page, c.Start}) {
		sections.Objects = append(sections.Objects, look.Card(parts...))
	}
	s.Nav.Open(nav.Page{Content: nav.Under(bar, page)})
}

// Alone is a game's rules with no way to its lessons, for reading during a match.
func (s *Screen) Alone(game games.Entry) fyne.CanvasObject {
	column := look.Column(look.Margin)
	page := look.Page(column)
	column.Objects = slices.Concat(rulesParts(game.Text, diagrams{course{s, game}, page, func(int) {}})...)
	return page
}

// A course is one game's lessons.
type course struct {
	screen *Screen
	game   games.Entry
}

func (c course) Start(number int) {
	lesson, err := study.Lesson(c.screen.Env, c.game, number, c)
	c.screen.Report(err)
	if err == nil {
		c.screen.ShowLesson(lesson)
	}
}

// Play starts a newcomer against the gentlest opponent, and leaves the choice for Play now alone.
func (c course) Play() {
	choice := home.Choice{Game: c.game.Name, Opponent: home.VersusComputer, LocalTime: "none", Colour: "white"}
	conditions, err := choice.Conditions()
	c.screen.Report(err)
	if err == nil {
		c.screen.StartLocal(conditions, [2]table.Player{lockstep.Guest: table.Computer(1)})
	}
}

func (c course) Leave() {
	c.screen.Env.Host.LeaveNow(nav.Play)
	c.screen.Open(c.game)
}

// lessonsCard ticks those that are solved, and stresses the first that is not.
func (c course) lessonsCard() fyne.CanvasObject {
	row, allSolved := look.Flow(), true
	for number, l := range learn.Lessons(c.game.Name) {
		button := look.NewButton(fmt.Sprintf("%d. %s", number+1, words.Lookup(l.Title)), func() { c.Start(number) })
		if c.screen.Env.Home.Settings.Get().Solved(c.game.Name, l.Title) {
			button.Icon = art.Icon("tick")
		} else if allSolved {
			button.Importance, allSolved = widget.HighImportance, false
		}
		row.Add(button)
	}
	return look.Card(look.Caption(words.Say("Lessons"),
		words.Say("Each takes a move or three. The full rules are below.")), row)
}

// rulesParts gives the parts of each section of a rules text. Fyne's own Markdown leaves no space between paragraphs.
func rulesParts(text string, figures diagrams) (all [][]fyne.CanvasObject) {
	const beforeHeading = "\n## "
	// A figure names its section in English, so the translation's sections are matched by their order.
	english := strings.Split(text, beforeHeading)
	for i, section := range strings.Split(words.Lookup(text), beforeHeading) {
		heading, body, _ := strings.Cut(section, "\n")
		var parts []fyne.CanvasObject
		if i > 0 {
			parts = append(parts, look.Strong(heading))
		}
		for paragraph := range strings.SplitSeq(strings.ReplaceAll(body, "\n- ", "\n\n"), "\n\n") {
			if fields := strings.Fields(paragraph); len(fields) > 0 {
				parts = append(parts, look.Body(strings.Join(fields, " ")))
			}
		}
		if i == 0 {
			parts = append(parts, figures.under("")...)
		} else if i < len(english) {
			name, _, _ := strings.Cut(english[i], "\n")
			parts = append(parts, figures.under(name)...)
		}
		all = append(all, parts)
	}
	return all
}
