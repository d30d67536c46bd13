package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"rookery/lockstep"
	"rookery/p2p"
)

// NetworkConfig is how a home goes online. Empty fields come from the settings.
type NetworkConfig struct {
	Name              string
	Mode              p2p.Mode
	Listen, Peers     []string
	Relays, Bootstrap []string
	Room              p2p.Room
	// TakesChallenges is set by a front end that shows them. Otherwise they are declined at once.
	TakesChallenges bool
}

// AsFlags takes a relay or a bootstrap peer to mean the internet, unless a mode is named.
func (c NetworkConfig) AsFlags() NetworkConfig {
	if c.Mode == "" && len(c.Relays)+len(c.Bootstrap) > 0 {
		c.Mode = p2p.Internet
	}
	return c
}

// CheckFlags reports the first flag that is wrong.
func (c NetworkConfig) CheckFlags() error {
	switch {
	case c.Mode != "" && c.Mode.Check() != nil:
		return fmt.Errorf("--network is lan, internet or manual, not %.40q", c.Mode)
	case len(c.Bootstrap) > 0 && c.Mode != p2p.Internet:
		return fmt.Errorf("--bootstrap is for mode internet, not %s", c.Mode)
	case utf8.RuneCountInString(lockstep.PlainText(c.Name, lockstep.MaxName+2)) > lockstep.MaxName:
		return fmt.Errorf("--name has at most %d characters", lockstep.MaxName)
	case utf8.RuneCountInString(lockstep.PlainText(string(c.Room), p2p.MaxRoom+2)) > p2p.MaxRoom:
		return fmt.Errorf("--room has at most %d characters", p2p.MaxRoom)
	}
	return nil
}

func (c NetworkConfig) node(s Settings) p2p.Config {
	node := p2p.Config{Mode: cmp.Or(c.Mode, s.Network), Listen: c.Listen, Peers: slices.Clone(c.Peers), Relays: c.Relays, Bootstrap: c.Bootstrap, Room: cmp.Or(c.Room, s.Room)}
	if node.Mode == p2p.Internet && len(c.Relays) == 0 {
		node.Relays = s.Relays
	}
	if node.Mode == p2p.Internet && len(c.Bootstrap) == 0 {
		node.Bootstrap = s.Bootstrap
	}
	return node
}

// Examine checks the network as a home with these settings would use it. It needs no identity.
func (c NetworkConfig) Examine(ctx context.Context, s Settings, report func(p2p.Finding)) error {
	return p2p.Examine(ctx, c.node(s), report)
}
