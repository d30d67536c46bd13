//go:build !js

package reach

import (
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/discovery/routing"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
)

// publicBootstrap is libp2p's list by the hosts' own names. Its /dnsaddr form needs a TXT lookup, for which Go has no
// resolver on Android.
var publicBootstrap = []string{
	"/dns/sv15.bootstrap.libp2p.io/tcp/4001/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN",
	"/dns/ny5.bootstrap.libp2p.io/tcp/4001/p2p/QmQCU2EcMqAqQPR2i9bChDtGNJchTbq5TbXJJ16u19uLTa",
	"/dns/am6.bootstrap.libp2p.io/tcp/4001/p2p/QmbLHAnMoJPWSCR5Zhtx6BHJX9KiKNN6tpvbUcqanj75Nb",
	"/dns/sg1.bootstrap.libp2p.io/tcp/4001/p2p/QmcZf59bWwK5XFi76CZX8cbJ4BhTzzA3gU1ZjYZcYW3dwt",
}

func entryOf(bootstrap []string, relays []peer.AddrInfo) (entry, error) {
	if len(bootstrap) > 0 || len(relays) > 0 {
		named, err := address.ParsePeers(bootstrap)
		return entry{first: slices.Concat(named, relays), closed: len(named) == 0}, err
	}
	// libp2p's own list stays, in case the hosts are renamed.
	first, err := address.ParsePeers(slices.Concat(publicBootstrap, address.Texts(dht.DefaultBootstrapPeers)))
	return entry{first: first}, err
}

func joinTable(as *Endpoint, tasks *pace.Group, mode dht.ModeOpt, e entry) (*table, error) {
	kad, closer, err := startDHT(as.host, mode, dht.BootstrapPeers(e.first...),
		dht.QueryFilter(func(_ any, p peer.AddrInfo) bool { return e.admits(p.ID) }),
		dht.RoutingTableFilter(func(_ any, id peer.ID) bool { return e.admits(id) }))
	if err != nil {
		return nil, err
	}
	t := &table{as, tasks, closer, kad.RoutingTable(), routing.NewRoutingDiscovery(kad), e}
	tasks.Go(t.stayJoined)
	return t, nil
}

func joinDHT(h *Host) (_ *Directory, err error) {
	d := &Directory{player: h.Endpoint, addrs: h.Addrs, circle: h.Circle, started: time.Now()}
	as := d.player
	if !h.config.ThrowAway {
		listing := libp2p.AddrsFactory(func([]ma.Multiaddr) []ma.Multiaddr {
			return d.addrs.listing(d.circle.IsSeeking(), d.circle.Seals())
		})
		if as, err = newEndpoint(aliasOf(h.config.Identity, time.Now()), &gate{open: true}, listing); err != nil {
			return nil, err
		}
	}
	if d.table, err = joinTable(as, h.Tasks, dht.ModeClient, h.entry); err != nil {
		return nil, errors.Join(err, as.host.Close())
	}
	d.tasks.Go(func() { d.findRelays(h.Relays.Held) })
	if !h.config.ThrowAway {
		d.tasks.Go(func() { d.keepListed(d.circle.Places) })
	}
	return d, nil
}
