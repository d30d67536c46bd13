package p2p

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// distantJoinPatience has to outlast a search of the DHT, which takes up to 20 s.
const distantJoinPatience = 45 * time.Second

// ErrUnreached marks a host who may yet answer if the guest tries again.
var ErrUnreached = message.Errorf("the host cannot be reached")

// ErrNeedsInternet says that a host on the internet was not found on this network, and that mode LAN looks no further.
var ErrNeedsInternet = message.Errorf("the host is not on this network, and the invite is for play over the internet")

// An Agreement is terms with the signatures by seat, and where to find the host again.
type Agreement struct {
	Terms      lockstep.Terms
	Signatures [2]lockstep.Signature
	Addrs      []string
}

// A guest is one try at the seat that an invite offers.
type guest struct {
	own    *reach.Host
	invite Invite
	player lockstep.Player
	sign   func(lockstep.Terms) (lockstep.Signature, error) // nil to stop at the terms
}

func (g guest) join(ctx context.Context) (agreement Agreement, _ error) {
	err := g.persist(ctx, func() (err error) {
		agreement, err = g.apply(ctx)
		return err
	})
	return agreement, err
}

// persist tries the host until it answers or refuses, or patience runs out.
func (g guest) persist(ctx context.Context, try func() error) error {
	if g.invite.Host == g.own.Key {
		return message.Errorf("this invite is your own: give it to your opponent")
	}
	host, wait, unreached := g.invite.peer(), reach.CallPatience, g.advice()
	if g.invite.internet && g.own.Mode == LAN && !g.own.Relays.InUse() {
		wait, unreached = reach.DialTimeout, ErrNeedsInternet
	} else if g.invite.given {
		g.own.Allow(host)
	}
	if g.own.Mode == Internet && g.invite.internet && g.invite.given {
		wait = distantJoinPatience
		defer g.own.Directory.UseInvite(host.ID, g.invite.Token)()
	}
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for {
		err := g.own.Connect(patience, host)
		if err == nil {
			err = try()
		}
		switch {
		case err == nil:
			return nil
		case errors.Is(err, ErrRefused):
			g.logFailure(refusalIn(err))
			return err
		case wire.IsOtherVersion(err):
			g.logFailure(err)
			return message.Errorf(
				"the host runs another version of Rookery: whoever has the older one must update")
		case pace.Sleep(patience, 2*reach.RedialPause):
		case ctx.Err() != nil:
			return ctx.Err()
		default:
			g.logFailure(err)
			return unreached
		}
	}
}

// refusalIn gives only the code, since this side's own words may hold a name.
func refusalIn(err error) error {
	if declined, ours := errors.AsType[declinedError](err); ours {
		return fmt.Errorf("declined here, as: %w", wire.RefusalOf(declined.error))
	}
	return wire.RefusalOf(err)
}

func (g guest) logFailure(cause error) {
	slog.Info("join failed", "host", g.invite.Host.Fingerprint(), "internet", g.invite.internet,
		"addresses", len(g.invite.addrs), "cause", address.Redact(cause))
}

// advice is the error for a host who is not reached.
func (g guest) advice() error {
	invite, own := g.invite, address.LivePrefixes()
	elsewhere := func(addr ma.Multiaddr) bool { return !manet.IsIPLoopback(addr) }
	nearby := func(addr ma.Multiaddr) bool {
		ip, _ := address.IPOf(addr)
		return address.IsOn(ip, own)
	}
	switch {
	case g.own.Addrs.Check() != nil && slices.ContainsFunc(invite.addrs, elsewhere):
		return message.Errorf("%w: this device has no usable address, so connect it to a network that gives it one",
			ErrUnreached)
	case invite.internet:
		return message.Errorf("%w: make sure that it is still waiting, and check the network on both devices", ErrUnreached)
	case !slices.ContainsFunc(invite.addrs, elsewhere):
		return message.Errorf(
			"%w: check that it is still waiting. Its invite works only on its own device, which may have no usable address",
			ErrUnreached)
	case !slices.ContainsFunc(invite.addrs, nearby):
		return message.Errorf(
			"%w: its invite is for its own network, and this device is on another. Ask for an internet invite", ErrUnreached)
	}
	return message.Errorf(
		"%w: check that it is still waiting, that both devices are on one network (guest Wi-Fi may keep them apart), and that no firewall is in the way. If it is far away, ask for an internet invite", ErrUnreached)
}

func (g guest) apply(ctx context.Context) (a Agreement, _ error) {
	host, player := address.PeerOf(g.invite.Host), g.player
	c, err := g.own.CallConnected(ctx, host, wire.Opening)
	if err != nil {
		return a, err
	}
	defer c.Close()
	addrs := address.Pack(g.own.Addrs.Own())
	var terms []byte
	if err = Send(c, application{g.invite.Token, player.Name, player.Commitment, addrs, player.Computer}); err == nil {
		terms, err = hostsReply[[]byte](c)
	}
	if err != nil {
		return a, err
	}
	// Terms are signed, so nothing in them may be passed over.
	if a.Terms, err = canon.Decode[lockstep.Terms](terms); err != nil {
		return a, reply(c, lockstep.Signature{}, ErrNeedsUpdate)
	}
	// The name is left out: a guest who applies again may have changed it since the host stored the terms.
	switch seated := a.Terms.Players[lockstep.Guest]; {
	case a.Terms.Players[lockstep.Host].Key != g.invite.Host ||
		seated.Key != player.Key || seated.Commitment != player.Commitment || seated.Computer && !player.Computer:
		err = message.Errorf("the host's terms name other players")
	case g.sign == nil:
		return a, nil
	default:
		a.Signatures[lockstep.Guest], err = g.sign(a.Terms)
	}
	if err = reply(c, a.Signatures[lockstep.Guest], err); err == nil {
		c.DropSilent = false // the host is writing to its disk
		a.Signatures[lockstep.Host], err = hostsReply[lockstep.Signature](c)
	}
	a.Addrs = g.own.Dialable(host, g.invite.addrs)
	return a, err
}

func hostsReply[T any](c *Call) (T, error) {
	value, err := Receive[T](c, lockstep.MaxFrame)
	if errors.Is(err, ErrRefused) {
		err = message.Errorf("the host refused: %w", err)
	}
	return value, err
}
