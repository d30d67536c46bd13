package window

import (
	"time"

	"rookery/ui/window/internal/phone"
)

// awayAfter is how long the window is in the background before the lobby is told.
const awayAfter = 5 * time.Minute

// presence is whether the player is at the device.
type presence struct {
	away, unattended bool // by choice, and by absence
	absence          *time.Timer
	left             time.Time // by the wall clock; zero while the window is in front
}

func (s *shell) showPresence() {
	if network := s.network(); network != nil {
		network.SetAway(s.away || s.unattended)
	}
}

func (s *shell) setUnattended(unattended bool) {
	s.unattended = unattended
	s.showPresence()
}

// toBackground has nothing to save, since everything is stored as it happens. A phone may end the program at any time from here on.
func (s *shell) toBackground() {
	if !s.left.IsZero() {
		return
	}
	s.left, s.absence = time.Now().Round(0), s.after(s.ctx, awayAfter, func() { s.setUnattended(true) })
	if s.onPhone {
		_ = phone.HearMulticast(false) // it was never taken
	}
}

func (s *shell) toForeground() {
	left := s.left
	s.left = (time.Time{})
	if !left.IsZero() {
		s.absence.Stop()
	}
	s.setUnattended(false)
	if !s.onPhone {
		return
	}
	s.report(phone.HearMulticast(true))
	if network := s.network(); network != nil && !left.IsZero() {
		s.workers.Go(func() { network.Wake(time.Since(left)) })
	}
}
