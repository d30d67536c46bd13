package history

import (
	"context"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/collection"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// A page asks the collection what the screen's criteria say, and shows the answer.
type page struct {
	*frame
	screen *Screen
	thread *thread.Thread

	status      *look.Text
	clear, menu *look.Button
	notes       *cards.List // what cannot be read, and what to do with an empty list
	faulty      cards.Section
	list        *list

	faults      collection.Faults
	found       found
	cancel      context.CancelFunc // of the latest search
	leftForGame bool
}

func newPage(s *Screen) *page {
	const buttonWidth = 110
	p := &page{screen: s, thread: s.Thread.Child(), notes: cards.NewList(look.Gap), cancel: func() {}}
	p.status = look.Small(words.Say("Checking the records…")).Lines(3)
	p.clear = look.NewButton(words.Say("Clear"), func() { s.find(criteria{}) })
	p.menu = look.NewButton(words.Say("Export or delete"), func() { p.found.menu() })
	p.clear.Hide()
	p.menu.Hide()
	p.list = newList(func() *row { return newRow(p.open, func(e collection.Entry) { p.found.menuOf(e) }) }, p.fill,
		func() (top, height float32) { return p.sightOf(p.list.box) })
	buttons := s.buttons()
	top := look.Beside(look.Heading(words.Say("History")), cards.Flow(buttons...), float32(len(buttons))*buttonWidth)
	p.frame = newFrame(top, input(words.Say("Search by player"), &s.criteria.player, p.changed),
		s.criteria.form(s.Dialogs, p.changed), p.list.place,
		look.Row(p.status, p.clear, p.menu), p.notes.Container, p.list.box)
	p.main.OnScrolled = func(to fyne.Position) {
		s.offset = to.Y
		p.list.place()
	}
	errands := s.Importer.Errands
	errands.changed = func(ended bool) {
		look.Fill(p.errands, errands.cards()...)
		p.refresh()
		if ended {
			p.reload()
		}
	}
	errands.changed(true)
	return p
}

func (p *page) open(e collection.Entry) {
	if p.found.deleted {
		p.found.menuOf(e)
		return
	}
	p.leftForGame = true
	p.screen.open(e)
}

func (p *page) fill(r *row, e *collection.Entry) {
	var names person.Namer
	if m := e.Match; m != nil {
		names = p.screen.People.Among(person.Of(m.Players[0]), person.Of(m.Players[1]))
	}
	r.show(e, names, p.found.deleted)
}

// reload looks at every file, which a mere search does not.
func (p *page) reload() {
	p.thread.Background(func() func() {
		faults, err := p.screen.Collection.Update(p.thread.Context(), func(done float64) {
			p.thread.Post(func() { p.status.Set(words.Say("Indexing your games: %d%%", int(100*done))) })
		})
		return func() {
			p.screen.Report(err)
			p.faults = faults
			p.search()
		}
	})
}

func (p *page) changed() {
	p.screen.offset = min(p.screen.offset, p.list.box.Position().Y)
	p.search()
}

func (p *page) search() {
	p.cancel()
	s := p.screen
	look.SetVisible(p.clear, !s.criteria.empty())
	q, err := s.criteria.query()
	if err != nil {
		p.show(found{}, collection.Page{}, nil, notice.Sentence(err))
		return
	}
	ctx, cancel := context.WithCancel(p.thread.Context())
	p.cancel = cancel
	f := found{screen: s, in: s.searched(), query: q, deleted: s.criteria.source == deleted}
	read := func(block int, then func(collection.Page)) {
		p.thread.Background(func() func() {
			part, err := f.in.Search(ctx, q, block*blockLength, blockLength)
			return func() {
				if ctx.Err() == nil {
					s.Report(err)
					then(part)
				}
			}
		})
	}
	read(0, func(first collection.Page) {
		f.total = first.Total
		status := words.Count(f.total, "%d game", "%d games")
		if s.criteria.label != "" {
			status = describe.List(s.criteria.label, status)
		}
		p.show(f, first, func(block int) {
			read(block, func(part collection.Page) { p.list.take(block, part.Entries) })
		}, status)
	})
}

func (p *page) show(f found, first collection.Page, fetch func(block int), status string) {
	offset := p.screen.offset
	p.found = f
	p.status.Set(status)
	look.SetVisible(p.menu, f.total > 0)
	p.list.reset(first, fetch)
	p.showNotes()
	p.main.ScrollToOffset(fyne.NewPos(0, offset))
	p.list.place()
}

func (p *page) showNotes() {
	s := p.screen
	var items []cards.Item
	for _, m := range p.faults.Matches {
		items = append(items, cards.NewItem(m.ID.String(), func() fyne.CanvasObject { return s.MatchRow(m) }))
	}
	for _, err := range p.faults.Games {
		items = append(items, cards.RowItem("", words.Say("An imported game cannot be read"), notice.Sentence(err)))
	}
	items = p.faulty.Of(words.Say("Damaged"), items, p.showNotes)
	switch {
	case p.found.in == nil || p.found.total > 0:
	case !s.criteria.empty():
		items = []cards.Item{cards.CardItem(words.Say("No game fits"), words.Say("Change the filters, or clear them."))}
	case items == nil:
		items = []cards.Item{cards.CardItem(words.Say("No matches yet"), words.Say("Every match that you play is kept here."),
			notice.Primary(words.Say("Play"), func() { s.Nav.Show(nav.Play) }))}
	}
	p.notes.Show(items)
	look.SetVisible(p.notes.Container, len(items) > 0)
	p.refresh()
}
