// Package spectate shows public matches to those who watch, and verifies those that this player watches.
// It is on no move's way to the disk or the opponent.
package spectate

import (
	"sync"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/online"
	"rookery/ui/internal/table"
	"rookery/ui/internal/wait"
)

const (
	service       p2p.Service = "watch"
	maxSpectators             = 128
	heartbeat                 = 1500 * time.Millisecond
	// A batch stops growing at this size, so one more item takes it to at most twice that.
	batchSize = lockstep.MaxFrame
)

// A request to watch says how many of this player's items the spectator has had.
type watchRequest struct {
	Match lockstep.MatchID `cbor:"1,keyasint"`
	Had   uint32           `cbor:"2,keyasint,omitempty"`
}

// A batch is some of a match's items. An empty one is a heartbeat.
type batch struct {
	Items []lockstep.Item   `cbor:"1,keyasint,omitempty"`
	Level bool              `cbor:"2,keyasint,omitempty"` // the player holds no more
	Times []lockstep.Millis `cbor:"3,keyasint,omitempty"`
	Last  bool              `cbor:"4,keyasint,omitempty"`
}

// A Service shows this player's matches to spectators, and watches others'. Each spectator reads what is already
// stored, at its own pace, so none can hold the players up.
type Service struct {
	network *online.Network
	left    wait.Signal

	mu         sync.Mutex
	spectators map[lockstep.MatchID]int
}

// Register starts the service.
func Register(n *online.Network) *Service {
	s := &Service{network: n, spectators: map[lockstep.MatchID]int{}}
	n.Node.Serve(service, s.serve)
	// A closing program waits briefly for its spectators to get the end.
	n.Go(func() {
		<-n.Context.Done()
		wait.Until(n.Patience, s.left.Next, s.isEmpty)
	})
	return s
}

// Spectators counts those who watch a match through this player.
func (s *Service) Spectators(id lockstep.MatchID) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.spectators[id]
}

func (s *Service) count(id lockstep.MatchID, change int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spectators[id] += change
	if s.spectators[id] == 0 {
		delete(s.spectators, id)
		s.left.Fire()
	}
	return s.spectators[id]
}

func (s *Service) isEmpty() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.spectators) == 0
}

func (s *Service) serve(c *p2p.Call) {
	request, err := p2p.Receive[watchRequest](c, 64)
	if err != nil {
		return
	}
	h := s.network.Home
	f, t := feed{call: c, skip: request.Had}, h.Matches.Table(request.Match)
	match, err := h.Library.Summary(request.Match)
	defer s.count(request.Match, -1)
	switch spectators := s.count(request.Match, 1); {
	case err != nil || match.Local() || match.Details.Imported:
		c.Refuse(p2p.ErrNotPlaying)
	case match.Terms.Conditions.Private || h.Settings.Get().Blocks(c.Peer):
		c.Refuse(p2p.ErrPrivate)
	case t != nil && spectators > maxSpectators:
		c.Refuse(p2p.ErrTooManySpectators)
	case t != nil:
		f.follow(t)
	case !match.Result.Over():
		c.Refuse(p2p.ErrNotPlaying)
	default:
		if stored, err := h.Library.Archive.Read(match.ID); err == nil {
			_ = f.send(stored.Items, batch{Level: true, Last: true}) // the spectator can ask again
		}
	}
}

// A feed is one spectator's place in a match's items.
type feed struct {
	call *p2p.Call
	next int
	skip uint32
}

func (f *feed) follow(t *table.Table) {
	for last := false; ; {
		changed, u := t.Changed(), t.Latest()
		if f.send(u.Stored, batch{Level: true, Times: u.View.TurnTimes(time.Now()), Last: last}) != nil || last {
			return
		}
		select {
		case <-changed:
		case <-time.After(heartbeat):
		case <-t.Closed():
			last = true
		}
	}
}

// send gives the items that are new, and ends with a batch like the given one.
func (f *feed) send(items []lockstep.Item, end batch) error {
	size := 0
	for ; f.next < len(items); f.next++ {
		switch item := items[f.next]; {
		case !item.ForSpectators():
		case f.skip > 0:
			f.skip--
		default:
			end.Items, size = append(end.Items, item), size+len(item)
		}
		if size >= batchSize {
			if err := p2p.Send(f.call, batch{Items: end.Items}); err != nil {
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
