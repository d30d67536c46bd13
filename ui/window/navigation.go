package window

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
)

type tab int

const (
	playTab tab = iota
	lobbyTab
	inviteTab
	tourneyTab
	historyTab
	settingsTab
)

var tabTitles = [...]string{"Play", "Lobby", "Invite", "Tourney", "History", "Settings"}

// navigation is a rail on the left of a wide window, and a bar under a tall one.
type navigation struct {
	current tab
	items   [len(tabTitles)]tabItem
}

type tabItem struct {
	*fyne.Container
	button *look.Button
	label  *look.Text
}

func newNavigation(show func(tab)) *navigation {
	n := &navigation{}
	for t, title := range tabTitles {
		button, icon := look.NewButton("", func() { show(tab(t)) }), widget.NewIcon(art.Icon(strings.ToLower(title)))
		label := look.Small(title).Lines(1).Centred()
		label.Points = 12
		n.items[t] = tabItem{look.Custom(button.MinSize, func(size fyne.Size) {
			button.Resize(size)
			look.Place(icon, size.Width/2-12, size.Height/2-21, 24, 24)
			look.Place(label, 0, size.Height/2+4, size.Width, 18)
		}, button, icon, label), button, label}
	}
	return n
}

func (n *navigation) mark(current tab) {
	n.current = current
	for t, item := range n.items {
		item.button.Importance, item.label.Colour, item.label.Style.Bold = widget.LowImportance, look.Muted, tab(t) == current
		if tab(t) == current {
			item.button.Importance, item.label.Colour = widget.MediumImportance, theme.ColorNameForeground
		}
		item.Refresh()
	}
}

// count shows how many other players the lobby holds, on every screen.
func (n *navigation) count(players int) {
	title := tabTitles[lobbyTab]
	if players > 0 {
		title = fmt.Sprint(title, " ", players)
	}
	n.items[lobbyTab].label.Set(title)
}

func (n *navigation) around(content fyne.CanvasObject) *fyne.Container {
	const railWidth, itemHeight, margin, logoSide = 92, 58, 4, 52
	plate, logo := look.NewPlate(look.Surface), canvas.NewImageFromResource(art.Logo())
	objects := []fyne.CanvasObject{content, plate, logo}
	for _, item := range n.items {
		objects = append(objects, item.Container)
	}
	return look.Custom(smallestWindow, func(size fyne.Size) {
		// The plate runs past the window's edges, which hides its round corners.
		const overhang = 12
		look.SetVisible(logo, size.Width > size.Height && size.Height > 470)
		if size.Width <= size.Height {
			top, width := size.Height-itemHeight-2*margin, size.Width/float32(len(n.items))
			look.Place(content, 0, 0, size.Width, top)
			look.Place(plate, -overhang, top, size.Width+2*overhang, itemHeight+2*overhang)
			for t, item := range n.items {
				look.Place(item.Container, float32(t)*width, top+margin, width, itemHeight)
			}
			return
		}
		look.Place(content, railWidth, 0, size.Width-railWidth, size.Height)
		look.Place(plate, -overhang, -overhang, railWidth+overhang, size.Height+2*overhang)
		look.Place(logo, (railWidth-logoSide)/2, 14, logoSide, logoSide)
		top := float32(2 * margin)
		if logo.Visible() {
			top += logoSide + 20
		}
		step := min(itemHeight+margin, whole((size.Height-top)/float32(len(n.items))))
		for t, item := range n.items {
			look.Place(item.Container, margin, top+float32(t)*step, railWidth-2*margin, step-margin)
		}
	}, objects...)
}

func smallestWindow() fyne.Size { return fyne.NewSquareSize(320) }
