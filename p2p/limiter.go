package p2p

import (
	"maps"
	"sync"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"
)

// What one peer may send.
const (
	streamsPerSecond, streamBurst    = 10, 30
	presencePerSecond, presenceBurst = 10, 30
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
