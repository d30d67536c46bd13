package tourneys

import (
	"slices"

	"rookery/ui/internal/person"

	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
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
}

func (o *organiser) names() person.Namer { return o.screen.People.AmongField(o.state()) }

func (o *organiser) decide(decision func() error) {
	o.decisions.InOrder(func() func() {
		err := decision()
		return func() {
			o.starting = false
			o.screen.Report(err)
		}
	})
}

// start takes a double click for one.
func (o *organiser) start() {
	if !o.starting && len(o.state().Played) == 0 {
		o.starting = true
		o.decide(o.controls.Start)
	}
}

func (o *organiser) offer(n *notice.Notice) {
	state, join := o.state(), o.offerPlay(n)
	if !state.Over && len(state.Played) == 0 {
		n.Actions = slices.Insert(n.Actions, 0, notice.Primary(words.Say("Start"), o.start).OnlyIf(state.Active() >= 2))
	}
	// Join must not take the place of Start, under a second click.
	n.Actions = slices.Concat(n.Actions, join, []notice.Action{o.leaving(func() {
		o.screen.Dialogs.Menu(words.Say("Leave the tournament?"),
			words.Say(
				"It cannot go on without its organiser. You can end it as it stands, or put it aside and open it again later."),
			notice.Plain(words.Say("End it"), func() { o.decide(o.controls.Finish) }),
			notice.Plain(words.Say("Put it aside"), o.leave),
			o.withdrawal().OnlyIf(o.tournament.Plays()))
	})})
}

func (o *organiser) rulings() (items []cards.Item) {
	for _, c := range o.controls.AwaitingRulings() {
		g := c.Game
		text := words.Say("Round %d: %s.", g.Board.Round, describe.Score(g))
		if g.Open() {
			text = words.Say("Round %d: both are ready, but cannot reach each other.", g.Board.Round)
		}
		text += " " + describe.Reach(c)
		items = append(items, cards.RowItem("ruling", describe.Pair(o.names(), o.state(), g),
			text, notice.Primary(words.Say("Rule"), func() { o.rule(g.Board) })))
	}
	return cards.FirstPage(words.Say("Waiting for your ruling"), items)
}

func (o *organiser) gameActions(g tourney.Game) []notice.Action {
	return []notice.Action{notice.Plain(words.Say("Rule"), func() { o.rule(g.Board) })}
}

func (o *organiser) rule(board tourney.Board) {
	t, state := o.controls, o.state()
	g, _ := state.Game(board)
	give := func(label string, score tourney.Score) notice.Action {
		return notice.Plain(label, func() { o.decide(func() error { return t.Rule(board, score) }) })
	}
	text := describe.Pair(o.names(), state, g) + "\n" +
		words.Say("Now: %s. Your ruling goes before the players' record.", describe.Score(g))
	cases := t.AwaitingRulings()
	if i := slices.IndexFunc(cases, func(c attend.Case) bool { return c.Board == board }); i >= 0 {
		text += "\n" + describe.Reach(cases[i])
	}
	again := notice.Plain(words.Say("Play it again"), func() { o.decide(func() error { return t.Replay(board) }) })
	o.screen.Dialogs.Menu(words.Say("Rule"), text,
		give(words.Say("White wins"), tourney.WhiteWins), give(words.Say("Draw"), tourney.Drawn),
		give(words.Say("Black wins"), tourney.BlackWins),
		give(words.Say("Both lose"), tourney.BothLose), again.OnlyIf(state.CanReplay(g)),
		give(words.Say("Take the ruling back"), tourney.Undecided).OnlyIf(g.Ruling.Score != tourney.Undecided))
}

func (o *organiser) playerActions(player tourney.Standing) []notice.Action {
	if player.Withdrawn || o.state().Over {
		return nil
	}
	withdraw := notice.Plain(words.Say("Withdraw"), func() {
		o.decide(func() error { return o.controls.Remove(player.Key) })
	})
	return []notice.Action{notice.Plain(words.Say("Remove"), func() {
		text := words.Say("%s can join again, unless you block them in the lobby.", player.Label())
		o.screen.Dialogs.Menu(words.Say("Withdraw this player?"), text, withdraw)
	})}
}
