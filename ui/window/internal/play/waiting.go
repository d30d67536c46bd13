package play

import (
	"slices"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
)

// byPost lists the first few of the games that go by post, so that the games to choose from stay in sight.
func (s *Screen) byPost() (_ fyne.CanvasObject, update func() (changed bool)) {
	const mostYours, mostTheirs = 4, 2
	list := cards.NewList(look.Gap)
	card := look.Card(list.Container)
	card.Hide()
	return card, func() bool {
		yours, theirs := s.ByPost()
		shownYours, shownTheirs := yours[:min(len(yours), mostYours)], theirs[:min(len(theirs), mostTheirs)]
		items := slices.Concat(cards.FirstPage(yoursTitle(), shownYours), cards.FirstPage(theirsTitle(), shownTheirs))
		if all := len(yours) + len(theirs); all > len(shownYours)+len(shownTheirs) {
			label := words.Say("Show all (%d)", all)
			items = append(items, cards.NewItem(label, func() fyne.CanvasObject {
				return look.NewButton(label, s.showAllByPost)
			}))
		}
		look.SetVisible(card, len(items) > 0)
		return list.Show(items)
	}
}

func yoursTitle() string  { return words.Say("Your turn") }
func theirsTitle() string { return words.Say("Waiting for others") }

func (s *Screen) showAllByPost() {
	var yours, theirs cards.Section
	list := cards.NewList(look.Gap)
	page := look.Page(look.Card(list.Container))
	var update func()
	update = func() {
		own, others := s.ByPost()
		if list.Show(slices.Concat(yours.Of(yoursTitle(), own, update), theirs.Of(theirsTitle(), others, update))) {
			page.Refresh()
		}
	}
	s.Nav.Open(nav.Page{Content: nav.Under(nav.BackBar(s.Nav, words.Say("Slow games")), page), Refresh: update})
}
