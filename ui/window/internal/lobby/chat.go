package lobby

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/p2p"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// withChat puts the chat under the page, where it grows as it is used. A small window has a button in its place.
func withChat(page *container.Scroll, chat *cards.Chat, button fyne.CanvasObject) fyne.CanvasObject {
	const leastWidth, leastHeight, heightOfALine = 640, 480, 150
	under := look.Wide(chat.Box)
	content := look.Custom(page.MinSize, func(size fyne.Size) {
		free, roomy := look.Rect(0, 0, size.Width, size.Height), size.Width >= leastWidth && size.Height >= leastHeight
		look.SetVisible(under, roomy)
		if button.Visible() == roomy {
			look.SetVisible(button, !roomy)
			defer page.Refresh()
		}
		if roomy {
			free.Bottom(chat.HeightAt(size.Width-2*look.Break, int(size.Height/heightOfALine))+2*look.Margin, 0).Holds(under)
		}
		free.Holds(page)
	}, page, under)
	chat.OnGrown = func() { content.Layout.Layout(content.Objects, content.Size()) }
	return content
}

func (s *Screen) showChat() {
	chat, refresh := s.newChat()
	s.Nav.Open(nav.Page{
		Content: nav.Under(nav.BackBar(s.Nav, words.Say("Chat")), look.Readable(chat.Box)), Refresh: func() { refresh(true) },
	})
}

// newChat also gives the function that brings it up to date, and counts the lines that have yet to be in sight.
func (s *Screen) newChat() (*cards.Chat, func(inSight bool) (unread int)) {
	// A line may wait a moment for somebody to hear it.
	chat, lines, saying := cards.NewChat(), s.Thread.Apart(), ""
	chat.OnSay = func(text string, sent func()) {
		network := s.Connection.Network()
		if network == nil || strings.TrimSpace(text) == "" || text == saying {
			return
		}
		saying = text
		lines.InOrder(func() func() {
			err := network.Lobby.Say(text)
			return func() {
				saying = ""
				s.Report(err)
				if err == nil {
					sent()
				}
			}
		})
	}
	return chat, func(inSight bool) int {
		var lines []p2p.Line
		if network := s.Connection.Network(); network != nil {
			lines = network.Lobby.Chat()
		}
		var authors []person.Known
		for _, line := range lines {
			authors = append(authors, person.Known{Key: line.From, Name: line.Name})
		}
		names, texts := s.People.Among(authors...), make([]string, len(lines))
		for i, line := range lines {
			texts[i] = words.Say("%s: %s", names.Name(authors[i]), line.Text)
		}
		chat.Show(texts)
		if inSight && len(lines) > 0 {
			s.lastRead = lines[len(lines)-1]
		}
		for i, line := range slices.Backward(lines) {
			if line == s.lastRead {
				return len(lines) - 1 - i
			}
		}
		return len(lines)
	}
}
