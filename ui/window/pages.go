package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// pages is the navigation between the screens that lie beside the tab bar. It implements nav.Navigator.
type pages struct {
	canvas   fyne.Canvas
	changed  func()
	builders [len(tabTitles)]func() nav.Page

	tabs  *tabBar
	body  *fyne.Container
	page  nav.Page
	isTab bool // the page is a tab's own, and not one that was opened from it
}

func newPages(canvas fyne.Canvas, changed func()) *pages {
	p := &pages{canvas: canvas, changed: changed, body: container.NewStack()}
	p.tabs = newTabBar(p.Show)
	return p
}

func (p *pages) Current() nav.Tab { return p.tabs.current }
func (p *pages) LayOut()          { p.body.Refresh() }

func (p *pages) Show(t nav.Tab) {
	p.tabs.mark(t)
	p.Open(p.builders[t]())
	p.isTab = true
}

func (p *pages) Open(page nav.Page) {
	p.canvas.Unfocus()
	p.page, p.isTab = page, false
	look.Fill(p.body, page.Content)
	p.changed()
}

// back reports whether there was anywhere to go back to.
func (p *pages) back() bool {
	switch {
	case !p.isTab:
		p.Show(p.Current())
	case p.Current() != nav.Play:
		p.Show(nav.Play)
	default:
		return false
	}
	return true
}
