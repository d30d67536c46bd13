package p2p

import (
	"maps"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"
)

// What one peer may send.
const (
	streamsPerSecond, streamBurst    = 10, 30
	presencePerSecond, presenceBurst = 10, 30
	chatPerSecond, chatBurst         = 1, 5
	// gossipPerSecond is for all that a peer passes on, whoever wrote it.
	gossipPerSecond, gossipBurst = 500, 2_000
	// A peer that has more than this refused is cut off.
	offencesPerSecond, offenceBurst = 1, 100
	banLasts                        = time.Minute
	// A stream is slowed past this rate, not cut, because a resync is a burst of a whole record.
	framesPerSecond, frameBurst = 2_000, 25_000
)

// A peerLimiter keeps a token bucket for each peer.
type peerLimiter struct {
	limit rate.Limit
	burst int

	mu      sync.Mutex
	buckets map[peer.ID]*rate.Limiter
}

func newPeerLimiter(limit rate.Limit, burst int) *peerLimiter {
	return &peerLimiter{limit: limit, burst: burst, buckets: map[peer.ID]*rate.Limiter{}}
}

func (l *peerLimiter) allow(id peer.ID) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.buckets[id] == nil {
		// A full bucket is the same as none, so dropping those bounds the map.
		maps.DeleteFunc(l.buckets, func(_ peer.ID, b *rate.Limiter) bool { return b.Tokens() >= float64(l.burst) })
		l.buckets[id] = rate.NewLimiter(l.limit, l.burst)
	}
	return l.buckets[id].Allow()
}

// passes is a set of peers, each of which drops out after its time. The zero value is empty.
type passes struct {
	mu    sync.Mutex
	until map[peer.ID]time.Time
}

// grant reports whether the peer was not in the set.
func (p *passes) grant(id peer.ID, lasts time.Duration) (added bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.until == nil {
		p.until = map[peer.ID]time.Time{}
	}
	maps.DeleteFunc(p.until, func(_ peer.ID, end time.Time) bool { return time.Now().After(end) })
	_, had := p.until[id]
	p.until[id] = time.Now().Add(lasts)
	return !had
}

func (p *passes) has(id peer.ID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Now().Before(p.until[id])
}

// offend notes that something of a peer's was refused, and cuts off one that keeps it up.
func (n *Node) offend(id peer.ID) {
	if id != n.host.ID() && !n.offences.allow(id) && n.gate.banned.grant(id, banLasts) {
		// GossipSub's own loop may be the caller, and closing waits for that.
		go func() { _ = n.host.Network().ClosePeer(id) }()
	}
}
