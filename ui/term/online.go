package term

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/app"
)

type networkFlags struct {
	Name      string   `group:"Network" help:"The name that others see."`
	Network   p2p.Mode `group:"Network" help:"lan finds players nearby; manual discovers nothing." placeholder:"MODE"`
	Listen    []string `group:"Network" sep:"none" help:"Listen on this address. May be repeated." placeholder:"MULTIADDR"`
	Peer      []string `group:"Network" sep:"none" help:"Stay connected to this peer. May be repeated." placeholder:"MULTIADDR"`
	Relay     []string `hidden:"" sep:"none"`
	Bootstrap []string `hidden:"" sep:"none"`
}

func (f networkFlags) check() error {
	switch {
	case f.Network == "internet" || len(f.Relay)+len(f.Bootstrap) > 0:
		return errors.New("this version has no internet mode, relays or bootstrap peers: use --network lan or manual")
	case f.Network != "" && f.Network != p2p.LAN && f.Network != p2p.Manual:
		return usageError{fmt.Errorf("--network is lan or manual, not %.40q", f.Network)}
	case utf8.RuneCountInString(lockstep.PlainText(f.Name, lockstep.MaxName+2)) > lockstep.MaxName:
		return usageError{fmt.Errorf("--name has at most %d characters", lockstep.MaxName)}
	}
	return nil
}

// online runs a command with the home open and on the network.
func (f networkFlags) online(c *console, run func(context.Context, *app.Network) error) error {
	if err := f.check(); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	home, err := c.openHome()
	if err != nil {
		return err
	}
	defer home.Close()
	network, err := home.Connect(app.NetworkConfig{Name: f.Name, Mode: f.Network, Listen: f.Listen, Peers: f.Peer})
	if err != nil {
		return err
	}
	defer network.Close()
	return run(ctx, network)
}

func (f networkFlags) playOnline(c *console, player *app.Player, find func(context.Context, *app.Network) (lockstep.MatchID, error)) error {
	return f.online(c, func(ctx context.Context, network *app.Network) error {
		id, err := find(ctx, network)
		if err != nil && ctx.Err() != nil {
			return errors.New("interrupted before a match began")
		}
		if err != nil {
			return err
		}
		table, err := network.Open(id, app.TableConfig{Player: player})
		if err != nil {
			return err
		}
		return c.play(ctx, table)
	})
}

type hostCommand struct {
	matchFlags
	Rated   bool       `help:"Play a rated match, with no takebacks."`
	Color   string     `default:"random" enum:"white,black,random" help:"Your side: white, black or random." placeholder:"C"`
	Private bool       `help:"Leave the match out of the lobby."`
	Player  app.Player `default:"human" help:"human or bot:LEVEL." placeholder:"P"`
	networkFlags
}

func (h hostCommand) Run(c *console) error {
	choice := h.choice(app.ByInvite, h.Color)
	choice.Rated = h.Rated
	conditions, err := choice.Conditions()
	if err != nil {
		return err
	}
	return h.playOnline(c, nil, func(ctx context.Context, network *app.Network) (lockstep.MatchID, error) {
		offer, err := network.Host(conditions, !h.Private, h.Player)
		if err != nil {
			return lockstep.MatchID{}, err
		}
		invite := offer.Invite().String()
		emit(c, struct {
			Event  string   `json:"event"`
			Invite string   `json:"invite"`
			Addrs  []string `json:"addrs"`
		}{"invite", invite, list(network.Addrs())})
		c.sayf("%s. Give your opponent this invite:\n\n%s\n\nWaiting…", app.ConditionsWords(conditions), invite)
		return offer.Wait(ctx)
	})
}

type joinCommand struct {
	Invite []string   `arg:"" optional:"" sep:"none" help:"An invite, as it was pasted. Without one, a seek in the lobby is taken."`
	Player app.Player `default:"human" help:"human or bot:LEVEL." placeholder:"P"`
	networkFlags
}

func (j joinCommand) Run(c *console) error {
	find := func(ctx context.Context, network *app.Network) (lockstep.MatchID, error) {
		return j.joinSeek(ctx, c, network)
	}
	if len(j.Invite) > 0 {
		invite, err := p2p.ParseInvite(strings.Join(j.Invite, " "))
		if err != nil {
			return err
		}
		find = func(ctx context.Context, network *app.Network) (lockstep.MatchID, error) {
			c.sayf("Reaching the host…")
			return network.Join(ctx, invite, nil, j.Player)
		}
	}
	return j.playOnline(c, &j.Player, find)
}
