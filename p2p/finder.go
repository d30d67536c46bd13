package p2p

import (
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

const (
	// networkPoll is how often the interfaces are looked at: mDNS binds to those that exist when it starts.
	networkPoll = 2 * time.Second
	// foundPatience is how long a peer that mDNS has found is redialled after it was last reached.
	foundPatience = 10 * time.Minute
)

// discover runs mDNS while this node is a greeter. It cannot start on a host with only loopback, so it is started anew whenever the network changes.
func (n *Node) discover() {
	f := newFinder(n)
	for n.ctx.Err() == nil {
		on, greeting := multicasting(), n.lobby.greets()
		var stop func()
		if greeting {
			stop, _ = n.startMDNS(on, f.follow) // it is tried again
		}
		failed := greeting && len(on) > 0 && stop == nil
		for n.restsUndisturbed(networkPoll) {
			if failed || !reflect.DeepEqual(multicasting(), on) || n.lobby.greets() != greeting {
				break
			}
		}
		if stop != nil {
			stop()
		}
	}
}

// restsUndisturbed reports whether the time passed before the node was woken or closed.
func (n *Node) restsUndisturbed(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-n.woken:
	case <-n.ctx.Done():
	}
	return false
}

// A finder dials the peers that mDNS reports whenever they are not in the lobby, because it reports each only once and connections break.
type finder struct {
	node *Node

	mu        sync.Mutex
	following map[peer.ID]*context.CancelFunc
	nextTurn  time.Time
}

func newFinder(n *Node) *finder {
	return &finder{node: n, following: map[peer.ID]*context.CancelFunc{}}
}

// awaitTurn spaces the first dials, as one usually brings the whole lobby and makes the rest needless.
// A node that has company leaves the first move to the newcomer.
func (f *finder) awaitTurn(ctx context.Context) bool {
	const gap, longest = 100 * time.Millisecond, 3 * time.Second
	f.mu.Lock()
	wait := min(max(0, time.Until(f.nextTurn)), longest)
	f.nextTurn = time.Now().Add(wait + gap)
	f.mu.Unlock()
	if f.node.lobby.roster.count((*sighting).nearby) > 1 {
		wait += 5 * gap
	}
	return sleep(ctx, wait)
}

// follow is called on a goroutine of its own.
func (f *finder) follow(found peer.AddrInfo) {
	ctx, cancel := context.WithCancel(f.node.ctx)
	defer cancel()
	f.mu.Lock()
	older := f.following[found.ID]
	room := older != nil || len(f.following) < maxConnections
	if room {
		f.following[found.ID] = &cancel
	}
	f.mu.Unlock()
	if older != nil {
		(*older)()
	}
	if room && f.awaitTurn(ctx) {
		f.node.stayConnected(ctx, found, foundPatience, f.node.lobby.hears)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.following[found.ID] == &cancel {
		delete(f.following, found.ID)
	}
}
