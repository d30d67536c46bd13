package term

import (
	"context"
	"errors"
	"slices"
	"time"

	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/online"
	"rookery/ui/internal/post"
	"rookery/ui/internal/services"
)

// byPost runs a command that sends and fetches letters, on the network of the home's matches unless the flags name one.
func (f networkFlags) byPost(c *console, run func(context.Context, *services.Online) error) error {
	if err := f.check(); err != nil {
		return err
	}
	return c.atHome(func(ctx context.Context, h *home.Home) error {
		news := c.newPostNews()
		network, err := services.Connect(h, f.Recall(postalNetwork(h)), news.hear)
		if err != nil {
			return err
		}
		defer online.WindDown(network.Close)
		defer context.AfterFunc(ctx, network.Hurry)()
		err = run(ctx, network)
		news.finish(h)
		return err
	})
}

// postalNetwork is the widest on which a match by post was begun. With none, it is the one that the home was last on.
func postalNetwork(h *home.Home) netconf.Config {
	matches := h.Matches.ByPost()
	far := slices.IndexFunc(matches, func(s library.Summary) bool { return netconf.OfMatch(s.Details).Mode == p2p.Internet })
	if len(matches) > 0 {
		return netconf.OfMatch(matches[max(0, far)].Details)
	}
	if last := home.ReadAddresses(h.Dir).Last; last != nil {
		return *last
	}
	return netconf.Config{}
}

type syncCommand struct{ networkFlags }

func (s syncCommand) Run(c *console) error {
	var h *home.Home
	var matches []library.Summary
	var challenges []post.Challenge
	err := s.byPost(c, func(ctx context.Context, network *services.Online) error {
		network.Postman.Sync(ctx)
		h, matches, challenges = network.Home, network.Home.Matches.ByPost(), network.Postman.Office().Challenges()
		if ctx.Err() != nil {
			return errors.New("interrupted")
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, challenge := range challenges {
		c.tellChallenge(challenge)
	}
	for _, m := range matches {
		if !m.Result.Over() {
			c.tellRunning(h, m)
		}
	}
	if len(matches)+len(challenges) == 0 {
		c.sayf("No slow or untimed match is running.")
	}
	return nil
}

func (c *console) tellRunning(h *home.Home, m library.Summary) {
	var due string
	if m.Glance.DueMilli != 0 {
		due = time.UnixMilli(m.Glance.DueMilli).UTC().Format(time.RFC3339)
	}
	emit(c, struct {
		Event string `json:"event"`
		Match string `json:"match"`
		Turn  bool   `json:"your_turn"`
		State string `json:"state"`
		Due   string `json:"due,omitempty"`
	}{"running", m.ID.String(), m.Glance.Turn, m.Glance.Post.Delivery.String(), due})
	c.sayf("%s  %s, %s: %s", m.ID.Short(), describe.Game(m.Terms.Conditions.Game),
		c.settings.Called(m.Opponent(h.Key())).Label(), describe.Glance(m.Glance, time.Now()))
}
