package window

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"rookery/engine/games"
	"rookery/ui/internal/app"
	"rookery/ui/internal/learn"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

func learnScreen(s *shell, entry games.Entry) screen {
	bar := look.RowAround(1, look.IconButton("back", func() { s.show(playTab) }), look.Heading(entry.Title).Lines(1),
		look.NewButton("Try it", func() { s.tryGame(entry) }))
	cards := look.Column(12, lessonsCard(s, entry))
	page := look.Page(cards)
	cards.Objects = append(cards.Objects, rulesCards(entry.Text, diagrams{s, entry, page})...)
	return screen{content: container.NewBorder(look.Readable(bar), nil, nil, nil, page)}
}

// tryGame starts a newcomer against the gentlest opponent, and leaves the choice for Play now alone.
func (s *shell) tryGame(entry games.Entry) {
	conditions, err := app.Choice{Game: entry.Name, Opponent: app.VersusComputer, LocalTime: "none", Colour: "white"}.Conditions()
	s.report(err)
	if err == nil {
		s.startLocal(conditions, [2]app.Player{1: app.Computer(1)})
	}
}

// lessonsCard ticks those that are solved, and stresses the first that is not.
func lessonsCard(s *shell, entry games.Entry) fyne.CanvasObject {
	row, allSolved := look.Flow(), true
	for number, l := range learn.Lessons(entry.Name) {
		button := look.NewButton(fmt.Sprintf("%d. %s", number+1, l.Title), func() { s.startLesson(entry, number) })
		if s.home.Settings().Solved(entry.Name, l.Title) {
			button.Icon = art.Icon("tick")
		} else if allSolved {
			button.Importance, allSolved = widget.HighImportance, false
		}
		row.Add(button)
	}
	return look.Card(look.Caption("Lessons", "Each takes a move or three. The full rules are below."), row)
}

// rulesCards gives each section of a rules text a card. Fyne's own Markdown leaves no space between paragraphs.
func rulesCards(text string, figures diagrams) (cards []fyne.CanvasObject) {
	for i, section := range strings.Split(text, "\n## ") {
		heading, body, _ := strings.Cut(section, "\n")
		var parts []fyne.CanvasObject
		if i == 0 {
			heading = ""
		} else {
			parts = append(parts, look.Strong(heading))
		}
		for paragraph := range strings.SplitSeq(strings.ReplaceAll(body, "\n- ", "\n\n"), "\n\n") {
			if words := strings.Fields(paragraph); len(words) > 0 {
				parts = append(parts, look.Body(strings.Join(words, " ")))
			}
		}
		cards = append(cards, look.Card(append(parts, figures.under(heading)...)...))
	}
	return cards
}
