package app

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
	"rookery/p2p"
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

// sharing is the state of the exchange of rated records.
type sharing struct {
	shelf   atomic.Pointer[shelf]
	serving atomic.Int32
	work    Signal

	mu       sync.Mutex
	stale    bool
	offered  map[lockstep.Key]p2p.Ledger // by neighbours, and not yet looked at
	fresh    lockstep.MatchID            // ended here, and not yet fetched by anybody
	opponent lockstep.Key                // in that match
	freshAt  time.Time
}

func (s *sharing) current() *shelf { return cmp.Or(s.shelf.Load(), &shelf{}) }

func (s *sharing) change(f func()) {
	s.mu.Lock()
	f()
	s.mu.Unlock()
	s.work.Fire()
}

// recordChanged has the shelf filled anew, and a listed record waited for at the exit.
func (n *Network) recordChanged(id lockstep.MatchID, terms lockstep.Terms, b lockstep.Bearing) {
	n.sharing.change(func() {
		n.sharing.stale = true
		if b.Gist != (lockstep.Gist{}) {
			n.sharing.fresh, n.sharing.freshAt = id, time.Now()
			n.sharing.opponent = terms.Players[seatOf(terms, n.home.Key()).Other()].Key
		}
	})
}

// merged follows a change to a closed match, or a damaged one's return.
func (n *Network) merged(id lockstep.MatchID) {
	s, err := n.home.summary(id)
	if err != nil {
		return
	}
	n.recordChanged(id, s.Terms, s.Bearing)
	if t := n.Tournament(); t != nil {
		t.noteMatch(s)
	}
	n.changed.Fire()
}

// awaitSpread keeps a program that ends with its match from taking the result away with it.
func (n *Network) awaitSpread() {
	s := &n.sharing
	for n.patience.Err() == nil {
		served := s.work.Next()
		s.mu.Lock()
		left, opponent := time.Until(s.freshAt.Add(spreadPatience)), s.opponent
		s.mu.Unlock()
		if left <= 0 || !slices.ContainsFunc(n.Peers(), func(p p2p.Peer) bool { return p.Key != opponent }) {
			return
		}
		select {
		case <-served:
		case <-time.After(left):
		case <-n.patience.Done():
		}
	}
}

func (h handler) LedgerDiffers(peer lockstep.Key, ledger p2p.Ledger) {
	h.sharing.change(func() {
		if h.sharing.offered == nil {
			h.sharing.offered = map[lockstep.Key]p2p.Ledger{}
		}
		h.sharing.offered[peer] = ledger
	})
}

// share keeps the shelf up to date and fills it. It reads nothing until there is somebody to share with.
func (n *Network) share() {
	for n.ctx.Err() == nil {
		changed := n.Changed()
		if len(n.Peers()) > 0 {
			break
		}
		select {
		case <-changed:
		case <-n.ctx.Done():
			return
		}
	}
	f, s := &fetcher{Network: n, sources: map[lockstep.Key]*source{}}, &n.sharing
	for n.restock(); n.ctx.Err() == nil; {
		work := s.work.Next()
		s.mu.Lock()
		stale, offered := s.stale, s.offered
		s.stale, s.offered = false, nil
		s.mu.Unlock()
		if stale {
			n.restock()
		}
		for peer, ledger := range offered {
			f.visit(peer, ledger)
		}
		select {
		case <-work:
		case <-n.ctx.Done():
		}
	}
}

func (n *Network) restock() {
	n.home.emptyInbox()
	sh := n.home.shelf()
	n.sharing.shelf.Store(sh)
	n.node.SetLedger(sh.ledger)
	n.changed.Fire()
}

func (n *Network) serveRecords(c *p2p.Call) {
	defer n.sharing.serving.Add(-1)
	if n.sharing.serving.Add(1) > maxServed || !c.Neighbour || n.home.Settings().Blocks(c.Peer) {
		return
	}
	theirs, err := p2p.Receive[ledgers](c, 4<<10)
	if err != nil {
		return
	}
	sh, listed := n.sharing.current(), []listing{}
	for l := range sh.listings {
		if part := l.Match[0]; theirs[part] != sh.ledgers[part] && len(listed) < maxListings {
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
				err, tookFresh = cmp.Or(pace.Wait(n.ctx), p2p.Send(c, n.shelved(sh, o))), tookFresh || n.sharing.isFresh(o.Match)
			}
		}
	}
	if tookFresh && errors.Is(err, io.EOF) {
		n.sharing.change(func() { n.sharing.freshAt = time.Time{} })
	}
}

func (s *sharing) isFresh(id lockstep.MatchID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fresh == id
}

// shelved is empty for a record that is not to be had.
func (n *Network) shelved(sh *shelf, o order) []byte {
	if !sh.listings[o.listing] {
		return []byte{}
	}
	stored, err := n.home.archive.Read(o.Match)
	if exported := lockstep.Share(stored.Items); err == nil && len(exported) <= o.limit() {
		return exported
	}
	return []byte{}
}
