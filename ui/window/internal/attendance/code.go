package attendance

import (
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/p2p"
	"rookery/ui/internal/services"
	"rookery/ui/internal/tournament"
)

// Visit shows the tournament that a code has led to. Its page has the terms, and the button to join.
func (a *Attendance) Visit(to p2p.Destination) {
	switch err := to.Poster.Charter.Check(games.Lookup); {
	case err != nil:
		a.Report(err)
	case a.Busy() && a.current.ID != to.Poster.ID:
		a.Report(message.Errorf("that is another tournament's code: leave yours first"))
	case a.Busy():
		a.Opened()
	default:
		a.visited = to.Poster.ID
		a.Open(func(n *services.Online) (*tournament.Tournament, error) {
			return n.Tournaments.Attend(to.Poster.ID, to.Invite.Host)
		}, false)
	}
}

// IsVisiting reports that the tournament was reached by its code or taken back, and so may need the internet.
func (a *Attendance) IsVisiting() bool { return a.current != nil && a.current.ID == a.visited }
