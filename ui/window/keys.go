package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/mobile"
	"fyne.io/fyne/v2/layout"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

func pageKeys() [][2]string {
	return [][2]string{
		{words.Say("1 to 6"), words.Say("Go to a tab")},
		{words.Say("Up, Down"), words.Say("Scroll; also the page keys")}, {words.Say("Esc"), words.Say("Go back")},
	}
}

func commonKeys() [][2]string {
	return [][2]string{{words.Say("Tab"), words.Say("Next button; Enter presses it")}, {"?", words.Say("Show this list")}}
}

// A keyboard takes the keys that no control has taken, and sends each to whatever is in front.
type keyboard struct {
	canvas fyne.Canvas
	stage  *stage
}

func (k keyboard) typedKey(key *fyne.KeyEvent) {
	inMatch := k.stage.match != nil && k.canvas.Overlays().Top() == nil
	switch {
	case key.Name == mobile.KeyBack:
		wentBack := k.goBack()
		if driver, onPhone := fyne.CurrentApp().Driver().(mobile.Driver); onPhone && !wentBack {
			driver.GoBack()
		}
	case key.Name == fyne.KeyBackspace, key.Name == fyne.KeyEscape && !inMatch:
		k.goBack()
	case inMatch:
		k.stage.match.TypedKey(key.Name)
	default:
		look.ScrollKey(k.canvas, key.Name)
	}
}

// goBack closes whatever is in front, and reports whether there was anything.
func (k keyboard) goBack() bool {
	switch overlay := k.canvas.Overlays().Top(); {
	case overlay != nil:
		overlay.Hide()
	case k.stage.projector != nil:
		k.stage.leaveProjector()
	case k.stage.match != nil:
		k.stage.match.Back()
	default:
		return k.stage.pages.back()
	}
	return true
}

func (k keyboard) typedRune(r rune) {
	switch {
	case k.canvas.Overlays().Top() != nil || k.stage.projector != nil:
	case r == '?':
		k.listKeys()
	case k.stage.match != nil:
		k.stage.match.TypedRune(r)
	case '1' <= r && int(r-'1') < len(tabTitles):
		k.stage.pages.Show(nav.Tab(r - '1'))
	}
}

func (k keyboard) listKeys() {
	keys, list := pageKeys(), look.Column(4)
	if k.stage.match != nil {
		keys = k.stage.match.Keys()
	}
	for _, row := range slices.Concat(keys, commonKeys()) {
		key := container.New(layout.NewGridWrapLayout(fyne.NewSize(96, 22)), look.Strong(row[0]))
		list.Add(look.RowAround(1, key, look.Small(row[1])))
	}
	k.stage.env.Dialogs.PopUp(words.Say("Keys"), list)
}
