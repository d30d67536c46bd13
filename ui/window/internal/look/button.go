package look

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/art"
)

// A Button is Fyne's, made fit for the keyboard: it scrolls into sight when Tab reaches it, takes Enter, and passes
// other keys on.
type Button struct {
	widget.Button
	Name   string // what it is called if it shows no text
	Chosen bool   // a frame marks it, as colour alone must not

	focused bool
}

// Label is its text, or else its name.
func (b *Button) Label() string { return cmp.Or(b.Text, b.Name) }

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

// Tile is a button with a face of its own, which must take no presses.
func Tile(name string, face fyne.CanvasObject, tapped func()) (*fyne.Container, *Button) {
	b := NewButton("", tapped)
	b.Name = name
	return container.NewStack(b, face), b
}

// Choose marks it, or takes the mark away.
func (b *Button) Choose(chosen bool) {
	if b.Chosen != chosen {
		b.Chosen = chosen
		b.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	r := &buttonRenderer{WidgetRenderer: b.Button.CreateRenderer(), button: b}
	r.colour()
	return r
}

// buttonRenderer adds two frames. Fyne's own tint for the focus cannot be seen on a primary button.
type buttonRenderer struct {
	fyne.WidgetRenderer
	button       *Button
	chosen, ring canvas.Rectangle
}

func (r *buttonRenderer) Objects() []fyne.CanvasObject {
	objects := r.WidgetRenderer.Objects()
	if r.button.Chosen {
		// It goes over the background, and under the label.
		objects = slices.Insert(slices.Clone(objects), 1, fyne.CanvasObject(&r.chosen))
	}
	if r.button.focused {
		objects = append(slices.Clip(objects), &r.ring)
	}
	return objects
}

func (r *buttonRenderer) Layout(size fyne.Size) {
	const inset = 3
	r.WidgetRenderer.Layout(size)
	r.chosen.Resize(size)
	Place(&r.ring, inset, inset, size.Width-2*inset, size.Height-2*inset)
}

func (r *buttonRenderer) Refresh() {
	r.colour()
	r.WidgetRenderer.Refresh()
}

func (r *buttonRenderer) colour() {
	ink := cmp.Or(map[widget.Importance]fyne.ThemeColorName{
		widget.HighImportance: theme.ColorNameForegroundOnPrimary, widget.DangerImportance: theme.ColorNameForegroundOnError,
	}[r.button.Importance], theme.ColorNameForeground)
	r.ring.StrokeColor, r.ring.StrokeWidth, r.ring.CornerRadius = theme.Color(ink), 2, Gap-2
	r.chosen.FillColor, r.chosen.StrokeColor = theme.Color(Selected), theme.Color(theme.ColorNamePrimary)
	r.chosen.StrokeWidth, r.chosen.CornerRadius = 2, Gap
}

// FocusGained implements fyne.Focusable.
func (b *Button) FocusGained() {
	b.focused = true
	b.Button.FocusGained()
	reveal(b)
}

// FocusLost implements fyne.Focusable.
func (b *Button) FocusLost() {
	b.focused = false
	b.Button.FocusLost()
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
