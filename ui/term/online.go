package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/logs"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/online"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

type networkFlags struct{ netconf.Config }

func (f networkFlags) check() error {
	if err := f.CheckFlags(); err != nil {
		return usageError{err}
	}
	return nil
}

// online runs a command with the home open and on the network.
func (f networkFlags) online(c *console, run func(context.Context, *services.Online) error) error {
	if err := f.check(); err != nil {
		return err
	}
	return c.atHome(func(ctx context.Context, h *home.Home) error {
		network, err := services.Connect(h, f.AsFlags())
		if err != nil {
			return err
		}
		defer online.WindDown(network.Close)
		defer context.AfterFunc(ctx, network.Hurry)()
		return run(ctx, network)
	})
}

// atHome holds the home while a command runs, whose context ends at Ctrl-C.
func (c *console) atHome(run func(context.Context, *home.Home) error) error {
	ctx, stop := interruptible()
	defer stop()
	home, err := c.openHome()
	if err != nil {
		return err
	}
	defer home.Close()
	defer logs.Keep(home.Dir)()
	return run(ctx, home)
}

// playFlags are those of a command that plays one opponent online.
type playFlags struct {
	networkFlags
	Rematch *bool `negatable:"" help:"Talk about a next match when one ends. This is the default for a person at a terminal."`
}

// A finder ends with a stored match.
type finder func(context.Context, *services.Online) (lockstep.MatchID, error)

func (f playFlags) playOnline(c *console, player *table.Player, find finder) error {
	return f.online(c, func(ctx context.Context, network *services.Online) error {
		for find != nil {
			id, err := find(ctx, network)
			if err != nil && ctx.Err() != nil {
				return errors.New("interrupted before a match began")
			}
			if errors.Is(err, errByPost) {
				return nil
			} else if err != nil {
				return err
			}
			t, err := network.Open(id, table.Options{Player: player})
			if err != nil {
				return err
			}
			if t.View().Terms.Conditions.Time.Slow() {
				return c.playSlowly(ctx, network, t)
			}
			if !*cmp.Or(f.Rematch, new(!c.json && isTerminal(c.in) && t.Players() == [2]table.Player{})) {
				// The program ends with this match.
				return c.narrate(ctx, t, func() {
					network.Hurry()
					t.Close()
				})
			}
			if err := c.narrate(ctx, t, t.AwaitDelivery); err != nil {
				return err
			}
			find = c.afterMatch(ctx, network, t)
			t.Close()
		}
		return nil
	})
}

// playSlowly hands on what the player has done before leaving.
func (c *console) playSlowly(ctx context.Context, network *services.Online, t *table.Table) error {
	v := t.View()
	err := c.narrate(ctx, t, func() {
		t.Close()
		network.Postman.Send(ctx, v.Terms.Opponent(network.Home.Key()).Key)
	})
	if !errors.Is(err, errByPost) {
		return err
	}
	c.sayf("The match goes on. Use rookery-cli sync to fetch moves, and move %s to make yours.", v.ID.Short())
	return c.tellSent(network.Home, v.ID)
}

// termsFlags are what is offered to another device.
type termsFlags struct {
	matchFlags
	Rated  bool         `help:"Play a rated match, with no takebacks."`
	Color  string       `default:"random" enum:"white,black,random" help:"Your side: white, black or random." placeholder:"C"`
	Player table.Player `default:"human" help:"human, bot:LEVEL or uci:PATH." placeholder:"P"`
}

func (f termsFlags) conditions() (lockstep.Conditions, error) {
	choice := f.choice(home.Nearby, f.Color)
	choice.Rated = f.Rated
	return choice.Conditions()
}

type hostCommand struct {
	termsFlags
	Private bool `help:"Leave the match out of the lobby, and refuse spectators."`
	playFlags
}

func (h hostCommand) Run(c *console) error {
	conditions, err := h.conditions()
	if err != nil {
		return err
	}
	conditions.Private = h.Private
	return h.playOnline(c, nil, func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
		offer, err := network.Host.Offer(conditions, h.Player)
		if err != nil {
			return lockstep.MatchID{}, err
		}
		c.progressf("Finding a relay…")
		err = network.AwaitReachable(ctx)
		c.progressf("")
		if err != nil && ctx.Err() == nil {
			c.complain(fmt.Errorf("%w; rookery-cli doctor says why", err))
		}
		if ctx.Err() != nil {
			return offer.Wait(ctx)
		}
		invite, code := offer.Invite().String(), offer.NewCode()
		emit(c, struct {
			Event  string   `json:"event"`
			Invite string   `json:"invite"`
			Addrs  []string `json:"addrs"`
			Code   string   `json:"code"`
		}{"invite", invite, list(network.Node.Addrs()), code.String()})
		c.sayf("%s. Give your opponent this code, which lasts an hour:\n\n%v\n\nor this invite:\n\n%s\n\nWaiting…",
			describe.Conditions(conditions), code, invite)
		return c.awaitGuest(ctx, offer, code)
	})
}

type joinCommand struct {
	Invite []string     `arg:"" optional:"" sep:"none" help:"A code or an invite, as it was typed or pasted. Without one, a challenge or a seek in the lobby is taken."`
	Player table.Player `default:"human" help:"human, bot:LEVEL or uci:PATH." placeholder:"P"`
	gameFilter
	playFlags
}

func (j joinCommand) Run(c *console) error {
	if err := j.resolve(); err != nil {
		return err
	}
	if len(j.Invite) == 0 {
		return j.playOnline(c, &j.Player, func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
			network.Challenges.Want()
			return j.joinSeek(ctx, c, network)
		})
	}
	invitation, err := p2p.ParseInvitation(strings.Join(j.Invite, " "))
	if err != nil {
		return err
	}
	find := func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
		return c.takeSeat(ctx, network, invitation, j.Player)
	}
	return j.orOverInternet(c, func() error { return j.playOnline(c, &j.Player, find) })
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// confirms asks a person at a terminal. Nobody else says yes.
func (c *console) confirms(ctx context.Context, question string) bool {
	if c.json || !isTerminal(c.in) {
		return false
	}
	c.sayf("%s Type yes or no.", question)
	select {
	case answer := <-c.lines():
		return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes")
	case <-ctx.Done():
		return false
	}
}
