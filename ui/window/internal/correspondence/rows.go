package correspondence

import (
	"context"
	"fmt"
	"time"

	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/library"
	"rookery/ui/internal/post"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/cards"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/search"
)

// Rows are the desk as lists show it.
type Rows struct {
	Letters
	Search *search.Search
	Open   func(library.Summary)
}

// Lists gives what waits for the player, and what waits for others. Each has the most urgent first.
func (r Rows) Lists() (yours, theirs []cards.Item) {
	for _, c := range r.Desk.Challenges {
		if c.Incoming && !c.Accepted {
			yours = append(yours, r.incoming(c))
		} else {
			theirs = append(theirs, r.outgoing(c))
		}
	}
	for _, m := range r.Desk.Matches {
		switch {
		case m.Glance.Turn:
			yours = append(yours, r.match(m))
		case !m.Result.Over() || m.Glance.Post.Delivery == lockstep.WaitingHere && m.Terms.Conditions.Time.Slow():
			theirs = append(theirs, r.match(m))
		}
	}
	return yours, theirs
}

func (r Rows) match(m library.Summary) cards.Item {
	opponent, conditions := m.Opponent(r.Desk.Home.Key()), m.Terms.Conditions
	state, open := describe.Glance(m.Glance, time.Now()), notice.Plain(words.Say("Resume"), func() { r.Open(m) })
	switch {
	case m.Result.Over():
		state, open.Label = describe.List(describe.Result(m.Result), state), words.Say("Replay")
	case conditions.Time.Slow():
		open.Label = words.Say("Open")
	}
	actions := []notice.Action{open}
	if p := m.Glance.Post; p.Delivery != lockstep.Delivered || p.Behind {
		actions = []notice.Action{notice.Plain(words.Say("Letter"), func() { r.Show(m.ID) }), open}
	}
	return cards.GameItem(conditions.Game, m.ID.String(), r.Desk.People.Among(opponent).Name(opponent),
		fmt.Sprintf("%s\n%s", state, describe.Conditions(conditions)), actions...)
}

func (r Rows) change(do func(post.Office) error) {
	office := r.Desk.Office()
	r.Desk.Thread.InOrder(func() func() {
		err := do(office)
		return func() { r.Report(err) }
	})
}

func (r Rows) incoming(c post.Challenge) cards.Item {
	name := r.Desk.People.Among(c.Known).Name(c.Known)
	accept := func() {
		r.change(func(office post.Office) error {
			_, err := office.Accept(c)
			return err
		})
	}
	if c.Conditions.Time.Timed() {
		accept = func() { r.challengeBack(name, c) }
	}
	return cards.GameItem(c.Conditions.Game, c.ID(), words.Say("%s challenges you", name), describe.Offer(c.Conditions),
		notice.Plain(words.Say("Decline"), func() { r.change(func(office post.Office) error { return office.Close(c) }) }),
		notice.Primary(words.Say("Accept"), accept))
}

// challengeBack is for a match with a clock, which needs both players there.
func (r Rows) challengeBack(name string, c post.Challenge) {
	r.Search.Run(words.Say("Waiting for %s to answer", name),
		func(ctx context.Context, network *services.Online, player table.Player) (lockstep.MatchID, error) {
			return network.Postman.ChallengeBack(ctx, c, player)
		})
}

func (r Rows) outgoing(c post.Challenge) cards.Item {
	name := r.Desk.People.Among(c.Known).Name(c.Known)
	title, terms := words.Say("You have challenged %s", name), describe.Conditions(c.Conditions)
	actions := []notice.Action{
		notice.Plain(words.Say("Withdraw"), func() { r.change(func(office post.Office) error { return office.Close(c) }) }),
	}
	if c.Accepted {
		title, terms, actions = words.Say("It starts when %s next opens Rookery", name), describe.Offer(c.Conditions), nil
	}
	return cards.GameItem(c.Conditions.Game, c.ID(), title,
		fmt.Sprintf("%s\n%s", describe.Delivery(c.Delivery), terms), actions...)
}
