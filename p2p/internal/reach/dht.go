package reach

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/discovery"
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/p2p/internal/pace"
)

// The DHT's keys are the hashes of these texts. A host lists itself under one as its provider.
const (
	relaysKey  = "rookery/1/relays"
	seeksKey   = "rookery/1/seeks/"
	seeksEpoch = 10 * time.Minute // a listing cannot be withdrawn, so the seeks' key changes

	relistEvery   = 6 * time.Hour
	lookupTimeout = 30 * time.Second
	// smallDHT is the size of a routing table below which the network is a private one, where asking often costs nothing.
	smallDHT = 20
)

// A routingTable has the DHT's servers that are known.
type routingTable interface {
	Size() int
	ListPeers() []peer.ID
}

// A table is the Kademlia DHT, as one endpoint uses it.
type table struct {
	as       *Endpoint
	tasks    *pace.Group
	dht      io.Closer
	servers  routingTable
	listings discovery.Discovery
	entry    entry
}

// Size counts the servers that are known.
func (t *table) Size() int { return t.servers.Size() }

// Interval is how long to wait between two searches.
func (t *table) Interval() time.Duration {
	if t.Size() < smallDHT {
		return 2 * time.Second
	}
	return 20 * time.Second
}

// stayJoined redials the bootstrap peers while no DHT server is connected. The DHT itself would wait two minutes.
func (t *table) stayJoined() {
	const eager, slow = 2 * time.Second, 30 * time.Second
	joined, wasIn := time.Now(), false
	for wait := time.Duration(0); t.tasks.Sleep(wait); wait = max(eager, min(time.Since(joined)/10, slow)) {
		isIn := slices.ContainsFunc(t.servers.ListPeers(), t.as.Connected)
		if isIn != wasIn {
			slog.Info("DHT", "joined", isIn, "servers", t.Size())
		}
		wasIn = isIn
		if isIn {
			joined = time.Now()
			continue
		}
		var dials sync.WaitGroup
		for _, p := range slices.Concat(t.entry.first, t.entry.remembered) {
			dials.Go(func() { _ = t.as.DialNow(t.tasks.Context(), p, relayDial) })
		}
		dials.Wait()
	}
}

// keepListed lists this endpoint under some keys, and again when its addresses change.
func (t *table) keepListed(keys func() []string) {
	const atOnce = 4
	var listed string
	done := map[string]time.Time{}
	for t.tasks.Sleep(RedialPause) {
		servers, addrs := t.Size(), behindAlias(peer.AddrInfo{Addrs: t.as.host.Addrs()}).Addrs
		if servers == 0 || len(addrs) == 0 {
			continue
		}
		// A private network's servers are few, so a new one has to be told too.
		if now := fmt.Sprint(addrs, min(servers, smallDHT)); now != listed {
			listed = now
			clear(done)
		}
		maps.DeleteFunc(done, func(_ string, at time.Time) bool { return time.Since(at) > relistEvery })
		due := slices.DeleteFunc(keys(), func(key string) bool { return !done[key].IsZero() })
		if due = due[:min(len(due), atOnce)]; len(due) == 0 {
			continue
		}
		failures := make([]error, len(due))
		var listings sync.WaitGroup
		for i, key := range due {
			listings.Go(func() { _, failures[i] = t.listings.Advertise(t.tasks.Context(), key) })
		}
		listings.Wait()
		for i, key := range due {
			if failures[i] == nil {
				done[key] = time.Now()
			}
		}
		t.tasks.Sleep(t.Interval() / 4)
	}
}

func (t *table) search(key string, limit int, each func(peer.AddrInfo)) {
	ctx, cancel := context.WithTimeout(t.tasks.Context(), lookupTimeout)
	defer cancel()
	found, err := t.listings.FindPeers(ctx, key, discovery.Limit(limit))
	if err != nil {
		return
	}
	for p := range found {
		if p.ID != t.as.host.ID() {
			each(p)
		}
	}
}
