package window

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine/games"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

func learnScreen(s *shell, entry games.Entry) screen {
	bar := look.RowAround(1, look.IconButton("back", func() { s.show(playTab) }), look.Heading(entry.Title).Lines(1),
		look.Primary("Try it", func() { s.start(entry.Name, app.VersusComputer) }))
	return screen{content: container.NewBorder(look.Readable(bar), nil, nil, nil, look.Page(rulesCards(entry.Text)...))}
}

// rulesCards gives each section of a rules text a card. Fyne's own Markdown leaves no space between paragraphs.
func rulesCards(text string) (cards []fyne.CanvasObject) {
	for i, section := range strings.Split(text, "\n## ") {
		heading, body, _ := strings.Cut(section, "\n")
		var parts []fyne.CanvasObject
		if i > 0 {
			parts = append(parts, look.Strong(heading))
		}
		for paragraph := range strings.SplitSeq(strings.ReplaceAll(body, "\n- ", "\n\n"), "\n\n") {
			if words := strings.Fields(paragraph); len(words) > 0 {
				parts = append(parts, look.Body(strings.Join(words, " ")))
			}
		}
		cards = append(cards, look.Card(parts...))
	}
	return cards
}
