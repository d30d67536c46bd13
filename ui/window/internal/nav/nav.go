// Package nav is how a screen names the others, and asks to be replaced by one. It knows none of them.
package nav

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/window/internal/look"
)

// A Tab is one of the screens in the navigation bar.
type Tab int

// The tabs, in order.
const (
	Play Tab = iota
	Lobby
	Invite
	Tourney
	History
	Settings
)

// A Page fills the window beside the navigation bar.
type Page struct {
	Content fyne.CanvasObject
	Refresh func() // called when the lobby, the search or the tournament changes; may be nil
}

// A Navigator changes the page.
type Navigator interface {
	// Current is the tab that is marked.
	Current() Tab
	// Show builds a tab's page anew.
	Show(Tab)
	// Open shows a page that is no tab's own.
	Open(Page)
	// LayOut makes room for a part of the page that has changed its size.
	LayOut()
}

// BackBar heads a page that was opened from one of the tabs.
func BackBar(n Navigator, title string) fyne.CanvasObject {
	return Bar(func() { n.Show(n.Current()) }, title)
}

// Bar heads a page that has its own way back.
func Bar(back func(), title string, others ...fyne.CanvasObject) fyne.CanvasObject {
	parts := []fyne.CanvasObject{look.IconButton("back", back), look.Heading(title).Snug()}
	return look.RowAround(1, append(parts, others...)...)
}

// Under keeps a bar in sight over the content.
func Under(bar, content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewBorder(look.Wide(bar), nil, nil, nil, content)
}
