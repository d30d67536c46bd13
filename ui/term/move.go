package term

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/online"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

type moveCommand struct {
	Match   string   `arg:"" help:"A slow or untimed match's id, or its first characters."`
	Action  []string `arg:"" sep:"none" help:"A move, or resign, abort, draw, takeback, decline, claim or say TEXT."`
	Offline bool     `help:"Only store it. Send it later with sync or letter."`
	networkFlags
}

func (m moveCommand) Run(c *console) error {
	line := strings.TrimSpace(strings.Join(m.Action, " "))
	if line == "" {
		return usageError{errors.New("the action is empty")}
	}
	if err := m.check(); err != nil {
		return err
	}
	return c.atHome(func(ctx context.Context, h *home.Home) error {
		s, err := findByPost(h, m.Match)
		if err != nil {
			return err
		}
		news, opponent := c.newPostNews(), s.Terms.Opponent(h.Key()).Key
		var network *services.Online
		defer func() {
			if network != nil {
				online.WindDown(network.Close)
			}
		}()
		// A network that does not start loses nothing: the move waits here.
		connected := func() bool {
			if network == nil && !m.Offline {
				var err error
				if network, err = services.Connect(h, m.Recall(netconf.OfMatch(s.Details)), news.hear); err != nil {
					c.complain(err)
				}
				m.Offline = network == nil
			}
			return network != nil
		}
		err = news.play(ctx, h, s.ID, line)
		if err != nil && !s.Glance.Turn && !s.Result.Over() && connected() {
			// The move to which this is the answer may be in the post.
			network.Postman.Fetch(ctx, opponent)
			err = news.play(ctx, h, s.ID, line)
		}
		if err != nil {
			news.finish(h)
			return err
		}
		if connected() {
			c.progressf("Sending…")
			network.Postman.Send(ctx, opponent)
			c.progressf("")
		}
		defer news.finish(h)
		return news.locked(func() error { return c.tellSent(h, s.ID) })
	})
}

func findByPost(h *home.Home, prefix string) (library.Summary, error) {
	s, err := h.Library.Find(prefix)
	if s.Damaged() && h.Matches.Mend(s.ID) {
		s, err = h.Library.Summary(s.ID)
	}
	if err == nil && !s.ByPost() {
		err = fmt.Errorf("match %s: %w", s.ID.Short(), lockstep.ErrNotByPost)
	}
	return s, err
}

// play obeys one line in a match that has no link, as a seat would.
func (p *postNews) play(ctx context.Context, h *home.Home, id lockstep.MatchID, line string) error {
	hurried := make(chan struct{})
	close(hurried)
	t, err := h.Matches.Open(id, table.Config{Options: table.Options{Player: &table.Player{}}, Hurried: hurried})
	if err != nil {
		return err
	}
	defer t.Close()
	defer t.PutAside()
	return p.locked(func() error {
		n := p.console.newSeat(t)
		t.Take()
		n.view, n.prompting = t.View(), false
		n.takeDraft()
		switch order := n.read(line); order.word {
		case "", "resign", "abort", "draw", "takeback", "decline", "claim", "say":
			err = n.obey(ctx, order)
		default:
			err = fmt.Errorf("%s is for a match that is open: rookery-cli resume %s", order.word, id.Short())
		}
		for _, u := range t.Take() {
			p.tell(u)
		}
		return err
	})
}

// tellSent says where what the player last did in a match has got to.
func (c *console) tellSent(h *home.Home, id lockstep.MatchID) error {
	s, err := h.Library.Summary(id)
	if err != nil {
		return err
	}
	state := s.Glance.Post.Delivery
	if s.Details.Settled {
		state = lockstep.Delivered
	}
	emit(c, noticeJSON{Event: "sent", Match: id.String(), State: state.String()})
	c.sayf("%s.", describe.Delivery(state))
	if state == lockstep.WaitingHere {
		c.sayf("It is saved. Try again with rookery-cli sync, or pass on what rookery-cli letter %s prints.", id.Short())
	}
	return nil
}
