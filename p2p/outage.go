package p2p

import (
	"context"
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	manet "github.com/multiformats/go-multiaddr/net"
)

const (
	maxWitnesses = 3
	// A witness is asked so often while the link is up, and so often while it is down.
	askWhileUp, askWhileDown = 2 * time.Second, time.Second
)

// A lookout tells whose fault a dead link is. This device is offline if it has lost its network, or if it had
// neighbours or relays while the link was up and now none answers. Otherwise nobody can tell, or the opponent is gone.
type lookout struct {
	node     *Node
	opponent peer.ID

	// These are as they were when the link was last known to be up.
	onThisDevice bool
	distant      bool       // so a neighbour says nothing about the way there
	nearby       netip.Addr // the opponent's, if it was on one of this device's own networks
	device       netip.Addr // the opponent's; another program there goes when it does

	// witnesses are those who answered the last poll that anybody did, and whoever has been asked since.
	// The value is false for one that is known to have gone.
	witnesses map[peer.ID]bool
}

// lookOut reports each verdict on a dead link, until the link is closed.
func (l *Link) lookOut() {
	o := lookout{node: l.node, opponent: l.opponent.ID, witnesses: map[peer.ID]bool{}}
	o.onThisDevice = !slices.ContainsFunc(l.opponent.Addrs, func(addr multiaddr) bool { return !manet.IsIPLoopback(addr) })
	var last poll
	for l.ctx.Err() == nil {
		s := l.newest.Load()
		if s == nil {
			l.report(o.isOffline(l.ctx))
			last = poll{}
			sleep(l.ctx, askWhileDown)
			continue
		}
		// Silence means that a witness has gone only if the opponent was heard afterwards.
		if s.heardSince(last.ended) {
			o.dismiss(last.silent)
		}
		o.locate(s.Conn())
		last = o.poll(l.ctx)
		select {
		case <-s.ended:
			sleep(l.ctx, redialPause)
		case <-time.After(askWhileUp):
		case <-l.ctx.Done():
		}
	}
}

func (l *Link) report(offline bool) {
	select {
	case l.verdicts <- offline:
	case <-l.ctx.Done():
	}
}

func (s *matchStream) heardSince(t time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.heard.After(t)
}

func (o *lookout) locate(c network.Conn) {
	ip, _ := ipOf(c.RemoteMultiaddr())
	prefixes := livePrefixes()
	o.onThisDevice, o.distant, o.nearby = !isRelayed(c) && isOwn(ip, prefixes), isRelayed(c) || !isLocal(c.RemoteMultiaddr()), netip.Addr{}
	if !isRelayed(c) && isOn(ip, prefixes) {
		o.nearby = ip
	}
	if !isRelayed(c) {
		o.device = ip
	}
}

func (o *lookout) isOffline(ctx context.Context) bool {
	if o.onThisDevice {
		return false
	}
	prefixes := livePrefixes()
	if !slices.ContainsFunc(prefixes, func(p netip.Prefix) bool { return !p.Addr().Is6() || !p.Addr().IsLinkLocalUnicast() }) {
		return true
	}
	if o.poll(ctx).answered {
		o.nearby = netip.Addr{}
		return false
	}
	for id, expected := range o.witnesses {
		if expected && !o.node.lobby.hasLeft(id) {
			return true
		}
	}
	// The device may have moved to another network.
	return o.nearby.IsValid() && !isOn(o.nearby, prefixes)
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
	if o.onThisDevice {
		return nil
	}
	prefixes, swarm := livePrefixes(), o.node.host.Network()
	shares := func(ip netip.Addr) bool {
		return ip == o.device || slices.ContainsFunc(o.node.host.Peerstore().Addrs(o.opponent), func(addr multiaddr) bool {
			theirs, _ := ipOf(addr)
			return theirs == ip && isLocal(addr) && !isCircuit(addr)
		})
	}
	tells := func(c network.Conn) bool {
		ip, _ := ipOf(c.RemoteMultiaddr())
		return !isRelayed(c) && !isOwn(ip, prefixes) && !shares(ip) && (!o.distant || !isLocal(c.RemoteMultiaddr()))
	}
	ids := slices.DeleteFunc(swarm.Peers(), func(id peer.ID) bool { return id == o.opponent || !slices.ContainsFunc(swarm.ConnsToPeer(id), tells) })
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
		pings.Go(func() { heard[i] = o.node.ping(ctx, id, urgentPing) == nil })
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

// hasLeft reports that a peer has said farewell.
func (l *lobby) hasLeft(id peer.ID) bool {
	key, _ := keyOf(id) // a relay's may be of another kind, and is then in no lobby
	s, known := l.roster.find(key)
	return known && s.Status == nil
}
