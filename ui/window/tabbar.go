package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"rookery/engine/message"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/art"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

var (
	tabTitles = [...]string{
		message.Fixed("Play"), message.Fixed("Lobby"), message.Fixed("Invite"),
		message.Fixed("Tourney"), message.Fixed("History"), message.Fixed("Settings"),
	}
	tabIcons = [len(tabTitles)]string{"play", "lobby", "invite", "tourney", "history", "settings"}
)

// A tabBar is a rail on the left of a wide window, and a bar under a tall one.
type tabBar struct {
	current nav.Tab
	items   [len(tabTitles)]tabItem
}

type tabItem struct {
	*fyne.Container
	button *look.Button
	label  *look.Text
	badge  *look.Badge
}

func newTabBar(show func(nav.Tab)) *tabBar {
	b := &tabBar{}
	for t, title := range tabTitles {
		button, icon := look.NewButton("", func() { show(nav.Tab(t)) }), widget.NewIcon(art.Icon(tabIcons[t]))
		label, badge := look.Small(words.Lookup(title)).At(12).Centred().Snug(), look.NewBadge()
		b.items[t] = tabItem{look.Custom(button.MinSize, func(size fyne.Size) {
			button.Resize(size)
			look.Place(icon, size.Width/2-12, size.Height/2-21, 24, 24)
			look.Place(label, 0, size.Height/2+4, size.Width, 18)
			badge.Move(icon.Position().AddXY(look.BadgeSide, -6))
		}, button, icon, label, badge), button, label, badge}
	}
	return b
}

func (b *tabBar) relabel() {
	for t, item := range b.items {
		item.label.Set(words.Lookup(tabTitles[t]))
	}
}

func (b *tabBar) mark(current nav.Tab) {
	b.current = current
	for t, item := range b.items {
		item.button.Importance = widget.LowImportance
		item.label.Colour = look.Muted
		item.label.Style.Bold = nav.Tab(t) == current
		if nav.Tab(t) == current {
			item.button.Importance, item.label.Colour = widget.MediumImportance, theme.ColorNameForeground
		}
		item.Refresh()
	}
}

// count shows how many other players the lobby holds, on every screen.
func (b *tabBar) count(players int) { b.items[nav.Lobby].badge.Set(players) }

func (b *tabBar) around(content fyne.CanvasObject) *fyne.Container {
	const railWidth, itemHeight, margin, logoSide = 92, 58, 4, 52
	plate, logo := look.NewPlate(look.Surface), canvas.NewImageFromResource(art.Logo())
	objects := []fyne.CanvasObject{content, plate, logo}
	for _, item := range b.items {
		objects = append(objects, item.Container)
	}
	return look.Custom(look.SmallestWindow, func(size fyne.Size) {
		// The plate runs past the window's edges, which hides its round corners.
		const overhang = 12
		look.SetVisible(logo, size.Width > size.Height && size.Height > 470)
		if size.Width <= size.Height {
			top, width := size.Height-itemHeight-2*margin, size.Width/float32(len(b.items))
			look.Place(content, 0, 0, size.Width, top)
			look.Place(plate, -overhang, top, size.Width+2*overhang, itemHeight+2*overhang)
			for t, item := range b.items {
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
		step := min(itemHeight+margin, look.Whole((size.Height-top)/float32(len(b.items))))
		for t, item := range b.items {
			look.Place(item.Container, margin, top+float32(t)*step, railWidth-2*margin, step-margin)
		}
	}, objects...)
}
