package link

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/tunnel"
)

const (
	maxWitnesses = 3
	// A witness is asked so often while the link is up, and so often while it is down.
	askWhileUp, askWhileDown = 2 * time.Second, time.Second
)

// A lookout tells whose fault a dead link is. This device is offline if it has lost its network, or if it had
// neighbours or relays while the link was up and now none answers. Otherwise nobody can tell, or the opponent is gone.
type lookout struct {
	host     *reach.Host
	hasLeft  func(peer.ID) bool
	opponent peer.ID

	// These are as they were when the link was last known to be up.
	addrs        []ma.Multiaddr // the opponent's
	onThisDevice bool
	distant      bool       // so a neighbour says nothing about the way there
	nearby       netip.Addr // the opponent's, if it was on one of this device's own networks
	device       netip.Addr // the opponent's; another program there goes when it does

	// witnesses are those who answered the last poll that anybody did, and whoever has been asked since.
	// The value is false for one that is known to have gone.
	witnesses map[peer.ID]bool
}

// lookOut reports each verdict on a dead link, until the link is closed.
func lookOut(l *Link, hasLeft func(peer.ID) bool) {
	o := lookout{
		host: l.host, addrs: l.opponent.Addrs, hasLeft: hasLeft, opponent: l.opponent.ID, witnesses: map[peer.ID]bool{},
	}
	o.onThisDevice = !slices.ContainsFunc(l.opponent.Addrs, func(addr ma.Multiaddr) bool {
		return !manet.IsIPLoopback(addr)
	})
	var last poll
	var witnessed bool
	ctx := l.tasks.Context()
	for ctx.Err() == nil {
		s := l.newest.Load()
		if s == nil {
			l.report(o.isOffline(ctx))
			last = poll{}
			pace.Sleep(ctx, askWhileDown)
			continue
		}
		// Silence means that a witness has gone only if the opponent was heard afterwards.
		if s.heardSince(last.ended) {
			o.dismiss(last.silent)
		}
		o.locate(s.Conn())
		last = o.poll(ctx)
		if last.answered && !witnessed {
			// Until now, an outage here would have looked like the opponent's.
			witnessed = true
			slog.Info("link has a witness", "peer", address.Fingerprint(o.opponent))
		}
		select {
		case <-s.ended:
			pace.Sleep(ctx, reach.RedialPause)
		case <-time.After(askWhileUp):
		case <-ctx.Done():
		}
	}
}

func (o *lookout) locate(c network.Conn) {
	ip, _ := address.IPOf(c.RemoteMultiaddr())
	prefixes := address.LivePrefixes()
	// A guest has the address of its desktop, but is out on the network.
	at, _ := address.QUICOf(c.RemoteMultiaddr())
	o.addrs = []ma.Multiaddr{c.RemoteMultiaddr()}
	o.onThisDevice = !address.IsRelayed(c) && address.IsOwn(ip, prefixes) &&
		(ip.IsLoopback() || !tunnel.MayBeLent(at.Port()))
	o.distant = address.IsRelayed(c) || !address.IsLocal(c.RemoteMultiaddr())
	o.nearby = netip.Addr{}
	if !address.IsRelayed(c) && address.IsOn(ip, prefixes) {
		o.nearby = ip
	}
	if !address.IsRelayed(c) {
		o.device = ip
	}
}

func (o *lookout) isOffline(ctx context.Context) bool {
	opponent, _ := address.KeyOf(o.opponent) // it was made from one
	switch {
	case o.host.Tunnel != nil:
		// A guest's outage is its own, unless its opponent is the desktop and has shut it out.
		s := o.host.Tunnel.State()
		return s.Err != nil &&
			(s.Desktop != opponent || !errors.Is(s.Err, tunnel.ErrStopped) && !errors.Is(s.Err, tunnel.ErrOldCode))
	case o.host.ShutsOut(opponent, o.addrs):
		return true
	case o.onThisDevice:
		return false
	}
	prefixes := address.LivePrefixes()
	if !slices.ContainsFunc(prefixes,
		func(p netip.Prefix) bool { return !p.Addr().Is6() || !p.Addr().IsLinkLocalUnicast() }) {
		return true
	}
	if o.poll(ctx).answered {
		o.nearby = netip.Addr{}
		return false
	}
	for id, expected := range o.witnesses {
		if expected && !o.hasLeft(id) {
			return true
		}
	}
	// The device may have moved to another network.
	return o.nearby.IsValid() && !address.IsOn(o.nearby, prefixes)
}

// A poll is one round of pings.
type poll struct {
	answered bool
	silent   []peer.ID
	ended    time.Time
}

func (o *lookout) dismiss(gone []peer.ID) {
	for _, id := range gone {
		o.witnesses[id] = false
	}
}

// candidates lists a few connected peers, the witnesses first.
func (o *lookout) candidates() []peer.ID {
	if o.onThisDevice || o.host.Tunnel != nil {
		return nil
	}
	prefixes, conns := address.LivePrefixes(), o.host.Network()
	shares := func(ip netip.Addr) bool {
		return ip == o.device || slices.ContainsFunc(o.host.AddrsOf(o.opponent), func(addr ma.Multiaddr) bool {
			theirs, _ := address.IPOf(addr)
			return theirs == ip && address.IsLocal(addr) && !address.IsCircuit(addr)
		})
	}
	tells := func(c network.Conn) bool {
		ip, _ := address.IPOf(c.RemoteMultiaddr())
		return !address.IsRelayed(c) && !address.IsOwn(ip, prefixes) && !shares(ip) &&
			(!o.distant || !address.IsLocal(c.RemoteMultiaddr()))
	}
	ids := slices.DeleteFunc(conns.Peers(), func(id peer.ID) bool {
		return id == o.opponent || !slices.ContainsFunc(conns.ConnsToPeer(id), tells)
	})
	rand.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	if i := slices.IndexFunc(ids, func(id peer.ID) bool { return o.witnesses[id] }); i > 0 {
		ids[0], ids[i] = ids[i], ids[0]
	}
	return ids[:min(len(ids), maxWitnesses)]
}

func (o *lookout) poll(ctx context.Context) (p poll) {
	asked := o.candidates()
	heard := make([]bool, len(asked))
	var pings sync.WaitGroup
	for i, id := range asked {
		pings.Go(func() { heard[i] = o.host.Ping(ctx, id, reach.UrgentPing) == nil })
	}
	pings.Wait()
	p.answered = slices.Contains(heard, true)
	if p.answered {
		clear(o.witnesses)
	}
	for i, id := range asked {
		if _, known := o.witnesses[id]; !known {
			o.witnesses[id] = heard[i] || !p.answered
		}
	}
	if !p.answered {
		p.silent = slices.Collect(maps.Keys(o.witnesses))
	}
	p.ended = time.Now()
	return p
}
