package pace

import (
	"maps"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"
)

// A Limiter keeps a token bucket for each peer.
type Limiter struct {
	limit rate.Limit
	burst int

	mu      sync.Mutex
	buckets map[peer.ID]*rate.Limiter
}

// NewLimiter allows each peer so many events a second, in bursts.
func NewLimiter(limit rate.Limit, burst int) *Limiter {
	return &Limiter{limit: limit, burst: burst, buckets: map[peer.ID]*rate.Limiter{}}
}

// Allow takes one of the peer's tokens, if it has any.
func (l *Limiter) Allow(id peer.ID) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.buckets[id] == nil {
		// A full bucket is the same as none, so dropping those bounds the map.
		maps.DeleteFunc(l.buckets, func(_ peer.ID, b *rate.Limiter) bool { return b.Tokens() >= float64(l.burst) })
		l.buckets[id] = rate.NewLimiter(l.limit, l.burst)
	}
	return l.buckets[id].Allow()
}

// Passes is a set of peers, each of which drops out after its time. The zero value is empty.
type Passes struct {
	mu    sync.Mutex
	until map[peer.ID]time.Time
}

// Grant puts a peer in the set for a time, and reports whether it was not there.
func (p *Passes) Grant(id peer.ID, lasts time.Duration) (added bool) {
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

// Has reports whether a peer is in the set.
func (p *Passes) Has(id peer.ID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Now().Before(p.until[id])
}
