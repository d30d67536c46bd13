package p2p

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/discovery"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/discovery/routing"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/proto"
)

// The DHT's keys are the hashes of these texts. A node lists itself under one as its provider.
const (
	relaysKey  = "rookery/1/relays"
	meetingKey = "rookery/1/meeting/"
	seeksKey   = "rookery/1/seeks/"
	seeksEpoch = 10 * time.Minute // a listing cannot be withdrawn, so the seeks' key changes

	relistEvery   = 6 * time.Hour
	lookupTimeout = 30 * time.Second
	// smallDHT is the size of a routing table below which the network is a private one, where asking often costs nothing.
	smallDHT = 20
)

// A directory is the Kademlia DHT, as a list of relays, players and seeks. A nil one knows nothing.
type directory struct {
	endpoint // the node's own, or its alias
	node     *Node
	table    *dht.IpfsDHT
	listings *routing.RoutingDiscovery
	entry    entry
	locating passes
	invites  sync.Map // the token with which each host is being sought

	mu    sync.Mutex
	found []peer.AddrInfo // relays
}

func newDirectory(n *Node, as endpoint, mode dht.ModeOpt, e entry) (*directory, error) {
	options := []dht.Option{
		dht.Mode(mode), dht.BootstrapPeers(e.first...),
		dht.QueryFilter(func(_ any, p peer.AddrInfo) bool { return e.admits(p.ID) }),
		dht.RoutingTableFilter(func(_ any, id peer.ID) bool { return e.admits(id) }),
	}
	table, err := dht.New(as.host, options...)
	if err != nil {
		return nil, err
	}
	return &directory{endpoint: as, node: n, table: table, listings: routing.NewRoutingDiscovery(table), entry: e}, nil
}

func (d *directory) close() {
	if d == nil {
		return
	}
	// Neither holds anything that lasts.
	_ = d.table.Close()
	if d.endpoint != d.node.endpoint {
		_ = d.host.Close()
	}
}

func (d *directory) size() int { return d.table.RoutingTable().Size() }

// pace is how long to wait between two searches.
func (d *directory) pace() time.Duration {
	if d.size() < smallDHT {
		return 2 * time.Second
	}
	return 20 * time.Second
}

// stayJoined redials the bootstrap peers while no DHT server is connected. The DHT itself would wait two minutes.
func (d *directory) stayJoined() {
	const eager, slow = 2 * time.Second, 30 * time.Second
	joined := time.Now()
	for wait := time.Duration(0); sleep(d.node.ctx, wait); wait = max(eager, min(time.Since(joined)/10, slow)) {
		if slices.ContainsFunc(d.table.RoutingTable().ListPeers(), d.connected) {
			joined = time.Now()
			continue
		}
		var dials sync.WaitGroup
		for _, p := range slices.Concat(d.entry.first, d.entry.remembered) {
			dials.Go(func() { _ = d.dialNow(d.node.ctx, p, relayDial) })
		}
		dials.Wait()
	}
}

// keepListed lists this node under some keys, and again when its addresses change. An empty key lists nothing.
func (d *directory) keepListed(keys func() []string) {
	const atOnce = 4
	var listed string
	done := map[string]time.Time{}
	for sleep(d.node.ctx, redialPause) {
		servers, addrs := d.size(), behindAlias(peer.AddrInfo{Addrs: d.host.Addrs()}).Addrs
		if servers == 0 || len(addrs) == 0 {
			continue
		}
		// A private network's servers are few, so a new one has to be told too.
		if now := fmt.Sprint(addrs, min(servers, smallDHT)); now != listed {
			listed = now
			clear(done)
		}
		maps.DeleteFunc(done, func(_ string, at time.Time) bool { return time.Since(at) > relistEvery })
		due := slices.DeleteFunc(keys(), func(key string) bool { return key == "" || !done[key].IsZero() })
		if due = due[:min(len(due), atOnce)]; len(due) == 0 {
			continue
		}
		failures := make([]error, len(due))
		var listings sync.WaitGroup
		for i, key := range due {
			listings.Go(func() { _, failures[i] = d.listings.Advertise(d.node.ctx, key) })
		}
		listings.Wait()
		for i, key := range due {
			if failures[i] == nil {
				done[key] = time.Now()
			}
		}
		sleep(d.node.ctx, d.pace()/4)
	}
}

func (d *directory) search(key string, limit int, each func(peer.AddrInfo)) {
	ctx, cancel := context.WithTimeout(d.node.ctx, lookupTimeout)
	defer cancel()
	found, err := d.listings.FindPeers(ctx, key, discovery.Limit(limit))
	if err != nil {
		return
	}
	for p := range found {
		if p.ID != d.host.ID() {
			each(p)
		}
	}
}

// locate looks for a player's addresses in the background, and leaves them where the next dial finds them.
func (d *directory) locate(id peer.ID) {
	if d == nil || d.locating.has(id) || !d.locating.grant(id, d.pace()) {
		return
	}
	key, _ := keyOf(id) // the search then finds nothing
	places := []string{d.node.placeOfPlayer(key, d.node.key)}
	if token, invited := d.invites.Load(id); invited {
		places = append(places, placeOf(token.(Token)))
	}
	for _, place := range places {
		// The limit leaves room for the aliases of earlier days.
		go d.search(place, smallDHT, func(p peer.AddrInfo) {
			d.node.host.Peerstore().AddAddrs(id, behindAlias(p).Addrs, seeksEpoch)
		})
	}
}

// findRelays looks for Rookery's own relays while this node is short of them.
func (d *directory) findRelays() {
	for wait := time.Duration(0); sleep(d.node.ctx, wait); {
		wait = redialPause
		if d.size() == 0 || len(d.node.ownRelays()) >= 2 {
			continue
		}
		var found []peer.AddrInfo
		d.search(relaysKey, maxRelayOffers/2, func(p peer.AddrInfo) {
			found = append(found, p)
			d.mu.Lock()
			defer d.mu.Unlock()
			d.found = found
		})
		wait = d.pace() * time.Duration(1+len(d.node.ownRelays()))
	}
}

// relays lists Rookery's relays, and then those of the connected peers that will relay for anybody.
// As a fallback it lists none at first, to give the player's own relays time.
func (d *directory) relays(fallback bool) []peer.AddrInfo {
	if d == nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if fallback && time.Since(d.node.started) < relayDial {
		return nil
	}
	list := slices.Clone(d.found)
	for _, id := range d.host.Network().Peers() {
		hop, _ := d.host.Peerstore().SupportsProtocols(id, proto.ProtoIDv2Hop)
		if len(hop) > 0 && len(list) < maxRelayOffers && !slices.ContainsFunc(list, func(p peer.AddrInfo) bool { return p.ID == id }) {
			list = append(list, d.host.Peerstore().PeerInfo(id))
		}
	}
	return list
}

func seeksKeyAt(t time.Time) string {
	return fmt.Sprint(seeksKey, t.Unix()/int64(seeksEpoch/time.Second))
}
