package correspondence

import (
	"errors"

	"fyne.io/fyne/v2"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/ui/internal/post"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/dialogs"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// Letters are those that the player passes on and pastes.
type Letters struct {
	Desk    *Desk
	Dialogs dialogs.Dialogs
	Report  func(error)
	// Read is told of the match that a pasted letter was about.
	Read func(lockstep.MatchID)
}

// Show offers a match's letter.
func (l Letters) Show(id lockstep.MatchID) {
	office := l.Desk.Office()
	l.Desk.Thread.InOrder(func() func() {
		s, err := office.Home.Library.Summary(id)
		var text string
		if err == nil {
			text, err = office.Text(s)
		}
		return func() {
			l.Report(err)
			if err == nil {
				l.offer(words.Say("Send this through any messenger. Your opponent pastes it under Invite."), text)
			}
		}
	})
}

func (l Letters) offer(purpose, text string) {
	// Past this, a phone's camera no longer reads the code from a screen.
	const mostScanned, mostShown = 1_000, 600
	var copyButton *look.Button
	copyButton = look.Primary(words.Say("Copy"), func() {
		dialogs.Copy(text)
		copyButton.SetText(words.Say("Copied"))
	})
	parts := []fyne.CanvasObject{look.Row(look.Body(purpose), copyButton)}
	if len(text) <= mostScanned {
		parts = append(parts, cards.CentredQRCode(text, 4))
	}
	if len(text) <= mostShown {
		parts = append(parts, look.Small(text))
	}
	l.Dialogs.Ask(words.Say("Your letter"), look.Column(look.Gap, parts...),
		notice.Plain(words.Say("Paste the answer"), func() { l.Paste(dialogs.Pasted()) }),
		notice.Plain(words.Say("Close"), func() {}))
}

// Paste reads the letters in a text.
func (l Letters) Paste(text string) {
	office := l.Desk.Office()
	l.Desk.Thread.InOrder(func() func() {
		read, refused := office.Paste(text)
		if len(read)+len(refused) == 0 {
			refused = append(refused, message.Errorf("there is no letter in that text: copy your opponent's first"))
		}
		return func() {
			if lost, is := errors.AsType[post.LostMatchError](errors.Join(refused...)); is {
				l.offer(words.Say("This device does not hold that match. Send this, and the answer brings it back."), lost.Reply)
				return
			}
			if len(read) > 0 {
				l.Read(read[len(read)-1].Match)
			}
			if refused != nil {
				l.Report(refused[0])
			}
		}
	})
}

// Amend offers the letter on the panel of a match whose last message has no other way to go.
func (l Letters) Amend(v lockstep.View, n *notice.Notice) {
	const places = 3
	waiting := v.Post.Delivery == lockstep.WaitingHere || v.Post.Behind
	if !v.Terms.ByPost() || v.Linked || !waiting || n.Offer.Subject != "" ||
		!l.Desk.IsStuck(v.Terms.Opponent(l.Desk.Home.Key()).Key) {
		return
	}
	if !v.Post.Behind {
		n.Detail = words.Say("Waiting here: your opponent is away, and no mailbox can be reached.")
	}
	others := n.Actions[max(0, len(n.Actions)-places+1):]
	n.Actions = append([]notice.Action{notice.Primary(words.Say("Letter"), func() { l.Show(v.ID) })}, others...)
}
