package tourneys

import (
	"slices"
	"strings"

	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"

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
	// reopen comes back from a view of the results.
	reopen()
	// offer adds to the player's own card, around the actions that it has.
	offer(*notice.Notice)
	// code is the short code to be shown, if there is one.
	code() (short, invite string)
	progress() string
	// outdated reports that this home has taken or left the chair.
	outdated() bool
	// waiting is what needs an answer, and draft the next round before it begins.
	waiting() []cards.Item
	draft() []cards.Item
	roll() []attend.Presence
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
func (reader) code() (_, _ string)          { return "", "" }
func (r reader) progress() string           { return describe.Progress(r.stored) }
func (reader) outdated() bool               { return false }
func (reader) live() []online.LiveMatch     { return nil }
func (r reader) leave()                     { r.screen.Nav.Show(nav.Tourney) }
func (r reader) reopen()                    { r.screen.Nav.Open(r.screen.storedPage(r.stored)) }
func (r reader) offer(n *notice.Notice) {
	n.Actions = append(n.Actions, notice.Plain(words.Say("Leave"), r.leave))
}
func (reader) waiting() []cards.Item                          { return nil }
func (reader) draft() []cards.Item                            { return nil }
func (reader) roll() []attend.Presence                        { return nil }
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
func (a attendee) code() (_, _ string)        { return a.tournament.Code(), a.tournament.Invite() }
func (a attendee) reopen()                    { a.screen.Nav.Show(nav.Tourney) }
func (a attendee) outdated() bool             { return a.tournament.Organising() }
func (a attendee) live() []online.LiveMatch   { return a.tournament.Live() }

func (a attendee) progress() string {
	return describe.ArenaProgress(a.state(), a.tournament.ArenaLeft())
}

func (a attendee) trouble() string {
	state := a.state()
	reached, problem := a.tournament.Link()
	switch {
	case state != nil && state.Over:
	case problem != nil:
		return notice.Sentence(problem)
	case a.tournament.AwaitsApproval():
		return words.Say("The organiser has yet to let you in.")
	case (!reached || a.tournament.ChairSilent()) && !a.tournament.Organising() && state != nil:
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
	return notice.Plain(words.Say("Give up my place"), func() { a.store(a.tournament.Withdraw) })
}

func (a attendee) offer(n *notice.Notice) {
	join := a.offerPlay(n)
	if a.tournament.MayTakeOver() {
		n.Actions = append(n.Actions, notice.Plain(words.Say("Take over"), a.screen.Attendance.TakeOver))
	}
	n.Actions = slices.Concat(join, n.Actions, []notice.Action{a.leaving(func() {
		text := words.Say("A game that is drawn and not played is lost. You can join again for later rounds.")
		a.screen.Dialogs.Menu(words.Say("Withdraw?"), text, a.withdrawal())
	})})
}

// offerPlay adds Ready and Projector. It gives Join, if that is offered, for the caller to place.
func (a attendee) offerPlay(n *notice.Notice) (join []notice.Action) {
	attendance, state := a.screen.Attendance, a.state()
	player, _ := state.At(a.screen.Home.Key())
	n.Actions = slices.Insert(n.Actions, 0, notice.Plain(words.Say("Projector"), a.screen.Project))
	switch {
	case state.Over:
	case player.Withdrawn || !a.tournament.Plays():
		return a.waysIn()
	case state.KnockedOut(player.Key):
	case attendance.IsReady() && attendance.InArena() && len(state.Played) > 0 && !attendance.IsDue():
		n.Actions = slices.Insert(n.Actions, 0, notice.Plain(words.Say("Take a break"), attendance.Pause))
	case attendance.IsReady():
	case attendance.IsDue():
		// The reminder has the button.
		n.Detail += " " + words.Say("A player who is not ready within %s loses.", minutesWords(state.Wait))
	default:
		n.Actions = slices.Insert(n.Actions, 0, notice.Primary(words.Say("Ready"), attendance.Ready))
	}
	return nil
}

func (a attendee) waysIn() []notice.Action {
	enter, state := a.screen.Attendance.Enter, a.state()
	ways := []notice.Action{notice.Plain(words.Say("Join"), func() { enter(lockstep.Key{}) }).OnlyIf(!a.tournament.Asking())}
	if _, seated := state.At(a.screen.Home.Key()); seated || len(state.Field) == 0 || a.tournament.Organising() {
		return ways
	}
	return append(ways, notice.Plain(words.Say("I have a place"), func() {
		a.choosePlayer(words.Say("Who are you?"), words.Say("You go on here with your points, once the organiser agrees."),
			a.state().Field, func(p tourney.Player) { enter(p.Key) })
	}).OnlyIf(!a.tournament.Asking()))
}

func (a attendee) names() person.Namer { return a.screen.People.AmongField(a.state()) }

func (a attendee) name(player lockstep.Key) string {
	return a.names().Name(person.In(a.state(), player))
}

// choosePlayer lists them by name, after any other choices.
func (a attendee) choosePlayer(title, text string, players []tourney.Player, chosen func(tourney.Player),
	others ...notice.Action) {
	var choices []notice.Action
	names := a.names()
	for _, p := range players {
		choices = append(choices, notice.Plain(names.Name(person.In(a.state(), p.Key)), func() { chosen(p) }))
	}
	slices.SortFunc(choices, func(x, y notice.Action) int {
		return strings.Compare(strings.ToLower(x.Label), strings.ToLower(y.Label))
	})
	a.screen.Dialogs.Menu(title, text, append(others, choices...)...)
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
