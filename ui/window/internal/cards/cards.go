// Package cards draws notices and actions: as buttons, cards, lists and a chat. It knows no screen and no match.
package cards

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/art"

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
		button := Dress(look.NewButton("", nil), a)
		if a.Icon != "" {
			button.Text, button.Name, button.Icon = "", a.Label, art.Icon(a.Icon)
		}
		objects = append(objects, button)
	}
	return objects
}

// Flow is buttons that wrap like words.
func Flow(actions ...notice.Action) *fyne.Container { return look.Flow(Buttons(actions...)...) }

// Card has its buttons beside its words.
func Card(title, detail string, actions ...notice.Action) fyne.CanvasObject {
	return look.Card(look.Row(look.Caption(title, detail), Buttons(actions...)...))
}

// Row is one line of a list, with its buttons beside its words.
func Row(title, detail string, actions ...notice.Action) fyne.CanvasObject {
	return Ruled(look.Row(look.Caption(title, detail), Buttons(actions...)...))
}

// GameRow begins with a small picture of a game.
func GameRow(game, title, detail string, actions ...notice.Action) fyne.CanvasObject {
	const cover, leastWords = look.Touch + 1, 130
	described := look.RowAround(1, Cover(game, cover), look.Caption(title, detail))
	if len(actions) == 0 {
		return Ruled(described)
	}
	return Ruled(look.WithButtons(described, cover+look.Gap+leastWords, Buttons(actions...)...))
}

// Cover is a game's picture, at least so wide.
func Cover(game string, side float32) fyne.CanvasObject {
	return look.Drawing(side, func(pixels int) image.Image { return art.Cover(game, pixels) })
}

// Ruled makes a row of any content, with a hairline over it.
func Ruled(content fyne.CanvasObject) fyne.CanvasObject {
	rule := look.Rule()
	return look.Custom(func() fyne.Size { return content.MinSize().AddWidthHeight(0, look.Gap+1) }, func(size fyne.Size) {
		look.Place(rule, 0, 0, size.Width, 1)
		look.Place(content, 0, look.Gap+1, size.Width, size.Height-look.Gap-1)
	}, rule, content)
}

// Submitted is an input with a button that does what Enter does.
func Submitted(input *look.Input, label string) fyne.CanvasObject {
	return look.Row(input, look.NewButton(label, func() { input.OnSubmitted(input.Text) }))
}

// Notice is the card of a notice that has no offer.
func Notice(n notice.Notice) fyne.CanvasObject {
	if n.Title != "" {
		return Card(n.Title, n.Detail, n.Actions...)
	}
	text := look.Body(n.Detail).Lines(8)
	if n.Alarming {
		text.Colour = theme.ColorNameError
	}
	return look.Card(look.Row(text, Buttons(n.Actions...)...))
}
