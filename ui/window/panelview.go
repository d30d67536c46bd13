package window

import (
	"slices"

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
	row, toolRow  *fyne.Container
	accept        *acceptButton // beside the words, where no other button ever is

	platform platform
	notice   notice
	more     bool // a small panel shows the routine actions, and not the tools
	labels   []string
	// pressed guards every button after a press has changed them, and appeared guards the binding ones after any change.
	pressed, appeared guard
}

const (
	mostButtons = 5
	// moreLabel is no word, because a phone has no room for one beside three tools.
	moreLabel = "…"
)

// besideWords are Accept's places, the best first. The high ones are for when the other buttons have just taken two lines.
var besideWords = [...]struct{ left, high bool }{{false, false}, {true, false}, {false, true}, {true, true}}

func newPanel(s *shell, typed func(string), example string) *panel {
	p := &panel{
		platform: s.platform, title: look.Strong("").Centred(), detail: look.Small("").Centred(), input: look.NewInput("Type a move, like " + example), row: look.Flow(), toolRow: look.Flow(),
	}
	p.accept = newAcceptButton(s, len(besideWords), func() { p.arrange(p.box.Size()) })
	for range mostButtons {
		p.row.Add(look.NewButton("", nil))
		p.toolRow.Add(look.NewButton("", nil))
	}
	p.input.Hide()
	p.input.OnSubmitted, p.input.OnLeave = typed, func() { p.showInput(false) }
	plate := look.NewPlate(look.Surface)
	plate.OnTapped = func() {
		if p.title.Cut() || p.detail.Cut() {
			s.popUp("", look.Column(4, look.Strong(p.title.Content), look.Body(p.detail.Content)))
		}
	}
	p.box = look.Custom(p.row.MinSize, func(size fyne.Size) {
		plate.Resize(size)
		p.show(p.notice)
	}, plate, p.title, p.detail, p.accept.Button, p.toolRow, p.row, p.input)
	return p
}

func (p *panel) arrange(size fyne.Size) {
	const titleLine, detailLine = 22, 18
	margin := float32(6)
	if size.Height < panelHeight {
		margin = 4
	}
	free := region{margin, margin, size.Width - 2*margin, size.Height - 2*margin}
	controls := free.bottom(max(look.Touch, look.HeightAt(p.row, free.width)), 2)
	controls.holds(p.row)
	if p.toolRow.Visible() {
		free.bottom(look.HeightAt(p.toolRow, free.width), 2).holds(p.toolRow)
		p.toolRow.Move(p.toolRow.Position().SubtractXY(0, 4))
	}
	controls.bottom(p.input.MinSize().Height, 0).holds(p.input)
	if p.accept.offered() {
		p.placeAccept(&free)
	}
	// The detail may be an error, so it has first call on the room.
	limit := func(t *look.Text, lines float32) float32 {
		if n := max(1, int(lines)); n != t.MaxLines {
			t.Lines(n).Refresh()
		}
		return look.HeightAt(t, free.width)
	}
	room := free.height - titleLine
	if (p.notice.alarming || p.notice.stressed) && len(p.notice.tools) > 0 {
		room = free.height
	}
	detail := limit(p.detail, room/detailLine)
	title := limit(p.title, (free.height-detail)/titleLine)
	look.SetVisible(p.title, detail+title <= free.height+1 || room < free.height)
	if !p.title.Visible() {
		title = 0
	}
	free.top(whole((free.height-title-detail)/2), 0)
	free.top(title, 0).holds(p.title)
	free.top(detail, 0).holds(p.detail)
}

// placeAccept takes one end of the room for the words.
func (p *panel) placeAccept(words *region) {
	const width, gap = 76, 6
	place, take := besideWords[p.accept.place], words.right
	if place.left {
		take = words.left
	}
	end := take(width, gap)
	if !place.high {
		end.top(whole((end.height-look.Touch)/2), 0)
	}
	end.top(look.Touch, 0).holds(p.accept.Button)
}

func (p *panel) show(n notice) {
	p.accept.show(n.offer, func() {
		p.showWords(n)
		p.showButtons(n)
		p.arrange(p.box.Size())
	})
}

func (p *panel) showWords(n notice) {
	p.title.Set(n.title)
	switch {
	case n.alarming:
		p.detail.SetIn(n.detail, theme.ColorNameError)
	case n.stressed:
		p.detail.SetIn(n.detail, theme.ColorNameForeground)
	default:
		p.detail.SetIn(n.detail, look.Muted)
	}
}

func (p *panel) showButtons(n notice) {
	before := p.labels
	p.notice, p.labels = n, nil
	actions, tools := p.rows(n)
	p.fill(p.row, actions)
	p.fill(p.toolRow, tools)
	look.SetVisible(p.toolRow, len(tools) > 0)
	if !slices.Equal(before, p.labels) {
		p.appeared.raise(p.platform.reaction())
	}
}

// rows shares the buttons out. Where there is room for one row only, a last button changes between the two.
func (p *panel) rows(n notice) (actions, tools []action) {
	toggle := func() {
		p.more = !p.more
		p.show(p.notice)
	}
	switch {
	case len(n.tools) == 0 || p.box.Size().Height >= toolPanelHeight && len(n.actions) > 0:
		return n.actions, n.tools
	case !n.routine && len(n.tools) == 1 && len(n.actions) < 3:
		return slices.Concat(n.actions, n.tools), nil
	case !n.routine:
		return n.actions, nil
	case !p.more:
		return append(slices.Clone(n.tools), plain(moreLabel, toggle)), nil
	}
	actions = slices.Clone(n.actions)
	if slices.ContainsFunc(actions, func(a action) bool { return a.importance == widget.HighImportance }) {
		// A claim needs the room.
		actions = slices.DeleteFunc(actions, func(a action) bool { return a.label == "Hint" })
	}
	return append(actions, plain(moreLabel, toggle)), nil
}

func (p *panel) fill(row *fyne.Container, actions []action) {
	for i, button := range row.Objects {
		look.SetVisible(button, i < len(actions))
		if i < len(actions) {
			p.labels = append(p.labels, actions[i].label)
			p.guarded(actions[i]).dress(button.(*look.Button))
		}
	}
	row.Layout.Layout(row.Objects, row.Size())
}

// guarded keeps the second half of a double click from landing on whichever button the first has put in its place,
// and any press from landing on a binding button that has only just come.
func (p *panel) guarded(a action) action {
	if do := a.do; do != nil {
		a.do = func() {
			if p.pressed.raised() || a.binds && p.appeared.raised() {
				return
			}
			before := p.labels
			do()
			if !slices.Equal(before, p.labels) {
				p.pressed.raise(p.platform.doubleClick)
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
