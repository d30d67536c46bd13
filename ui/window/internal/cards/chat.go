package cards

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
)

// ChatLength bounds the lines on screen. The record keeps them all.
const ChatLength = 50

// A Chat is lines of talk over an input.
type Chat struct {
	Box *fyne.Container
	// OnSay is given what was typed, and calls sent once that is said. Until it is set, nothing can be.
	OnSay func(text string, sent func())

	lines  *List
	scroll *container.Scroll
}

// NewChat makes an empty chat.
func NewChat() *Chat {
	c, input := &Chat{lines: NewList(2)}, look.NewInput(words.Say("Say something"))
	c.scroll = container.NewVScroll(look.Inset(4, c.lines.Container))
	input.OnSubmitted = func(text string) {
		if c.OnSay != nil && text != "" {
			c.OnSay(text, func() { input.SetText(strings.TrimPrefix(input.Text, text)) })
		}
	}
	c.Box = container.NewBorder(nil, input, nil, nil, c.scroll)
	return c
}

// Show keeps the lines that are already on screen.
func (c *Chat) Show(texts []string) {
	var items []Item
	for _, text := range texts[max(0, len(texts)-ChatLength):] {
		items = append(items, Item{text, func() fyne.CanvasObject { return look.Body(text) }})
	}
	if c.lines.Show(items) {
		c.scroll.Refresh()
		c.scroll.ScrollToBottom()
	}
}
