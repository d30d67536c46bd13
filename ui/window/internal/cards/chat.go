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

	// OnGrown is called when it wants more room, and may be nil.
	OnGrown func()

	lines  *List
	input  *look.Input
	scroll *container.Scroll
}

// NewChat makes an empty chat.
func NewChat() *Chat {
	input := look.NewInput(words.Say("Say something"))
	c := &Chat{lines: NewList(0), input: input}
	c.scroll = container.NewVScroll(c.lines.Container)
	input.OnSubmitted = func(text string) {
		if c.OnSay != nil && text != "" {
			c.OnSay(text, func() { input.SetText(strings.TrimPrefix(input.Text, text)) })
		}
	}
	c.Box = look.Custom(input.MinSize, c.arrange, c.scroll, input)
	return c
}

func lineHeight() float32 { return look.Body("").Natural().Height }

// arrange shows whole lines only, with the last in sight.
func (c *Chat) arrange(size fyne.Size) {
	free := look.Rect(0, 0, size.Width, size.Height)
	free.Bottom(c.input.MinSize().Height, look.Tight).Holds(c.input)
	free.X, free.Width = look.Tight, size.Width-2*look.Tight
	height := look.Whole((free.Height+1)/lineHeight()) * lineHeight()
	look.SetVisible(c.scroll, height > 0)
	free.Bottom(min(height, look.HeightAt(c.lines.Container, free.Width)), 0).Holds(c.scroll)
	c.scroll.Refresh()
	c.scroll.ScrollToBottom()
}

// HeightAt is what it needs at a width for its input and its last few lines: none until it is used.
func (c *Chat) HeightAt(width float32, mostLines int) float32 {
	if len(c.lines.Objects) == 0 {
		return c.input.MinSize().Height
	}
	lines := min(look.HeightAt(c.lines.Container, width-2*look.Tight), float32(mostLines)*lineHeight())
	return c.input.MinSize().Height + look.Tight + lines
}

// Show keeps the lines that are already on screen.
func (c *Chat) Show(texts []string) {
	var items []Item
	for _, text := range texts[max(0, len(texts)-ChatLength):] {
		items = append(items, Item{text, func() fyne.CanvasObject { return look.Body(text) }})
	}
	if c.lines.Show(items) {
		if c.OnGrown != nil {
			c.OnGrown()
		}
		c.arrange(c.Box.Size())
	}
}
