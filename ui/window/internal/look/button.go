package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/art"
)

// A Button is Fyne's, made fit for the keyboard: it scrolls into sight when Tab reaches it, takes Enter, and passes
// other keys on.
type Button struct{ widget.Button }

// NewButton makes a plain button.
func NewButton(label string, tapped func()) *Button {
	b := &Button{}
	b.ExtendBaseWidget(b)
	b.Text, b.OnTapped = label, tapped
	return b
}

// Primary is the button that a screen expects to be pressed.
func Primary(label string, tapped func()) *Button {
	b := NewButton(label, tapped)
	b.Importance = widget.HighImportance
	return b
}

// IconButton is a quiet button with one of the project's symbols.
func IconButton(icon string, tapped func()) *Button {
	b := NewButton("", tapped)
	b.Icon, b.Importance = art.Icon(icon), widget.LowImportance
	return b
}

// FocusGained implements fyne.Focusable.
func (b *Button) FocusGained() {
	b.Button.FocusGained()
	reveal(b)
}

// TypedKey implements fyne.Focusable.
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	if presses(key) {
		b.Tapped(nil)
	} else {
		passKey(b, key)
	}
}

// TypedRune implements fyne.Focusable.
func (b *Button) TypedRune(r rune) { passRune(b, r) }

// A Check is Fyne's, made fit for the keyboard as a Button is.
type Check struct{ widget.Check }

// NewCheck makes a check box.
func NewCheck(label string, changed func(bool)) *Check {
	c := &Check{}
	c.ExtendBaseWidget(c)
	c.Text, c.OnChanged = label, changed
	return c
}

// FocusGained implements fyne.Focusable.
func (c *Check) FocusGained() {
	c.Check.FocusGained()
	reveal(c)
}

// TypedKey implements fyne.Focusable.
func (c *Check) TypedKey(key *fyne.KeyEvent) {
	if presses(key) {
		c.SetChecked(!c.Checked)
	} else {
		passKey(c, key)
	}
}

// TypedRune implements fyne.Focusable.
func (c *Check) TypedRune(r rune) { passRune(c, r) }
