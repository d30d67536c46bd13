package window

import (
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
	lines  *fyne.Container
	scroll *container.Scroll
	input  *look.Input
	count  int
}

func newChat(say func(string) bool) *chat {
	c := &chat{lines: look.Column(2), input: look.NewInput("Say something")}
	c.scroll = container.NewVScroll(look.Inset(4, c.lines))
	c.input.OnSubmitted = func(text string) {
		if say(text) {
			c.input.SetText("")
		}
	}
	c.box = container.NewBorder(nil, c.input, nil, nil, c.scroll)
	return c
}

func (c *chat) show(said []lockstep.Said, name func(engine.Side) string) {
	if len(said) == c.count {
		return
	}
	lines := c.lines.Objects
	for _, line := range said[max(c.count, len(said)-maxChatShown):] {
		lines = append(lines, look.Body(name(line.Side)+": "+line.Text))
	}
	c.count = len(said)
	look.Fill(c.lines, lines[max(0, len(lines)-maxChatShown):]...)
	c.scroll.Refresh()
	c.scroll.ScrollToBottom()
}

func (m *matchScreen) say(text string) bool {
	return m.table != nil && text != "" && m.do(lockstep.Say{Text: text})
}
