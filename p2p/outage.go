package p2p

import (
	"context"
	"math/rand/v2"
	"net"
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
	witnesses    []peer.ID
}

// lookOut reports each verdict on a dead link, until the link is closed.
func (l *Link) lookOut() {
	o := lookout{node: l.node, opponent: l.opponent.ID, onThisDevice: !slices.ContainsFunc(l.opponent.Addrs, func(addr multiaddr) bool { return !manet.IsIPLoopback(addr) })}
	var answered []peer.ID
	var askedUntil time.Time
	for l.ctx.Err() == nil {
		s := l.newest.Load()
		if s == nil {
			l.report(o.isOffline(l.ctx))
			askedUntil = time.Time{}
			sleep(l.ctx, askWhileDown)
			continue
		}
		// Silence from a witness means that it has gone only if the opponent was heard afterwards.
		if !askedUntil.IsZero() && s.heardSince(askedUntil) {
			o.witnesses = answered
		}
		o.locate(s.Conn())
		answered, askedUntil = o.ask(l.ctx), time.Now()
		if len(answered) > 0 {
			o.witnesses = answered
		}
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
	if !isRelayed(c) && slices.ContainsFunc(prefixes, func(p netip.Prefix) bool { return p.Contains(ip) }) {
		o.nearby = ip
	}
}

func isOwn(ip netip.Addr, prefixes []netip.Prefix) bool {
	return ip.IsLoopback() || slices.ContainsFunc(prefixes, func(p netip.Prefix) bool { return p.Addr() == ip })
}

// livePrefixes lists the addresses of the interfaces that have a cable or a signal.
func livePrefixes() (prefixes []netip.Prefix) {
	for _, a := range attachments() {
		if a.Flags&net.FlagRunning != 0 {
			prefixes = append(prefixes, a.prefixes...)
		}
	}
	return slices.DeleteFunc(prefixes, func(p netip.Prefix) bool { return p.Addr().IsLoopback() })
}

func (o *lookout) isOffline(ctx context.Context) bool {
	if o.onThisDevice {
		return false
	}
	prefixes := livePrefixes()
	if !slices.ContainsFunc(prefixes, func(p netip.Prefix) bool { return !p.Addr().Is6() || !p.Addr().IsLinkLocalUnicast() }) {
		return true
	}
	if answered := o.ask(ctx); len(answered) > 0 {
		o.witnesses, o.nearby = answered, netip.Addr{}
		return false
	}
	moved := o.nearby.IsValid() && !slices.ContainsFunc(prefixes, func(p netip.Prefix) bool { return p.Contains(o.nearby) })
	return moved || slices.ContainsFunc(o.witnesses, func(id peer.ID) bool { return !o.node.lobby.hasLeft(id) })
}

// ask pings a few connected peers, those who answered last time first, and lists who answers.
func (o *lookout) ask(ctx context.Context) (answered []peer.ID) {
	if o.onThisDevice {
		return nil
	}
	prefixes := livePrefixes()
	var asked []peer.ID
	others := o.node.host.Network().Peers()
	rand.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	for _, id := range slices.Concat(o.witnesses[:min(1, len(o.witnesses))], others) {
		if len(asked) < maxWitnesses && id != o.opponent && !slices.Contains(asked, id) && slices.ContainsFunc(o.node.host.Network().ConnsToPeer(id), func(c network.Conn) bool {
			ip, _ := ipOf(c.RemoteMultiaddr())
			return !isRelayed(c) && !isOwn(ip, prefixes) && (!o.distant || !isLocal(c.RemoteMultiaddr()))
		}) {
			asked = append(asked, id)
		}
	}
	heard := make([]bool, len(asked))
	var pings sync.WaitGroup
	for i, id := range asked {
		pings.Go(func() { heard[i] = o.node.answers(ctx, id, urgentPing) && o.node.connected(id) })
	}
	pings.Wait()
	for i, id := range asked {
		if heard[i] {
			answered = append(answered, id)
		}
	}
	return answered
}

// hasLeft reports that a peer has said farewell.
func (l *lobby) hasLeft(id peer.ID) bool {
	key, _ := keyOf(id) // a relay's may be of another kind, and is then in no lobby
	s, known := l.roster.find(key)
	return known && s.Status == nil
}
