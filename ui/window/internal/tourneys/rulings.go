package tourneys

import (
	"slices"

	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/notice"
)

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
	if g.ByHand() {
		return []notice.Action{notice.Plain(words.Say("Result"), func() { o.rule(g.Board) })}
	}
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
	title := words.Say("Rule")
	if g.ByHand() {
		title, text = words.Say("Result"), describe.Pair(o.names(), state, g)
	}
	cases := t.AwaitingRulings()
	if i := slices.IndexFunc(cases, func(c attend.Case) bool { return c.Board == board }); i >= 0 {
		text += "\n" + describe.Reach(cases[i])
	}
	again := notice.Plain(words.Say("Play it again"), func() { o.decide(func() error { return t.Replay(board) }) })
	o.screen.Dialogs.Menu(title, text,
		give(words.Say("White wins"), tourney.WhiteWins), give(words.Say("Draw"), tourney.Drawn),
		give(words.Say("Black wins"), tourney.BlackWins),
		give(words.Say("Both lose"), tourney.BothLose), again.OnlyIf(state.CanReplay(g)),
		give(words.Say("Take the ruling back"), tourney.Undecided).OnlyIf(g.Ruling.Score != tourney.Undecided))
}
