// Package invite is the screen on which an invite is made, shown and pasted. It knows no other screen.
package invite

import (
	"fyne.io/fyne/v2"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/post"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/options"
	"rookery/ui/window/internal/search"
)

// A Screen builds the page.
type Screen struct {
	Choice       *options.Choice
	Search       *search.Search
	Connection   *connection.Connection
	Internet     *connection.Internet
	Report       func(error)
	Start        func(game string, opponent home.Opponent)
	CheckNetwork func()
	PasteLetter  func(text string)
}

// Page builds the screen anew.
func (s *Screen) Page() nav.Page {
	create := s.Choice.OfferCard(words.Say("Invite a friend"), notice.Primary(words.Say("Create invite"), func() {
		s.Start(s.Choice.Game, home.ByInvite)
	}))
	outgoing, shown := look.Column(0, create), ""
	page := look.Page(look.Row(look.Heading(words.Say("Invite")), look.NewButton(words.Say("Check network"), s.CheckNetwork)),
		look.Grid(look.HalfPage, look.Margin, outgoing, look.Column(0, s.joinCard())))
	return nav.Page{Content: page, Refresh: func() {
		attempt, link, code := s.Search.Current(), "", ""
		if attempt != nil && attempt.Invite != "" {
			link, code = s.Connection.Phones().Link(attempt.Invite), attempt.Code
		}
		if link+code == shown {
			return
		}
		if shown = link + code; shown == "" {
			look.Fill(outgoing, create)
		} else {
			look.Fill(outgoing, s.inviteCard(attempt, link))
		}
		page.Refresh()
	}}
}

func (s *Screen) inviteCard(attempt *search.Attempt, link string) fyne.CanvasObject {
	invite := attempt.Invite
	var copyButton *look.Button
	copyButton = look.Primary(words.Say("Copy"), func() {
		dialogs.Copy(invite)
		copyButton.SetText(words.Say("Copied"))
	})
	reach := attempt.Reach + " " + words.Say("It seats one player.")
	card := []fyne.CanvasObject{
		look.Caption(words.Say("Tell your friend this code"), reach), cards.ShortCode(attempt.Code),
		look.Row(look.Caption(words.Say("Or send the invite"), words.Say("It outlasts the code's one hour.")), copyButton),
	}
	if attempt.Code == "" {
		card = []fyne.CanvasObject{
			look.Row(look.Caption(words.Say("The code has expired, but the invite still works"), reach), copyButton),
		}
	}
	var wider []notice.Action
	if s.Connection.Mode() != p2p.Internet && !s.Connection.IsGuest() {
		wider = append(wider, notice.Plain(words.Say("Make it work over the internet"), func() {
			s.Internet.Ask("", func() { s.Start(s.Choice.Game, home.ByInvite) })
		}))
	}
	if link == invite {
		wider = append(wider, notice.Plain(words.Say("Let phones join"), func() {
			s.Connection.LetPhonesJoin(true, s.Report)
		}))
	}
	if wider != nil {
		card = append(card, cards.Flow(wider...))
	}
	return look.Card(append(card, cards.CentredQRCode(link, 4), look.Small(invite))...)
}

func (s *Screen) submit(text string) {
	if post.HoldsLetter(text) {
		s.PasteLetter(text)
		return
	}
	invitation, err := p2p.ParseInvitation(text)
	s.Report(err)
	if err == nil {
		s.Search.Follow(invitation)
	}
}

func (s *Screen) joinCard() fyne.CanvasObject {
	input := look.NewInput(words.Say("A code or an invite"))
	input.OnSubmitted = s.submit
	return look.Card(look.Caption(words.Say("Join a friend"), words.Say("Type the code, or paste an invite or a letter.")),
		input, cards.Flow(
			notice.Plain(words.Say("Paste"), func() {
				pasted := dialogs.Pasted()
				input.SetText(lockstep.PlainText(pasted, 2_000))
				input.OnSubmitted(pasted)
			}),
			notice.Plain(words.Say("Join"), func() { input.OnSubmitted(input.Text) }),
		))
}
