package window

import (
	"time"

	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/phone"
	"rookery/ui/window/internal/thread"
)

// awayAfter is how long the window is in the background before the lobby is told.
const awayAfter = 5 * time.Minute

// presence is whether the player is at the device.
type presence struct {
	thread     *thread.Thread
	connection *connection.Connection
	report     func(error)
	attend     func(looking bool)
	onPhone    bool

	away, unattended bool // by choice, and by absence
	absence          *time.Timer
	left             time.Time // by the wall clock; zero while the window is in front
}

func (p *presence) announce() {
	if network := p.connection.Network(); network != nil {
		network.Lobby.SetAway(p.away || p.unattended)
	}
}

func (p *presence) Away() bool { return p.away }

func (p *presence) SetAway(away bool) {
	p.away = away
	p.announce()
}

func (p *presence) setUnattended(unattended bool) {
	p.unattended = unattended
	p.announce()
}

// toBackground has nothing to save, since everything is stored as it happens. A phone may end the program at any time
// from here on.
func (p *presence) toBackground() {
	if !p.left.IsZero() {
		return
	}
	p.attend(false)
	p.left, p.absence = time.Now().Round(0), p.thread.After(awayAfter, func() { p.setUnattended(true) })
	if p.onPhone {
		_ = phone.HearMulticast(false) // it was never taken
	}
}

func (p *presence) toForeground() {
	left := p.left
	p.left = time.Time{}
	if !left.IsZero() {
		p.absence.Stop()
	}
	p.setUnattended(false)
	p.attend(true)
	if !p.onPhone {
		return
	}
	p.report(phone.HearMulticast(true))
	if network := p.connection.Network(); network != nil && !left.IsZero() {
		p.thread.Go(func() { network.Node.Wake(time.Since(left)) })
	}
}
