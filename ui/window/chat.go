package window

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/ui/window/internal/look"
)

// maxChatShown bounds the lines on screen. The record keeps them all.
const maxChatShown = 50

type chat struct {
	box    *fyne.Container
	lines  *list
	scroll *container.Scroll
	input  *look.Input
}

func newChat(say func(string) bool) *chat {
	c := &chat{lines: newList(2), input: look.NewInput("Say something")}
	c.scroll = container.NewVScroll(look.Inset(4, c.lines.Container))
	c.input.OnSubmitted = func(text string) {
		if say(text) {
			c.input.SetText("")
		}
	}
	c.box = container.NewBorder(nil, c.input, nil, nil, c.scroll)
	return c
}

// show keeps the lines that are already on screen.
func (c *chat) show(texts []string) {
	texts = texts[max(0, len(texts)-maxChatShown):]
	if c.lines.show(len(texts), func(i int) string { return texts[i] }, func(i int) fyne.CanvasObject { return look.Body(texts[i]) }) {
		c.scroll.Refresh()
		c.scroll.ScrollToBottom()
	}
}

func (m *matchScreen) muted(side engine.Side) bool {
	return m.shell.home.Settings().Mutes(m.view.Players[side].Key)
}

func (m *matchScreen) showChat() {
	var texts []string
	for _, line := range m.view.Chat[max(0, len(m.view.Chat)-maxChatShown):] {
		if !m.muted(line.Side) {
			texts = append(texts, m.name(line.Side)+": "+line.Text)
		}
	}
	m.chat.show(texts)
}

// newLobbyChat also gives the function that brings it up to date.
func newLobbyChat(s *shell) (*chat, func()) {
	c := newChat(func(text string) bool {
		network := s.network()
		if network == nil || strings.TrimSpace(text) == "" {
			return false
		}
		err := network.Say(text)
		s.report(err)
		return err == nil
	})
	return c, func() {
		var texts []string
		if network := s.network(); network != nil {
			for _, line := range network.Chat() {
				texts = append(texts, lockstep.Label(line.Name, line.From)+": "+line.Text)
			}
		}
		c.show(texts)
	}
}

func chatScreen(s *shell) screen {
	c, refresh := newLobbyChat(s)
	return screen{content: container.NewBorder(look.Readable(s.backBar("Chat")), nil, nil, nil, look.Readable(c.box)), refresh: refresh}
}

func (m *matchScreen) say(text string) bool {
	return m.table != nil && text != "" && m.settle(m.table.Do(m.ownSide(), lockstep.Say{Text: text}))
}
