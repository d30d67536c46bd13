package app

import (
	"sync"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
)

const (
	maxSpectators = 128
	glimpseEvery  = 1500 * time.Millisecond
	// A glimpse stops growing at this size, so one more item takes it to at most twice that.
	glimpseSize = lockstep.MaxFrame
	// lastLook is how long closing a match waits for its spectators to get the end.
	lastLook = time.Second
)

// A request to watch says how many of this player's items the spectator has had.
type watchRequest struct {
	Match lockstep.MatchID `cbor:"1,keyasint"`
	Had   uint32           `cbor:"2,keyasint,omitempty"`
}

// A glimpse is some of a match's items. An empty one is a heartbeat.
type glimpse struct {
	Items []lockstep.Item   `cbor:"1,keyasint,omitempty"`
	Level bool              `cbor:"2,keyasint,omitempty"` // the player holds no more
	Times []lockstep.Millis `cbor:"3,keyasint,omitempty"`
	Last  bool              `cbor:"4,keyasint,omitempty"`
}

// A gallery keeps a match's items for its spectators. Each reads at its own pace, so none can hold the players up.
type gallery struct {
	log     *archive.Log
	items   []lockstep.Item // only the session touches this
	closing chan struct{}

	mu         sync.Mutex
	spectators int
	left       Signal
}

// Append implements session.Store.
func (g *gallery) Append(items []lockstep.Item) error {
	err := g.log.Append(items)
	if err == nil {
		g.items = append(g.items, items...)
	}
	return err
}

func (g *gallery) count(change int) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.spectators += change
	if change < 0 {
		g.left.Fire()
	}
	return g.spectators
}

// Spectators counts those who watch through this player.
func (t *Table) Spectators() int { return t.gallery.count(0) }

func (g *gallery) close(hurried <-chan struct{}) {
	close(g.closing)
	for timeout := time.After(lastLook); ; {
		left := g.left.Next()
		if g.count(0) == 0 {
			return
		}
		select {
		case <-left:
		case <-timeout:
			return
		case <-hurried:
			return
		}
	}
}

func (n *Network) serveSpectator(c *p2p.Call) {
	request, err := p2p.Receive[watchRequest](c, 64)
	if err != nil {
		return
	}
	f, t := feed{call: c, skip: request.Had}, n.table(request.Match)
	s, err := n.home.summary(request.Match)
	switch {
	case err != nil || s.Local() || s.Details.Imported:
		c.Refuse(p2p.ErrNotPlaying)
	case s.Terms.Conditions.Private || n.home.Settings().Blocks(c.Peer):
		c.Refuse(p2p.ErrPrivate)
	case t != nil:
		f.follow(t)
	case !s.Result.Over():
		c.Refuse(p2p.ErrNotPlaying)
	default:
		if stored, err := n.home.archive.Read(s.ID); err == nil {
			_ = f.send(stored.Items, glimpse{Level: true, Last: true}) // the spectator can ask again
		}
	}
}

// A feed is one spectator's place in a match's items.
type feed struct {
	call *p2p.Call
	next int
	skip uint32
}

func (f *feed) follow(t *Table) {
	defer t.gallery.count(-1)
	if t.gallery.count(1) > maxSpectators {
		f.call.Refuse(p2p.ErrTooManySpectators)
		return
	}
	for last := false; ; {
		changed := t.Changed()
		t.mu.Lock()
		items, view := t.shown, t.view
		t.mu.Unlock()
		if f.send(items, glimpse{Level: true, Times: view.TurnTimes(time.Now()), Last: last}) != nil || last {
			return
		}
		select {
		case <-changed:
		case <-time.After(glimpseEvery):
		case <-t.gallery.closing:
			last = true
		}
	}
}

// send gives the items that are new, and ends with a glimpse like the given one.
func (f *feed) send(items []lockstep.Item, end glimpse) error {
	size := 0
	for ; f.next < len(items); f.next++ {
		switch item := items[f.next]; {
		case !item.ForSpectators():
		case f.skip > 0:
			f.skip--
		default:
			end.Items, size = append(end.Items, item), size+len(item)
		}
		if size >= glimpseSize {
			if err := p2p.Send(f.call, glimpse{Items: end.Items}); err != nil {
				return err
			}
			end.Items, size = nil, 0
		}
	}
	err := p2p.Send(f.call, end)
	if err == nil && end.Last {
		f.call.AwaitEnd()
	}
	return err
}
