package window

import (
	"bytes"
	"cmp"
	"context"
	"time"

	"fyne.io/fyne/v2"

	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
)

// A summons calls the player to a tournament game that has been drawn, on whichever screen, and counts down to its loss.

func (s *shell) isReady() bool { return s.search != nil && s.search == s.attending.readiness }

// summons is false unless the player has a game to play and has not said Ready.
func (s *shell) summons() (notice, bool) {
	a := s.attending
	if a == nil || !a.isDue() || s.isReady() || s.match != nil && s.match.isDueGame() {
		return notice{}, false
	}
	return notice{
		title:  app.ProgressWords(a.State()) + ": be ready in " + app.CountdownWords(a.TimeLeft()),
		detail: app.TurnWords(a.State(), s.home.Key()), actions: []action{primary("Ready", s.ready)},
	}, true
}

// tickSummons runs for as long as a tournament is attended.
func (s *shell) tickSummons(ctx context.Context) {
	if _, due := s.summons(); due || s.match != nil && s.match.isDueGame() {
		s.refresh()
	}
	s.after(ctx, time.Second, func() { s.tickSummons(ctx) })
}

// summonsItem keeps one card while its title changes, or a press of Ready could be lost between two seconds.
func (s *shell) summonsItem(n notice) item {
	title := s.attending.countdown
	title.Set(n.title)
	return item{"summons " + n.detail, func() fyne.CanvasObject {
		return look.Card(look.Row(look.Column(0, title, look.Small(n.detail)), buttons(n.actions...)...))
	}}
}

// isDueGame reports that the screen shows the very match that the tournament waits for.
func (m *matchScreen) isDueGame() bool {
	a := m.shell.attending
	if a == nil || m.table == nil || m.watching() {
		return false
	}
	g, paired := a.OwnGame()
	return paired && g.Open() && bytes.Equal(a.State().Pairing(g), m.view.Terms.Pairing)
}

// addSummons leaves a match that is being played online its own buttons.
func (m *matchScreen) addSummons(n *notice) {
	due, summoned := m.shell.summons()
	switch {
	case m.isDueGame() && m.underWay() && m.view.Linked && m.table.OwesFirstMove():
		n.detail, n.stressed = cmp.Or(n.detail, "Move within "+app.CountdownWords(m.shell.attending.TimeLeft())+", or lose the game."), true
	case !summoned:
	case m.underWayOnline() || n.offer.subject != "":
		n.detail, n.alarming = due.title+".", true
	case m.inTournament() && m.study == nil && m.table != nil:
		// The result stays, and Next round is how to be ready.
		n.detail, n.stressed = due.title+". "+due.detail, true
	default:
		*n = due
	}
}
