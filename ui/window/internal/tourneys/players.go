package tourneys

import (
	"slices"
	"strconv"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/person"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/notice"
)

func (o *organiser) applicants() (items []cards.Item) {
	for _, a := range o.controls.Applicants() {
		who := person.Known{Key: a.Key, Name: a.Name}
		text := words.Say("Asks to enter")
		if a.Claims != (lockstep.Key{}) {
			text = words.Say("Asks to go on as %s", o.name(a.Claims))
		}
		items = append(items, cards.RowItem(a.Key.String(), o.names().With(who).Name(who), text,
			o.action(words.Say("Decline"), func() error {
				o.controls.Decline(a)
				return nil
			}),
			notice.Primary(words.Say("Let in"), func() { o.decide(func() error { return o.controls.Admit(a) }) })))
	}
	return cards.FirstPage(words.Say("Waiting for your approval"), items)
}

func (o *organiser) playerActions(s tourney.Standing) []notice.Action {
	if o.state().Over {
		return nil
	}
	return []notice.Action{notice.Plain(words.Say("Manage"), func() {
		if p, still := o.state().Player(s.Key); still {
			o.manage(p)
		}
	})}
}

func (o *organiser) manage(p tourney.Player) {
	state, c := o.state(), o.controls
	var choices []notice.Action
	for leave, label := range []string{
		tourney.NoLeave: words.Say("Play on"), tourney.SitsOut: words.Say("Sit out"),
		tourney.HalfBye: words.Say("Half-point bye"),
	} {
		if leave := tourney.Leave(leave); !p.Withdrawn && leave != p.Leave && state.Format.Grants(leave) {
			choices = append(choices, o.action(label, func() error { return c.Grant(p.Key, leave) }))
		}
	}
	choices = append(choices, notice.Plain(words.Say("Move to another device"), func() { o.move(p) }),
		notice.Plain(words.Say("Rating"), func() { o.askRating(p) }))
	switch {
	case state.Chair != state.Organiser || !p.HasDevice() || p.Device == state.Chair:
	case p.Device == state.Deputy:
		choices = append(choices, o.action(words.Say("No longer deputy"), func() error { return c.NameDeputy(lockstep.Key{}) }))
	default:
		choices = append(choices, notice.Plain(words.Say("Make deputy"), func() {
			o.screen.Dialogs.Menu(words.Say("Make this player your deputy?"),
				words.Say("A deputy can take the tournament over at any time, and do all that you can."),
				o.action(words.Say("Make deputy"), func() error { return c.NameDeputy(p.Device) }))
		}))
	}
	if p.Withdrawn {
		choices = append(choices, o.action(words.Say("Let in again"), func() error { return c.Readmit(p) }))
	} else {
		choices = append(choices, notice.Plain(words.Say("Take out"), func() {
			o.screen.Dialogs.Menu(words.Say("Withdraw this player?"),
				words.Say("%s can join again, unless you block them in the lobby.", p.Label()),
				o.action(words.Say("Withdraw the player"), func() error { return c.Remove(p.Key) }))
		}))
	}
	o.screen.Dialogs.Menu(words.Say("Player"), o.name(p.Key), choices...)
}

func (o *organiser) move(p tourney.Player) {
	state := o.state()
	to := func(device lockstep.Key) func() error { return func() error { return o.controls.Move(p.Key, device) } }
	others := []notice.Action{o.action(words.Say("A wooden board"), to(lockstep.Key{})).OnlyIf(p.HasDevice())}
	for _, a := range o.controls.Applicants() {
		others = append(others, o.action(a.Label(), to(a.Key)))
	}
	spare := slices.DeleteFunc(slices.Clone(state.Field), func(other tourney.Player) bool {
		return other.Key == p.Key || !other.HasDevice()
	})
	o.choosePlayer(words.Say("Move to another device"),
		words.Say("Have %s join on the other device, and choose the name that it has here. That entry then gives way.", o.name(p.Key)),
		spare, func(other tourney.Player) {
			o.screen.Dialogs.Menu(words.Say("Move to another device"),
				words.Say("%s takes the device of %s, who leaves the tournament.", o.name(p.Key), o.name(other.Key)),
				o.action(words.Say("Move there"), to(other.Device)))
		}, others...)
}

// rated signs a decision with the rating that has been typed.
func (o *organiser) rated(typed string, decision func(tourney.Rating) error) {
	o.decide(func() error {
		rating, err := tournament.ParseRating(typed)
		if err != nil {
			return err
		}
		return decision(rating)
	})
}

func (o *organiser) askRating(p tourney.Player) {
	input := look.NewInput(words.Say("Rating"))
	if p.Rating != 0 {
		input.SetText(strconv.Itoa(int(p.Rating)))
	}
	o.ask(words.Say("Rating"), words.Say("It seeds %s in this tournament.", o.name(p.Key)), words.Say("Save"), func() {
		o.rated(input.Text, func(rating tourney.Rating) error { return o.controls.Rate(p.Key, rating) })
	}, input)
}

func (o *organiser) askPlayer() {
	name, rating := look.NewInput(words.Say("Name")), look.NewInput(words.Say("A rating, if you like"))
	o.ask(words.Say("Add a player"), words.Say("For somebody with no device. Their games are played over the board, and you enter the results."),
		words.Say("Add"), func() {
			typed := name.Text
			o.rated(rating.Text, func(rating tourney.Rating) error { return o.controls.Enrol(typed, rating) })
		}, name, rating)
}
