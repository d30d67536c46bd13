package tourneys

import (
	"slices"

	"rookery/lockstep"

	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/thread"
)

// An organiser is the attendee who draws the rounds and gives the rulings.
type organiser struct {
	attendee
	controls *tournament.Organiser
	// decisions have an order of their own, because one may wait for the tournament to come back from its players.
	decisions *thread.Thread
	starting  bool
	picked    lockstep.Key // in the draft, to change places with the next
}

func (o *organiser) decide(decision func() error) {
	o.decisions.InOrder(func() func() {
		err := decision()
		return func() {
			o.starting = false
			o.screen.Report(err)
		}
	})
}

func (o *organiser) outdated() bool { return !o.tournament.Organising() }

func (o *organiser) roll() []attend.Presence { return o.controls.Roll() }

func (o *organiser) waiting() []cards.Item {
	items := append(o.applicants(), o.rulings()...)
	if o.controls.HeldUp() {
		items = append(items, cards.CardItem(words.Say("The next round is held up"), notice.Sentence(attend.ErrHeldUp)))
	}
	return items
}

// action is a button that signs something.
func (o *organiser) action(label string, decision func() error) notice.Action {
	return notice.Plain(label, func() { o.decide(decision) })
}

// start takes a double click for one.
func (o *organiser) start() {
	if !o.starting && o.state().RoundDone() {
		o.starting = true
		o.decide(o.controls.Start)
	}
}

// next is the press that the tournament waits for, if any.
func (o *organiser) next() []notice.Action {
	state := o.state()
	_, drafted := o.controls.Proposal()
	_, deciders := state.Deciders()
	switch {
	case state.Over:
	case len(state.Played) == 0:
		return []notice.Action{notice.Primary(words.Say("Start"), o.start).OnlyIf(state.Active() >= 2)}
	case !state.RoundDone() || deciders || state.Format == tourney.Arena || o.controls.HeldUp():
	case drafted && (state.OnPress || state.Paused):
		return []notice.Action{notice.Primary(words.Say("Start round %d", len(state.Played)+1), o.start)}
	case state.OnPress:
		return []notice.Action{notice.Primary(words.Say("Finish"), o.confirmEnd)}
	}
	return nil
}

func (o *organiser) confirmEnd() {
	o.screen.Dialogs.Menu(words.Say("End the tournament?"), words.Say("The standings become final."),
		o.action(words.Say("End it"), o.controls.Finish), o.extension())
}

func (o *organiser) extension() notice.Action {
	state, label := o.state(), words.Say("Add a round")
	by := tournament.UsualExtension(state.Format)
	if state.Format == tourney.Arena {
		label = words.Count(by, "Add %d minute", "Add %d minutes")
	}
	return o.action(label, func() error {
		return o.controls.Extend(by)
	}).OnlyIf(state.Allows(tourney.Decision{Extend: by}) == nil)
}

func (o *organiser) control(change func(*tourney.Controls)) {
	o.decide(func() error { return o.controls.Control(change) })
}

func (o *organiser) running() []notice.Action {
	state := o.state()
	if state.Over {
		return nil
	}
	label := map[bool]string{false: words.Say("Pause"), true: words.Say("Continue")}[state.Paused]
	pause := notice.Plain(label, func() { o.control(func(c *tourney.Controls) { c.Paused = !state.Paused }) })
	return []notice.Action{pause.OnlyIf(len(state.Played) > 0 || state.Paused), notice.Plain(words.Say("Organise"), o.openDesk)}
}

func (o *organiser) openDesk() {
	state := o.state()
	o.screen.Dialogs.MenuUnder(words.Say("Organise"), switches(state.Format, state.Controls, o.control),
		notice.Plain(words.Say("Announce"), o.askAnnouncement), notice.Plain(words.Say("Add a player"), o.askPlayer),
		o.extension())
}

// ask is a pop-up of inputs, in which Enter does what its button does.
func (o *organiser) ask(title, text, label string, submit func(), inputs ...*look.Input) {
	content := look.Column(look.Gap, look.Body(text))
	for _, input := range inputs {
		content.Add(input)
	}
	box := o.screen.Dialogs.Ask(title, content, notice.Plain(words.Say("Cancel"), func() {}), notice.Primary(label, submit))
	for _, input := range inputs {
		input.OnSubmitted = func(string) {
			box.Hide()
			submit()
		}
	}
	o.screen.Dialogs.Window.Canvas().Focus(inputs[0])
}

func (o *organiser) askAnnouncement() {
	input := look.NewInput(words.Say("Your announcement"))
	input.SetText(o.state().Announcement.Text)
	o.ask(words.Say("Announce"), words.Say("Every screen shows it. An empty one takes the last down."), words.Say("Send"),
		func() {
			text := input.Text
			o.decide(func() error { return o.controls.Announce(text) })
		}, input)
}

func (o *organiser) offer(n *notice.Notice) {
	join := o.offerPlay(n)
	// Join must not take the place of Start, under a second click.
	n.Actions = slices.Concat(o.next(), n.Actions, o.running(), join, []notice.Action{o.leaving(func() {
		o.screen.Dialogs.Menu(words.Say("Leave the tournament?"),
			words.Say(
				"It cannot go on without you or a deputy. You can end it as it stands, or put it aside and open it again later."),
			notice.Plain(words.Say("End it"), func() { o.decide(o.controls.Finish) }),
			notice.Plain(words.Say("Put it aside"), o.leave),
			o.withdrawal().OnlyIf(o.tournament.Plays()))
	})})
}
