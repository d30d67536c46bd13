package guard

import (
	"time"

	"rookery/ui/internal/words"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

// An Accept button is never shown where a button has just been. It takes the first of its owner's places
// that is clear. If none is, it stays hidden until they have been empty for long enough.
type Accept struct {
	Button  *look.Button
	presses *Presses
	places  int
	layOut  func() // has the owner put it in its place

	offer    notice.Offer
	place    int
	appeared time.Time
}

// NewAccept makes a button that has no offer yet.
func (p *Presses) NewAccept(places int, layOut func()) *Accept {
	a := &Accept{presses: p, places: places, layOut: layOut}
	a.Button = look.Primary(words.Say("Accept"), func() {
		if a.Offered() && !p.TooSoon(a.appeared) {
			a.offer.Accept()
		}
	})
	a.Button.Hide()
	return a
}

// Offered reports that there is something to accept, even if the button still waits for a place.
func (a *Accept) Offered() bool { return a.offer.Subject != "" }

// Place is the number of the place in which the owner must put it.
func (a *Accept) Place() int { return a.place }

// Withdraw forgets the offer, so that it appears anew if it is shown again.
func (a *Accept) Withdraw() {
	a.presses.Record()
	a.offer = notice.Offer{}
	a.Button.Hide()
}

// Show takes the offer, or the lack of one, that comes with a change to the owner's other buttons.
func (a *Accept) Show(offer notice.Offer, change func()) {
	fresh := offer.Subject != a.offer.Subject
	if fresh {
		a.Withdraw()
	}
	a.offer = offer
	change()
	if fresh && a.Offered() {
		a.appear()
	}
}

func (a *Accept) appear() {
	a.Button.Show()
	for a.place = range a.places {
		a.layOut()
		if !a.presses.onTrace(a.Button) {
			a.appeared = time.Now()
			return
		}
	}
	a.Button.Hide()
	a.place = 0
	a.layOut()
	subject := a.offer.Subject
	a.presses.Thread.After(traceLasts, func() {
		if a.offer.Subject == subject && !a.Button.Visible() {
			a.appear()
		}
	})
}
