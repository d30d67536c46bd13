// Package exchange passes public rated records between neighbours. It knows nothing of matches that are being played.
package exchange

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"rookery/lockstep"
	"rookery/lockstep/rating"
	"rookery/p2p"
	"rookery/ui/internal/library"
	"rookery/ui/internal/online"
	"rookery/ui/internal/wait"
)

// What neighbours may fetch from each other.
const (
	maxShared        = 1 << 20 // bytes of one record
	maxListings      = 20_000  // in one answer
	listingSize      = 96      // bytes, with room for what later versions add
	maxAsked         = 100     // records in one request
	maxFromOne       = 10_000  // records from one peer, until the next start
	maxBytesFetched  = 512 << 20
	maxFetched       = 50_000 // in a home
	maxServed        = 4      // calls at once
	recordsPerSecond = 100    // in each of those
	// spreadPatience is how long leaving waits for the lobby to fetch a match that has just ended.
	spreadPatience = 1500 * time.Millisecond
	furthestAhead  = 48 * time.Hour // of a record's date
)

const service p2p.Service = "records"

// An Exchange brings every home in a room to one leaderboard.
type Exchange struct {
	network   *online.Network
	inventory atomic.Pointer[inventory]
	serving   atomic.Int32
	work      wait.Signal

	mu       sync.Mutex
	stale    bool
	offered  map[lockstep.Key]p2p.Ledger // by neighbours, and not yet looked at
	fresh    lockstep.MatchID            // ended here, and not yet fetched by anybody
	opponent lockstep.Key                // in that match
	freshAt  time.Time
}

// Register starts the exchange.
func Register(n *online.Network) *Exchange {
	x := &Exchange{network: n, offered: map[lockstep.Key]p2p.Ledger{}}
	x.inventory.Store(&inventory{})
	n.Node.Serve(service, x.serve)
	n.OnLedger = func(peer lockstep.Key, ledger p2p.Ledger) { x.change(func() { x.offered[peer] = ledger }) }
	n.OnNews, n.OnClosing = append(n.OnNews, x.noteNews), append(n.OnClosing, x.awaitSpread)
	n.Go(x.run)
	return x
}

// Ratings is the public leaderboard as it last was. It is empty until another player has been seen.
func (x *Exchange) Ratings() rating.Table { return x.inventory.Load().ratings }

// Disputes counts the matches between a player and this one in which a claim was contested.
func (x *Exchange) Disputes(key lockstep.Key) int { return x.inventory.Load().disputes[key] }

// Recount says that the library has gained records by another way.
func (x *Exchange) Recount() { x.change(func() { x.stale = true }) }

func (x *Exchange) change(f func()) {
	x.mu.Lock()
	f()
	x.mu.Unlock()
	x.work.Fire()
}

// noteNews has the inventory taken anew, and a listed record waited for at the exit.
func (x *Exchange) noteNews(s library.Summary) {
	x.change(func() {
		x.stale = true
		if s.Bearing.Gist != (lockstep.Gist{}) {
			x.fresh, x.freshAt, x.opponent = s.ID, time.Now(), s.Terms.Opponent(x.network.Home.Key()).Key
		}
	})
}

// awaitSpread keeps a program that ends with its match from taking the result away with it.
func (x *Exchange) awaitSpread() {
	for n := x.network; n.Patience.Err() == nil; {
		served := x.work.Next()
		x.mu.Lock()
		left, opponent := time.Until(x.freshAt.Add(spreadPatience)), x.opponent
		x.mu.Unlock()
		if left <= 0 || !slices.ContainsFunc(n.Lobby.Peers(), func(p p2p.Peer) bool { return p.Key != opponent }) {
			return
		}
		wait.ForAtMost(n.Patience, served, left)
	}
}

// run keeps the inventory up to date and fills it. It reads nothing until there is somebody to share with.
func (x *Exchange) run() {
	n := x.network
	if !wait.Until(n.Context, n.Changed, func() bool { return len(n.Lobby.Peers()) > 0 }) {
		return
	}
	f := &fetcher{Exchange: x, sources: map[lockstep.Key]*source{}}
	x.Recount()
	wait.Follow(n.Context, x.work.Next, func() {
		x.mu.Lock()
		stale, offered := x.stale, x.offered
		x.stale, x.offered = false, map[lockstep.Key]p2p.Ledger{}
		x.mu.Unlock()
		if stale {
			x.takeInventory()
		}
		for peer, ledger := range offered {
			f.visit(peer, ledger)
		}
	})
}

func (x *Exchange) takeInventory() {
	n := x.network
	n.Home.Matches.EmptyInbox()
	held := inventoryOf(n.Home)
	x.inventory.Store(held)
	n.Node.SetLedger(held.ledger)
	n.News.Fire()
}

func (x *Exchange) serve(c *p2p.Call) {
	defer x.serving.Add(-1)
	if x.serving.Add(1) > maxServed || !c.Neighbour || x.network.Home.Settings.Get().Blocks(c.Peer) {
		return
	}
	theirs, err := p2p.Receive[ledgers](c, 4<<10)
	if err != nil {
		return
	}
	held, listed := x.inventory.Load(), []listing{}
	for l := range held.listings {
		if part := l.Match[0]; theirs[part] != held.ledgers[part] && len(listed) < maxListings {
			listed = append(listed, l)
		}
	}
	pace := rate.NewLimiter(recordsPerSecond, maxAsked)
	var tookFresh bool
	for err = p2p.Send(c, listed); err == nil; {
		var batch []order
		batch, err = p2p.Receive[[]order](c, listingSize*maxAsked)
		for _, o := range batch {
			if err == nil {
				err = cmp.Or(pace.Wait(x.network.Context), p2p.Send(c, x.fill(held, o)))
				tookFresh = tookFresh || x.isFresh(o.Match)
			}
		}
	}
	if tookFresh && errors.Is(err, io.EOF) {
		x.change(func() { x.freshAt = time.Time{} })
	}
}

func (x *Exchange) isFresh(id lockstep.MatchID) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.fresh == id
}

// fill is empty for a record that is not to be had.
func (x *Exchange) fill(held *inventory, o order) []byte {
	if !held.listings[o.listing] {
		return []byte{}
	}
	stored, err := x.network.Home.Library.Archive.Read(o.Match)
	if exported := lockstep.Share(stored.Items); err == nil && len(exported) <= o.limit() {
		return exported
	}
	return []byte{}
}
