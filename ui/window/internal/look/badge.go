package look

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Badge is a small count at the corner of an icon. It takes no presses, and is hidden at zero.
type Badge struct {
	widget.BaseWidget
	Count int

	digits *Text
}

// BadgeSide is a badge's height, and its least width.
const BadgeSide = 18

// NewBadge makes one that is hidden.
func NewBadge() *Badge {
	const points = 11
	b := &Badge{digits: newText("", points, true, theme.ColorNameForegroundOnPrimary).At(points).Centred()}
	b.ExtendBaseWidget(b)
	b.Hidden = true
	return b
}

// Set changes the count.
func (b *Badge) Set(count int) {
	const most = 99
	b.Count = count
	b.digits.Set(fmt.Sprint(min(count, most)))
	b.Resize(fyne.NewSize(max(BadgeSide, b.digits.Natural().Width+Gap), BadgeSide))
	SetVisible(b, count > 0)
}

// CreateRenderer implements fyne.Widget.
func (b *Badge) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(NewPatch(theme.ColorNamePrimary, BadgeSide/2), Inset(1, b.digits)))
}

// On puts the badge at a button's top right corner.
func (b *Badge) On(button fyne.CanvasObject) *fyne.Container {
	return Custom(button.MinSize, func(size fyne.Size) {
		button.Resize(size)
		b.Move(fyne.NewPos(size.Width-BadgeSide-Tight/2, Tight/2))
	}, button, b)
}
