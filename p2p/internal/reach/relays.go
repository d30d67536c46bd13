package reach

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/engine/message"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
)

// libp2p takes half a minute to notice that a relay is dead, and after an outage as long to use a live one again.
// So relays are pinged: at once when a link is down, and otherwise slowly, as a false alarm would end their circuits.
const (
	UrgentPing = 2500 * time.Millisecond
	idlePing   = 10 * time.Second
	relayDial  = 4 * time.Second
	// RelayPatience is how long a first place may take.
	RelayPatience  = 12 * time.Second
	maxRelayOffers = 8
	// A reservation also fails when a relay restarts under it, so the first retries are quick. A relay that goes on
	// refusing is asked every ten seconds.
	offersPerSecond, offerBurst = 0.1, 10
)

// Relays feeds libp2p's AutoRelay, which holds a host's places at relays.
type Relays struct {
	endpoint *Endpoint
	used     bool // in mode Internet, or if any are given
	given    []peer.AddrInfo
	offered  *pace.Limiter
	chosen   pace.Passes                         // that AutoRelay has been offered, and may still ask for a place
	offers   func(fallback bool) []peer.AddrInfo // the DHT's
	ready    chan struct{}                       // closed once the host listens
}

// InUse reports that the host waits at relays, and punches holes.
func (r *Relays) InUse() bool { return r.used }

func (r *Relays) start(tasks *pace.Group, offers func(fallback bool) []peer.AddrInfo) error {
	if !r.used {
		return nil
	}
	var before []string
	err := watch(r.endpoint.host, tasks, new(event.EvtAutoRelayAddrsUpdated), func(e any) {
		var now []string
		for _, held := range r.endpoint.relaysOf(peer.AddrInfo{Addrs: e.(event.EvtAutoRelayAddrsUpdated).RelayAddrs}) {
			now = append(now, address.Fingerprint(held.ID))
		}
		logMissing("relay place won", now, before)
		logMissing("relay place lost", before, now)
		before = now
	})
	r.offers, r.offered = offers, pace.NewLimiter(offersPerSecond, offerBurst)
	close(r.ready)
	tasks.Go(func() {
		for tasks.Sleep(idlePing) {
			r.Check(tasks.Context(), idlePing)
		}
	})
	return err
}

func logMissing(what string, relays, from []string) {
	for _, name := range relays {
		if !slices.Contains(from, name) {
			slog.Info(what, "relay", name)
		}
	}
}

// candidates offers the relays that can be reached now. The DHT's are used only while none of the player's own can.
func (r *Relays) candidates(ctx context.Context, _ int) <-chan peer.AddrInfo {
	found := make(chan peer.AddrInfo, len(r.given)+maxRelayOffers)
	offer := func(list []peer.AddrInfo) {
		var dials sync.WaitGroup
		for _, relay := range list {
			dials.Go(func() {
				if r.endpoint.DialNow(ctx, relay, relayDial) == nil && !r.reservedAt(relay.ID) && r.offered.Allow(relay.ID) {
					r.chosen.Grant(relay.ID, doorLasts)
					found <- relay
				}
			})
		}
		dials.Wait()
	}
	go func() {
		defer close(found)
		select {
		case <-r.ready:
		case <-ctx.Done():
			return
		}
		offer(r.given)
		if !slices.ContainsFunc(r.given,
			func(relay peer.AddrInfo) bool { return r.endpoint.Connected(relay.ID) && r.reservedAt(relay.ID) }) {
			offer(r.offers(len(r.given) > 0))
		}
	}()
	return found
}

// Held lists the relays that hold a reservation of this host's.
func (r *Relays) Held() []peer.AddrInfo {
	return r.endpoint.relaysOf(peer.AddrInfo{ID: r.endpoint.host.ID(), Addrs: r.endpoint.host.Addrs()})
}

func (r *Relays) reservedAt(id peer.ID) bool {
	return slices.ContainsFunc(r.Held(), func(relay peer.AddrInfo) bool { return relay.ID == id })
}

func (r *Relays) isChosen(id peer.ID) bool { return r.chosen.Has(id) || r.reservedAt(id) }

// Check drops the dead ones among this host's own, so that AutoRelay replaces them.
func (r *Relays) Check(ctx context.Context, patience time.Duration) {
	var probes sync.WaitGroup
	for _, relay := range r.Held() {
		probes.Go(func() { _ = r.endpoint.probe(ctx, relay, patience) })
	}
	probes.Wait()
}

// Rejoin hangs up on those that carry nothing, so that they are dialled afresh. QUIC would carry an old
// connection over to a new address, and this host would never learn the address to punch from.
func (r *Relays) Rejoin() {
	for _, relay := range r.Held() {
		if !slices.ContainsFunc(r.endpoint.Network().Conns(), func(c network.Conn) bool {
			through, _ := address.RelayOf(c.RemoteMultiaddr())
			return through.ID == relay.ID
		}) {
			_ = r.endpoint.Network().ClosePeer(relay.ID)
		}
	}
}

// errNoRelay says that players on other networks are unlikely to reach this host.
var errNoRelay = message.Errorf("no relay could be reached, so players on other networks may not get through")

// Await waits until an invite would work from other networks. It returns at once in a host that uses no relays.
func (r *Relays) Await(ctx context.Context, own *Addresses) error {
	const forAnother, ifPublic = 300 * time.Millisecond, 3 * time.Second
	for began := time.Now(); r.used && len(r.Held()) == 0; {
		switch waited := time.Since(began); {
		case !pace.Sleep(ctx, 20*time.Millisecond):
			return ctx.Err()
		case len(r.Held()) > 0:
			// A second relay is usually a moment behind the first.
			pace.Sleep(ctx, forAnother)
		case waited > ifPublic && slices.ContainsFunc(own.Own(), func(addr ma.Multiaddr) bool {
			return address.IsIPv4(addr) && !address.IsCircuit(addr) && manet.IsPublicAddr(addr)
		}):
			return nil
		case waited > RelayPatience:
			return errNoRelay
		}
	}
	return nil
}
