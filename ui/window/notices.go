package window

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/attendance"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/guard"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/match"
	"rookery/ui/window/internal/match/live"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/search"
)

// A noticeBar goes under the page, so that it moves nothing that the player is about to press.
// It has the last error, and whatever calls the player to a match.
type noticeBar struct {
	challenges *search.Challenges
	attendance *attendance.Attendance

	main      *fyne.Container // the page and the bar
	box       *fyne.Container
	list      *cards.List
	accept    *guard.Accept
	countdown *look.Text // the title of the tournament's reminder
	problem   error
}

func newNoticeBar(page fyne.CanvasObject, presses *guard.Presses, o networking) *noticeBar {
	b := &noticeBar{
		challenges: o.challenges, attendance: o.attendance, list: cards.NewList(look.Gap), countdown: look.Strong(""),
	}
	b.box, b.accept = look.Readable(b.list.Container), presses.NewAccept(cardPlaces, b.layOut)
	b.main = container.NewBorder(nil, b.box, nil, nil, page)
	return b
}

func (b *noticeBar) setProblem(problem error) {
	b.problem = problem
	b.show()
}

func (b *noticeBar) show() {
	var items []cards.Item
	if n, due := b.attendance.Reminder(); due {
		// One card stays while its title changes, or a press of Ready could be lost between two seconds.
		b.countdown.Set(n.Title)
		items = append(items, cards.NewItem("reminder"+n.Detail, func() fyne.CanvasObject {
			return look.Card(look.Row(look.Column(0, b.countdown, look.Small(n.Detail)), cards.Buttons(n.Actions...)...))
		}))
	}
	for _, n := range b.attendance.News() {
		items = append(items, b.item(n))
	}
	if b.problem != nil {
		ok := notice.Plain(words.Say("OK"), func() { b.setProblem(nil) })
		items = append(items, b.item(notice.Notice{
			Detail: notice.Sentence(b.problem), Alarming: true, Actions: []notice.Action{ok},
		}))
	}
	opponent, sought := b.challenges.Notice()
	if sought {
		items = append(items, b.item(opponent))
	}
	b.accept.Show(opponent.Offer, func() {
		look.SetVisible(b.box, items != nil)
		if b.list.Show(items) {
			b.box.Refresh()
		}
		b.main.Layout.Layout(b.main.Objects, b.main.Size())
	})
}

func (b *noticeBar) item(n notice.Notice) cards.Item {
	return cards.NewItem(n.Title+n.Detail+n.Offer.Subject, func() fyne.CanvasObject {
		if n.Offer.Subject != "" {
			return challengeCard(n, b.accept)
		}
		return cards.Notice(n)
	})
}

func (b *noticeBar) layOut() {
	b.box.Refresh()
	b.main.Layout.Layout(b.main.Objects, b.main.Size())
}

// interrupt puts the same calls on a match screen's panel. One that is being played online keeps its own buttons.
func (b *noticeBar) interrupt(m *match.Screen, n *notice.Notice) {
	seat, a := m.Seat(), b.attendance
	playing := isLive(m)
	if other, sought := b.challenges.Notice(); sought && !playing {
		*n = notice.Notice{
			Title: cmp.Or(other.Title, n.Title), Detail: other.Detail, Offer: other.Offer, Actions: other.Actions,
		}
	}
	if news := a.News(); len(news) > 0 && n.Detail == "" && n.Offer.Subject == "" {
		n.Detail = words.Say("%s: %s", news[0].Title, news[0].Detail)
	}
	due, reminded := a.Reminder()
	played, isPlayed := m.Source.(*live.Played)
	switch {
	case isPlayed && playing && m.View.Linked && a.DueOnBoard() && played.Table.OwesFirstMove():
		n.Detail = cmp.Or(n.Detail,
			words.Say("Move within %s, or lose the game.", describe.Countdown(a.Tournament().TimeLeft())))
		n.Stressed = true
	case !reminded:
	case playing || n.Offer.Subject != "":
		n.Detail, n.Alarming = words.Say("%s.", due.Title), true
	case seat.Online && !seat.Study && a.Has(m.View.Terms):
		// The result stays, and Next round is how to be ready.
		n.Detail, n.Stressed = words.Say("%s. %s", due.Title, due.Detail), true
	default:
		*n = due
	}
}

// cardPlaces is how many places Accept has in a card, to the left of the other answers.
const cardPlaces = 2

// challengeCard has the other answers on the right, where every other card has its button.
func challengeCard(n notice.Notice, accept *guard.Accept) fyne.CanvasObject {
	const widest, gap = 140, 6
	others := look.Flow(cards.Buttons(n.Actions...)...)
	answers := look.Custom(others.MinSize, func(size fyne.Size) {
		free := look.Rect(0, 0, size.Width, size.Height)
		width := look.Whole(min(widest, (size.Width-cardPlaces*gap)/(cardPlaces+1)))
		free.Right(width, gap).Holds(others)
		for range accept.Place() + 1 {
			free.Right(width, gap).Holds(accept.Button)
		}
	}, accept.Button, others)
	return look.Card(look.Caption(n.Title, n.Detail), answers)
}
