// Package netconf is how a home goes online, in the one shape that flags, settings and stored files all have.
// It starts nothing.
package netconf

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
)

// Config is embedded in the files that store it, and in the command lines that take it. An empty field says nothing.
type Config struct {
	Name      string   `json:"name,omitempty" group:"Network" help:"The name that others see."`
	Mode      p2p.Mode `json:"network" name:"network" group:"Network" placeholder:"MODE" help:"lan finds players nearby; internet adds relays and the DHT, and shows others your address; manual discovers nothing."`
	Room      p2p.Room `json:"room,omitempty" group:"Network" placeholder:"NAME" help:"Meet only the players who name this room, to keep two parties on one network apart."`
	Listen    []string `json:"listen,omitempty" group:"Network" sep:"none" placeholder:"MULTIADDR" help:"Listen on this address. May be repeated."`
	Peers     []string `json:"peers,omitempty" name:"peer" group:"Network" sep:"none" placeholder:"MULTIADDR" help:"Stay connected to this peer. May be repeated."`
	Relays    []string `json:"relays,omitempty" name:"relay" group:"Network" sep:"none" placeholder:"MULTIADDR" help:"Wait at this relay. May be repeated."`
	Bootstrap []string `json:"bootstrap,omitempty" group:"Network" sep:"none" placeholder:"MULTIADDR" help:"Join the DHT through this peer, and not the public ones. May be repeated."`
	// Tunnel is given by the page in a browser, which reaches the network through the desktop that served it.
	Tunnel string `json:"-" kong:"-"`
}

// AsFlags takes a relay or a bootstrap peer to mean the internet, unless a mode is named.
func (c Config) AsFlags() Config {
	if c.Mode == "" && len(c.Relays)+len(c.Bootstrap) > 0 {
		c.Mode = p2p.Internet
	}
	return c
}

// CheckFlags reports the first flag that is wrong.
func (c Config) CheckFlags() error {
	switch c = c.AsFlags(); {
	case c.Mode != "" && c.Mode.Check() != nil:
		return fmt.Errorf("--network is lan, internet or manual, not %.40q", c.Mode)
	case len(c.Bootstrap) > 0 && c.Mode != p2p.Internet:
		return fmt.Errorf("--bootstrap is for mode internet, not %s", c.Mode)
	case isLonger(c.Name, lockstep.MaxName):
		return fmt.Errorf("--name has at most %d characters", lockstep.MaxName)
	case isLonger(string(c.Room), p2p.MaxRoom):
		return fmt.Errorf("--room has at most %d characters", p2p.MaxRoom)
	}
	return nil
}

func isLonger(text string, most int) bool {
	return utf8.RuneCountInString(lockstep.PlainText(text, most+2)) > most
}

func or(given, otherwise []string) []string {
	if len(given) > 0 {
		return given
	}
	return otherwise
}

// Recall lets a match or a tournament go on over the network on which it began, unless these flags say otherwise.
func (c Config) Recall(before Config) Config {
	c = c.AsFlags()
	c.Name, c.Room, c.Mode = cmp.Or(c.Name, before.Name), cmp.Or(c.Room, before.Room), cmp.Or(c.Mode, before.Mode)
	if c.Mode == before.Mode {
		c.Listen, c.Peers = or(c.Listen, before.Listen), or(c.Peers, before.Peers)
		c.Relays, c.Bootstrap = or(c.Relays, before.Relays), or(c.Bootstrap, before.Bootstrap)
	}
	return c
}

// Node fills the gaps from the settings, whose relays and bootstrap peers are only for mode internet.
func (c Config) Node(settings Config) p2p.Config {
	node := p2p.Config{
		Mode: cmp.Or(c.Mode, settings.Mode), Room: cmp.Or(c.Room, settings.Room).Clean(),
		Listen: or(c.Listen, settings.Listen), Peers: slices.Clone(or(c.Peers, settings.Peers)),
		Relays: c.Relays, Bootstrap: c.Bootstrap, Tunnel: c.Tunnel,
	}
	if node.Mode == p2p.Internet {
		node.Relays, node.Bootstrap = or(c.Relays, settings.Relays), or(c.Bootstrap, settings.Bootstrap)
	}
	return node
}

// OfMatch is how a match was played.
func OfMatch(d archive.Details) Config {
	return Config{
		Mode: p2p.Mode(d.Network), Room: p2p.Room(d.Room), Listen: d.Listen, Relays: d.Relays, Bootstrap: d.Bootstrap,
	}
}

// ForMatch is the part that a match remembers.
func (c Config) ForMatch() Config {
	c.Name, c.Peers = "", nil
	return c
}

// NoteIn puts that part in a match's details.
func (c Config) NoteIn(d *archive.Details) {
	d.Network, d.Room = string(c.Mode), string(c.Room)
	d.Listen, d.Relays, d.Bootstrap = c.Listen, c.Relays, c.Bootstrap
}
