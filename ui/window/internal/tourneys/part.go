package tourneys

import (
	"slices"

	"rookery/lockstep/tourney"
	"rookery/ui/internal/online"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/nav"
	"rookery/ui/window/internal/notice"
)

// A part is what this home can do in a tournament: look it up, attend it, or organise it.
type part interface {
	state() *tourney.Tournament
	trouble() string
	live() []online.LiveMatch
	leave()
	// offer adds to the player's own card, around the actions that it has.
	offer(*notice.Notice)
	// code is the short code to be shown, if there is one.
	code() string
	rulings() []cards.Item
	gameActions(tourney.Game) []notice.Action
	playerActions(tourney.Standing) []notice.Action
}

// A reader looks up a tournament that is stored.
type reader struct {
	screen *Screen
	stored *tourney.Tournament
}

func (s *Screen) storedPage(stored *tourney.Tournament) nav.Page { return s.pageOf(reader{s, stored}) }

func (r reader) state() *tourney.Tournament { return r.stored }
func (reader) trouble() string              { return "" }
func (reader) code() string                 { return "" }
func (reader) live() []online.LiveMatch     { return nil }
func (r reader) leave()                     { r.screen.Nav.Show(nav.Tourney) }
func (r reader) offer(n *notice.Notice) {
	n.Actions = append(n.Actions, notice.Plain(words.Say("Leave"), r.leave))
}
func (reader) rulings() []cards.Item                          { return nil }
func (reader) gameActions(tourney.Game) []notice.Action       { return nil }
func (reader) playerActions(tourney.Standing) []notice.Action { return nil }

// An attendee follows a tournament that is running, and may play in it.
type attendee struct {
	reader
	tournament *tournament.Tournament
}

func (s *Screen) attendedPage(t *tournament.Tournament) nav.Page {
	a := attendee{reader{screen: s}, t}
	if controls, err := t.Organiser(); err == nil {
		return s.pageOf(&organiser{attendee: a, controls: controls, decisions: s.Thread.Apart()})
	}
	return s.pageOf(a)
}

func (a attendee) state() *tourney.Tournament { return a.tournament.State() }
func (a attendee) code() string               { return a.tournament.Code() }
func (a attendee) live() []online.LiveMatch   { return a.tournament.Live() }

func (a attendee) trouble() string {
	state := a.state()
	reached, problem := a.tournament.Link()
	switch {
	case state != nil && state.Over:
	case problem != nil:
		return notice.Sentence(problem)
	case !reached && !a.tournament.Organising() && state != nil:
		return words.Say("The organiser cannot be reached. Games that are drawn can still be played.")
	}
	return ""
}

// store makes a change that is written to the disk.
func (a attendee) store(change func()) {
	a.screen.Thread.InOrder(func() func() {
		change()
		return nil
	})
}

func (a attendee) leave() {
	a.store(a.tournament.Leave)
	a.screen.Attendance.Drop()
	a.reader.leave()
}

func (a attendee) withdrawal() notice.Action {
	return notice.Plain(words.Say("Withdraw"), func() { a.store(a.tournament.Withdraw) })
}

func (a attendee) offer(n *notice.Notice) {
	join := a.offerPlay(n)
	n.Actions = slices.Concat(join, n.Actions, []notice.Action{a.leaving(func() {
		text := words.Say("A game that is drawn and not played is lost. You can join again for later rounds.")
		a.screen.Dialogs.Menu(words.Say("Withdraw?"), text, a.withdrawal())
	})})
}

// offerPlay adds Ready and Projector. It gives Join, if that is offered, for the caller to place.
func (a attendee) offerPlay(n *notice.Notice) (join []notice.Action) {
	attendance, state := a.screen.Attendance, a.state()
	player, _ := state.Player(a.screen.Home.Key())
	n.Actions = slices.Insert(n.Actions, 0, notice.Plain(words.Say("Projector"), a.screen.Project))
	switch {
	case state.Over:
	case player.Withdrawn || !a.tournament.Plays():
		return []notice.Action{notice.Plain(words.Say("Join"), attendance.Enter).OnlyIf(!a.tournament.Asking())}
	case attendance.IsReady():
	case attendance.IsDue():
		// The reminder has the button.
		n.Detail += " " + words.Say("A player who is not ready within %s loses.", minutesWords(state.Wait))
	default:
		n.Actions = slices.Insert(n.Actions, 0, notice.Primary(words.Say("Ready"), attendance.Ready))
	}
	return nil
}

// leaving asks first if the tournament needs this home.
func (a attendee) leaving(ask func()) notice.Action {
	if a.state().Over {
		return notice.Plain(words.Say("New tournament"), a.leave)
	}
	return notice.Plain(words.Say("Leave"), func() {
		if a.screen.Attendance.Busy() {
			ask()
		} else {
			a.leave()
		}
	})
}
