//go:build !js

package reach

import (
	"context"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/relay"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/engine/message"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
)

// RelayConfig is how a relay starts.
type RelayConfig struct {
	Identity  ed25519.PrivateKey
	Listen    []string // empty for port 4001 of every interface
	Ports     Ports    // tried first wherever Listen leaves the port open
	Announce  []string // public addresses that lead here, for a machine that does not see its own
	Bootstrap []string // as in Config
	Alone     bool     // join no other DHT unless Bootstrap names one
	MailPath  string   // the database in which it holds anybody's mail; empty to hold none
	// The limits of one circuit. Players renew theirs before either is reached.
	MaxTime  time.Duration
	MaxBytes int64
}

// A Relay helps others meet: it is a circuit relay, a DHT server and an AutoNAT server. What passes through it is
// encrypted from end to end.
type Relay struct {
	host  host.Host
	table *table
	mail  *pace.Group
}

// StartRelay listens, and joins the DHT.
func StartRelay(config RelayConfig) (*Relay, error) {
	const usualPort = 4001
	announced, err := address.Parse(config.Announce)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(announced, func(addr ma.Multiaddr) bool { return !address.IsUsable(addr) }); i >= 0 {
		return nil, message.Errorf(
			"%v cannot be announced: write it like /ip4/203.0.113.5/udp/4001/quic-v1 or /ip4/203.0.113.5/tcp/4001",
			announced[i])
	}
	usual := Ports{usualPort, usualPort}
	if len(config.Listen) == 0 {
		config.Ports = usual
	}
	e, err := entryOf(config.Bootstrap, nil)
	if err != nil {
		return nil, err
	}
	limits := relay.DefaultResources()
	limits.Limit = &relay.RelayLimit{Duration: config.MaxTime, Data: config.MaxBytes}
	// A party behind one router shares an address.
	limits.MaxReservations = MaxConnections
	limits.MaxReservationsPerIP = maxPerAddress
	limits.MaxReservationsPerASN = MaxConnections
	limits.MaxCircuits = 64
	// A player refuses a reservation that its own clock says has ended, and that may be a day ahead.
	limits.ReservationTTL = 26 * time.Hour
	acl := &doorman{tasks: pace.NewGroup(context.Background())}
	as, err := newEndpoint(config.Identity, &gate{open: true},
		libp2p.EnableRelayService(relay.WithResources(limits), relay.WithACL(acl)),
		libp2p.ForceReachabilityPublic(), libp2p.EnableAutoNATv2(),
		libp2p.AddrsFactory(func(addrs []ma.Multiaddr) []ma.Multiaddr { return append(slices.Clone(announced), addrs...) }))
	if err != nil {
		return nil, err
	}
	acl.as = as
	r := &Relay{host: as.host, mail: holdMail(as, config.MailPath)}
	err = listen(r.host, config.Listen, config.Ports)
	if err == nil && len(config.Listen) == 0 && r.Ports() != usual {
		// Players hold the address, so another port would serve nobody.
		err = message.Errorf("port %d is in use: free it, or name another with --listen", usualPort)
	}
	if err == nil {
		// The public DHT has no use for a relay that it cannot reach.
		if len(config.Bootstrap) == 0 && (config.Alone || !slices.ContainsFunc(r.host.Addrs(), manet.IsPublicAddr)) {
			e.first = nil
		}
		r.table, err = joinTable(as, acl.tasks, dht.ModeServer, e)
	}
	if err != nil {
		r.mail.Stop()
		return nil, errors.Join(err, r.host.Close())
	}
	slog.Info("relay started", "listening", address.Redact(r.host.Addrs()))
	r.table.tasks.Go(func() { r.table.keepListed(func() []string { return []string{relaysKey} }) })
	return r, nil
}

// Addrs lists the addresses that players give as --relay or --bootstrap: the public ones, if there are any.
func (r *Relay) Addrs() (texts []string, public bool) {
	addrs := r.host.Addrs()
	if public = slices.ContainsFunc(addrs, manet.IsPublicAddr); public {
		addrs = slices.DeleteFunc(addrs, func(addr ma.Multiaddr) bool { return !manet.IsPublicAddr(addr) })
	}
	return address.OfPeer(r.host.ID(), address.Best(addrs)), public
}

// Ports gives the relay's ports, to be kept for its next start.
func (r *Relay) Ports() Ports { return portsOf(r.host) }

// Close stops the relay, and with it every circuit.
func (r *Relay) Close() error {
	r.mail.Stop()
	r.table.tasks.Stop()
	_ = r.table.dht.Close() // it holds nothing that lasts
	return r.host.Close()
}
