package lobby

import (
	"context"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
)

// foundPatience is how long a peer that mDNS has found is redialled after it was last reached.
const foundPatience = 10 * time.Minute

// A finder dials the peers that mDNS reports whenever they are not in the lobby, because it reports each only once and
// connections break.
type finder struct {
	*view

	mu        sync.Mutex
	following map[peer.ID]*context.CancelFunc
	nextTurn  time.Time
}

func newFinder(v *view) *finder {
	return &finder{view: v, following: map[peer.ID]*context.CancelFunc{}}
}

// awaitTurn spaces the first dials, as one usually brings the whole lobby and makes the rest needless.
// A node that has company leaves the first move to the newcomer.
func (f *finder) awaitTurn(ctx context.Context) bool {
	const gap, longest = 100 * time.Millisecond, 3 * time.Second
	f.mu.Lock()
	wait := min(max(0, time.Until(f.nextTurn)), longest)
	f.nextTurn = time.Now().Add(wait + gap)
	f.mu.Unlock()
	if f.roster.count((*sighting).nearby) > 1 {
		wait += 5 * gap
	}
	return pace.Sleep(ctx, wait)
}

// follow is called on a goroutine of its own.
func (f *finder) follow(found peer.AddrInfo) {
	ctx, cancel := context.WithCancel(f.host.Tasks.Context())
	defer cancel()
	f.mu.Lock()
	older := f.following[found.ID]
	room := older != nil || len(f.following) < reach.MaxConnections
	if room {
		f.following[found.ID] = &cancel
	}
	f.mu.Unlock()
	if older != nil {
		(*older)()
	}
	if room && f.awaitTurn(ctx) {
		f.host.StayConnected(ctx, found, foundPatience, f.hears)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.following[found.ID] == &cancel {
		delete(f.following, found.ID)
	}
}
