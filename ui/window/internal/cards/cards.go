// Package cards draws notices and actions: as buttons, cards, lists and a chat. It knows no screen and no match.
package cards

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

var importances = [...]widget.Importance{
	notice.Usual: widget.MediumImportance, notice.Quiet: widget.LowImportance,
	notice.Strong: widget.HighImportance, notice.Danger: widget.DangerImportance,
}

// Dress has a button stand for an action.
func Dress(b *look.Button, a notice.Action) *look.Button {
	b.OnTapped = a.Do
	if b.Text != a.Label || b.Importance != importances[a.Weight] {
		b.Text, b.Importance = a.Label, importances[a.Weight]
		b.Refresh()
	}
	if a.Do == nil {
		b.Disable()
	} else {
		b.Enable()
	}
	return b
}

// Buttons makes one for each action.
func Buttons(actions ...notice.Action) (objects []fyne.CanvasObject) {
	for _, a := range actions {
		objects = append(objects, Dress(look.NewButton("", nil), a))
	}
	return objects
}

// Flow is buttons that wrap like words.
func Flow(actions ...notice.Action) *fyne.Container { return look.Flow(Buttons(actions...)...) }

// Row is a card with its buttons beside its words.
func Row(title, detail string, actions ...notice.Action) fyne.CanvasObject {
	return look.Card(look.Row(look.Caption(title, detail), Buttons(actions...)...))
}

// Submitted is an input with a button that does what Enter does.
func Submitted(input *look.Input, label string) fyne.CanvasObject {
	return look.Row(input, look.NewButton(label, func() { input.OnSubmitted(input.Text) }))
}

// Notice is the card of a notice that has no offer.
func Notice(n notice.Notice) fyne.CanvasObject {
	if n.Title != "" {
		return Row(n.Title, n.Detail, n.Actions...)
	}
	text := look.Body(n.Detail).Lines(8)
	if n.Alarming {
		text.Colour = theme.ColorNameError
	}
	return look.Card(look.Row(text, Buttons(n.Actions...)...))
}
