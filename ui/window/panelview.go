package window

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/look"
)

// A panel shows one notice beside the board. Its buttons are kept and relabelled, so that a press
// is not lost to an update that comes between the button going down and up.
type panel struct {
	box           *fyne.Container
	title, detail *look.Text
	input         *look.Input // for a typed move, in the place of the buttons
	buttons       [4]*widget.Button
	row           *fyne.Container

	labels    []string
	settle    time.Duration
	deafUntil time.Time
}

func newPanel(typed func(string), example string, settle time.Duration) *panel {
	p := &panel{
		settle: settle, title: look.Strong("").Centred(), detail: look.Small("").Centred(), input: look.NewInput("Type a move, like " + example), row: look.Flow(),
	}
	for i := range p.buttons {
		p.buttons[i] = widget.NewButton("", nil)
		p.row.Add(p.buttons[i])
	}
	p.input.Hide()
	p.input.OnSubmitted, p.input.OnLeave = typed, func() { p.showInput(false) }
	plate := look.NewPlate(look.Surface)
	p.box = look.Custom(p.row.MinSize, func(size fyne.Size) {
		plate.Resize(size)
		p.arrange(size)
	}, plate, p.title, p.detail, p.row, p.input)
	return p
}

func (p *panel) arrange(size fyne.Size) {
	const margin, titleLine, detailLine = 6, 22, 18
	free := region{margin, margin, size.Width - 2*margin, size.Height - 2*margin}
	controls := free.bottom(max(look.Touch, look.HeightAt(p.row, free.width)), 2)
	controls.holds(p.row)
	controls.bottom(p.input.MinSize().Height, 0).holds(p.input)
	// The detail may be an error, so it has first call on the room.
	limit := func(t *look.Text, lines float32) float32 {
		if n := max(1, int(lines)); n != t.MaxLines {
			t.Lines(n).Refresh()
		}
		return look.HeightAt(t, free.width)
	}
	detail := limit(p.detail, (free.height-titleLine)/detailLine)
	title := limit(p.title, (free.height-detail)/titleLine)
	free.top(whole((free.height-title-detail)/2), 0)
	free.top(title, 0).holds(p.title)
	free.top(detail, 0).holds(p.detail)
}

func (p *panel) show(n notice) {
	p.title.Set(n.title)
	if n.alarming {
		p.detail.SetIn(n.detail, theme.ColorNameError)
	} else {
		p.detail.SetIn(n.detail, look.Muted)
	}
	p.labels = nil
	for i, button := range p.buttons {
		if look.SetVisible(button, i < len(n.actions)); i < len(n.actions) {
			p.labels = append(p.labels, n.actions[i].label)
			p.once(n.actions[i]).dress(button)
		}
	}
	p.row.Layout.Layout(p.row.Objects, p.row.Size())
	p.arrange(p.box.Size())
}

// once keeps the second half of a double click from landing on whichever button the first has put in its place.
func (p *panel) once(a action) action {
	if do := a.do; do != nil {
		a.do = func() {
			if before := p.labels; !time.Now().Before(p.deafUntil) {
				if do(); !slices.Equal(before, p.labels) {
					p.deafUntil = time.Now().Add(p.settle)
				}
			}
		}
	}
	return a
}

func (p *panel) showInput(typing bool) {
	p.input.SetText("")
	look.SetVisible(p.input, typing)
	look.SetVisible(p.row, !typing)
}
