// Package panel is the words and buttons beside the board, and the passing news that goes over them.
// It shows what it is given, and knows no match.
package panel

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/guard"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// A Panel shows one notice beside the board. Its buttons stay and are relabelled, so that a press
// is not lost to an update that comes between the button going down and up.
type Panel struct {
	Box           *fyne.Container
	OnPressed     func() // is told of each press
	title, detail *look.Text
	input         *look.Input // for a typed move, in the place of the buttons
	row, toolRow  *fyne.Container
	accept        *guard.Accept // beside the words, where no other button ever is

	presses *guard.Presses
	notice  notice.Notice
	size    Size
	more    bool // a small panel shows the routine actions, and not the tools
	labels  []string
	changed time.Time // when the labels last did
	pressed time.Time
	atPress []string // the labels as they were then
}

// The heights of a panel.
const (
	Height = 136
	// The column beside the board is narrower than a phone, so its buttons may take two lines under two of words.
	ColumnHeight = 146
	// With five floors, a small window has a lower panel, and a large one has a second row of buttons.
	LowHeight  = 112
	ToolHeight = 186
)

const (
	mostButtons = 5
	// moreLabel is no word, because a phone has no room for one beside three tools.
	moreLabel = "…"
)

// besideWords are Accept's places, the best first. The high ones are for when the other buttons have just taken two lines.
var besideWords = [...]struct{ left, high bool }{{false, false}, {true, false}, {false, true}, {true, true}}

// New makes an empty panel. The example is of a move that could be typed.
func New(presses *guard.Presses, d dialogs.Dialogs, typed func(string), example string) *Panel {
	p := &Panel{
		presses: presses, title: look.Strong("").Centred().Snug(), detail: look.Small("").Centred(),
		input: look.NewInput(words.Say("Type a move, like %s", example)), row: look.Flow(), toolRow: look.Flow(),
	}
	p.accept = presses.NewAccept(len(besideWords), func() { p.arrange(p.Box.Size()) })
	for range mostButtons {
		p.row.Add(look.NewButton("", nil))
		p.toolRow.Add(look.NewButton("", nil))
	}
	p.input.Hide()
	p.input.OnSubmitted, p.input.OnLeave = typed, func() { p.showInput(false) }
	plate := look.NewPlate(look.Surface)
	plate.OnTapped = func() {
		p.OnPressed()
		if p.title.Cut() || p.detail.Cut() {
			d.PopUp("", look.Column(4, look.Strong(p.title.Content), look.Body(p.detail.Content)))
		}
	}
	p.Box = look.Custom(p.row.MinSize, func(size fyne.Size) {
		plate.Resize(size)
		p.Show(p.notice)
	}, plate, p.title, p.detail, p.accept.Button, p.toolRow, p.row, p.input)
	return p
}

// A Size is that of a panel's words.
type Size uint8

// The sizes.
const (
	Small Size = iota
	Medium
	Large
)

// SetSize changes it.
func (p *Panel) SetSize(size Size) {
	if p.size != size {
		p.size = size
		p.arrange(p.Box.Size())
	}
}

func (p *Panel) arrange(size fyne.Size) {
	p.title.Sized([...]float32{look.StrongPoints, look.LeadPoints, look.HeadingPoints}[p.size])
	p.detail.Sized([...]float32{look.SmallPoints, look.StrongPoints, look.LeadPoints}[p.size])
	margin := float32(6)
	switch {
	case p.size != Small:
		margin = look.Margin
	case size.Height < Height:
		margin = look.Tight
	}
	free := look.Rect(margin, margin, size.Width-2*margin, size.Height-2*margin)
	controls := free.Bottom(max(look.Touch, look.HeightAt(p.row, free.Width)), 2)
	controls.Holds(p.row)
	if p.toolRow.Visible() {
		free.Bottom(look.HeightAt(p.toolRow, free.Width), 2).Holds(p.toolRow)
		p.toolRow.Move(p.toolRow.Position().SubtractXY(0, 4))
	}
	controls.Bottom(p.input.MinSize().Height, 0).Holds(p.input)
	if p.accept.Offered() {
		p.placeAccept(&free)
	}
	p.arrangeWords(free)
}

// enlargeTask gives a task the largest letters in which it fits under a line of the title.
func (p *Panel) enlargeTask(free look.Region) {
	usual := p.detail.Points
	p.title.Sized(usual)
	for _, points := range []float32{look.LeadPoints, look.StrongPoints, look.BodyPoints} {
		p.detail.Sized(points).Lines(0).Refresh()
		if points > usual && look.HeightAt(p.detail, free.Width)+p.title.Natural().Height <= free.Height {
			return
		}
	}
	p.detail.Sized(usual)
}

func (p *Panel) arrangeWords(free look.Region) {
	if p.notice.Task && !p.notice.Alarming {
		p.enlargeTask(free)
	}
	titleLine, detailLine := p.title.Natural().Height, p.detail.Natural().Height
	// The detail may be an error, so it has first call on the room.
	limit := func(t *look.Text, lines float32) float32 {
		if n := max(1, int(lines)); n != t.MaxLines {
			t.Lines(n).Refresh()
		}
		return look.HeightAt(t, free.Width)
	}
	room := free.Height - titleLine
	if (p.notice.Alarming || p.notice.Stressed) && len(p.notice.Tools) > 0 {
		room = free.Height
	}
	detail := limit(p.detail, room/detailLine)
	title := limit(p.title, (free.Height-detail)/titleLine)
	look.SetVisible(p.title, detail+title <= free.Height+1 || room < free.Height)
	if !p.title.Visible() {
		title = 0
	}
	free.Top(look.Whole((free.Height-title-detail)/2), 0)
	free.Top(title, 0).Holds(p.title)
	free.Top(detail, 0).Holds(p.detail)
}

// placeAccept takes one end of the room for the words.
func (p *Panel) placeAccept(room *look.Region) {
	const width, gap = 76, 6
	place, take := besideWords[p.accept.Place()], room.Right
	if place.left {
		take = room.Left
	}
	end := take(width, gap)
	if !place.high {
		end.Top(look.Whole((end.Height-look.Touch)/2), 0)
	}
	end.Top(look.Touch, 0).Holds(p.accept.Button)
}

// Show puts a notice in the place of the last.
func (p *Panel) Show(n notice.Notice) {
	p.accept.Show(n.Offer, func() {
		p.showWords(n)
		p.showButtons(n)
		p.arrange(p.Box.Size())
	})
}

func (p *Panel) showWords(n notice.Notice) {
	p.title.Set(n.Title)
	switch {
	case n.Alarming:
		p.detail.SetIn(n.Detail, theme.ColorNameError)
	case n.Stressed:
		p.detail.SetIn(n.Detail, theme.ColorNameForeground)
	default:
		p.detail.SetIn(n.Detail, look.Muted)
	}
}

func (p *Panel) showButtons(n notice.Notice) {
	before := p.labels
	p.notice, p.labels = n, nil
	actions, tools := p.rows(n)
	p.fill(p.row, actions)
	p.fill(p.toolRow, tools)
	look.SetVisible(p.toolRow, len(tools) > 0)
	if !slices.Equal(before, p.labels) {
		p.changed = time.Now()
	}
}

// rows shares the buttons out. Where there is room for one row only, a last button changes between the two.
func (p *Panel) rows(n notice.Notice) (actions, tools []notice.Action) {
	toggle := func() {
		p.more = !p.more
		p.Show(p.notice)
	}
	switch {
	case len(n.Tools) == 0 || p.Box.Size().Height >= ToolHeight && len(n.Actions) > 0:
		return n.Actions, n.Tools
	case !n.Routine && len(n.Tools) == 1 && len(n.Actions) < 3:
		return slices.Concat(n.Actions, n.Tools), nil
	case !n.Routine:
		return n.Actions, nil
	case !p.more:
		return append(slices.Clone(n.Tools), notice.Plain(moreLabel, toggle)), nil
	}
	actions = slices.Clone(n.Actions)
	if slices.ContainsFunc(actions, func(a notice.Action) bool { return a.Weight == notice.Strong }) {
		// A claim needs the room.
		actions = slices.DeleteFunc(actions, func(a notice.Action) bool { return a.Spare })
	}
	return append(actions, notice.Plain(moreLabel, toggle)), nil
}

func (p *Panel) fill(row *fyne.Container, actions []notice.Action) {
	for i, button := range row.Objects {
		look.SetVisible(button, i < len(actions))
		if i < len(actions) {
			p.labels = append(p.labels, actions[i].Label)
			cards.Dress(button.(*look.Button), p.guarded(actions[i]))
		}
	}
	row.Layout.Layout(row.Objects, row.Size())
}

// guarded keeps the second half of a double click from landing on whichever button the first has put in its place,
// and any press from landing on a binding button that has only just come.
func (p *Panel) guarded(a notice.Action) notice.Action {
	if do := a.Do; do != nil {
		a.Do = func() {
			second := p.presses.SecondClick(p.pressed) && !slices.Equal(p.atPress, p.labels)
			if second || a.Binds && p.presses.TooSoon(p.changed) {
				return
			}
			p.pressed, p.atPress = time.Now(), p.labels
			p.OnPressed()
			do()
		}
	}
	return a
}

func (p *Panel) showInput(typing bool) {
	p.input.SetText("")
	look.SetVisible(p.input, typing)
	look.SetVisible(p.row, !typing)
}

// OpenInput puts the input for a typed move in the place of the buttons, until it loses the focus.
func (p *Panel) OpenInput(on fyne.Canvas) {
	p.showInput(true)
	on.Focus(p.input)
}

// PreferActions has a small panel show the routine actions, and not the tools.
func (p *Panel) PreferActions() { p.more = true }
