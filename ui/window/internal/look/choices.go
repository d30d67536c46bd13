package look

import (
	"slices"

	"fyne.io/fyne/v2"
)

// Choices is a labelled line of buttons of which one is chosen.
func Choices[T comparable](label string, values []T, name func(T) string, current T, chosen func(T)) *fyne.Container {
	if !slices.Contains(values, current) {
		values = append(slices.Clone(values), current)
	}
	buttons, mark := ChoiceButtons(values, name, chosen)
	mark(current)
	return Labelled(label, buttons)
}

// ChoiceButtons also gives the function that marks a value, or none.
func ChoiceButtons[T comparable](values []T, name func(T) string, chosen func(T)) (*fyne.Container, func(T)) {
	line, mark := Flow(), func(T) {}
	var buttons []*Button
	for _, value := range values {
		buttons = append(buttons, NewButton(name(value), func() {
			mark(value)
			chosen(value)
		}))
		line.Objects = append(line.Objects, buttons[len(buttons)-1])
	}
	mark = marker(values, buttons)
	return line, mark
}

// Pictures is Choices with a square drawing over each name.
func Pictures[T comparable](
	label string, values []T, name func(T) string, picture func(T) fyne.CanvasObject, current T, chosen func(T),
) *fyne.Container {
	const side, width = 56, 72
	line, mark := Grid(width, Gap), func(T) {}
	var buttons []*Button
	for _, value := range values {
		drawn, caption := picture(value), Small(name(value)).At(SmallPoints).Centred()
		height := side + 2*Gap + caption.Natural().Height
		tile, button := Tile(name(value), Custom(func() fyne.Size { return fyne.NewSize(0, height) }, func(size fyne.Size) {
			Place(drawn, Whole((size.Width-side)/2), Gap, side, side)
			Place(caption, 0, side+Gap+Tight/2, size.Width, caption.Natural().Height)
		}, drawn, caption), func() {
			mark(value)
			chosen(value)
		})
		line.Objects, buttons = append(line.Objects, tile), append(buttons, button)
	}
	mark = marker(values, buttons)
	mark(current)
	return Labelled(label, line)
}

func marker[T comparable](values []T, buttons []*Button) func(T) {
	return func(current T) {
		for i, value := range values {
			buttons[i].Choose(value == current)
		}
	}
}
