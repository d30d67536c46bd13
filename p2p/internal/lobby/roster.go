package lobby

import (
	"crypto/sha256"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
)

const (
	maxLobby = 1_000
	// forgetAfter is checked at each roll call, so a silent peer is gone within 15 s.
	forgetAfter = 12 * time.Second
)

// A mark stands for one presence in a roll call.
type mark [4]byte

func markOf(raw []byte) mark {
	sum := sha256.Sum256(raw)
	return mark(sum[:])
}

// A sighting is a peer's latest presence or farewell.
type sighting struct {
	signed
	id      peer.ID
	mark    mark
	addrs   []ma.Multiaddr
	heard   time.Time // when the peer was last known to be there
	via     peer.ID   // who said so
	distant bool      // on another network, so it is asked, and left out of roll calls
	listed  bool
	hidden  bool // it has blocked this player, and is passed on but not shown
}

// A roster is who is in the lobby. It keeps those who have gone as long as there is room, so that a replay cannot bring
// them back.
type roster struct {
	changed func()

	mu     sync.Mutex
	byKey  map[lockstep.Key]*sighting
	byMark map[mark]*sighting
}

func newRoster(changed func()) *roster {
	return &roster{changed: changed, byKey: map[lockstep.Key]*sighting{}, byMark: map[mark]*sighting{}}
}

// update runs a change, and then lists or drops whomever that or the time concerns.
func (r *roster) update(change func() (news bool)) {
	r.mu.Lock()
	news, since := change(), time.Now().Add(-forgetAfter)
	for _, s := range r.byKey {
		listed := s.Status != nil && s.heard.After(since)
		news, s.listed = news || listed != s.listed, listed
	}
	r.mu.Unlock()
	if news {
		r.changed()
	}
}

func (r *roster) find(key lockstep.Key) (sighting, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s := r.byKey[key]; s != nil {
		return *s, true
	}
	return sighting{}, false
}

func (r *roster) holds(m mark) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byMark[m] != nil
}

// note takes a presence that is newer than the one held. Gossip may overtake itself, and an old one would bring back a
// seek that is gone.
func (r *roster) note(s sighting) {
	s.id, s.mark, s.addrs = address.PeerOf(s.author), markOf(s.raw), address.Unpack(s.Addrs)
	r.update(func() bool {
		old := r.byKey[s.author]
		switch {
		case old == nil && !r.makeRoom():
			return false
		case old == nil:
		case s.distant && (s.Serial == old.Serial || !old.listed):
			// The peer itself has just said this.
			s.listed = old.listed
		case s.Serial <= old.Serial:
			return false
		default:
			s.listed = old.listed
			if old.heard.After(s.heard) {
				s.heard, s.via = old.heard, old.via
			}
		}
		if old != nil {
			delete(r.byMark, old.mark)
		}
		r.byKey[s.author], r.byMark[s.mark] = &s, &s
		return s.listed && s.mark != old.mark
	})
}

func (r *roster) makeRoom() bool {
	if len(r.byKey) < maxLobby {
		return true
	}
	var oldest *sighting
	for _, s := range r.byKey {
		if !s.listed && (oldest == nil || s.heard.Before(oldest.heard)) {
			oldest = s
		}
	}
	if oldest != nil {
		delete(r.byKey, oldest.author)
		delete(r.byMark, oldest.mark)
	}
	return oldest != nil
}

// vouch takes a neighbour's word for how long before a moment each peer was heard of.
func (r *roster) vouch(via peer.ID, marks []mark, ages []age, moment time.Time) {
	r.update(func() bool {
		for i, m := range marks[:min(len(marks), len(ages))] {
			if s, heard := r.byMark[m], moment.Add(-ages[i].duration()); s != nil && heard.After(s.heard) {
				s.heard, s.via, s.distant = heard, via, false
			}
		}
		return false
	})
}

// expire drops at once whoever is gone, and anybody whose time has run out.
func (r *roster) expire(gone func(*sighting) bool) {
	r.update(func() bool {
		for _, s := range r.byKey {
			if s.listed && gone(s) {
				s.heard = time.Time{}
			}
		}
		return false
	})
}

func (r *roster) where(wanted func(*sighting) bool) (found []sighting) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.byKey {
		if wanted(s) {
			found = append(found, *s)
		}
	}
	return found
}

func (r *roster) count(wanted func(*sighting) bool) (count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.byKey {
		if wanted(s) {
			count++
		}
	}
	return count
}

// nearby reports that the peer is in the lobby, on this network.
func (s *sighting) nearby() bool { return s.listed && !s.distant }

// A mention is all that a roll call needs of a sighting.
type mention struct {
	mark  mark
	raw   []byte
	heard time.Time
}

// mentions lists the presences and farewells that a neighbour should know of.
func (r *roster) mentions() []mention {
	r.mu.Lock()
	defer r.mu.Unlock()
	list, since := make([]mention, 0, len(r.byKey)+1), time.Now().Add(-forgetAfter)
	for _, s := range r.byKey {
		if !s.distant && s.heard.After(since) {
			list = append(list, mention{s.mark, s.raw, s.heard})
		}
	}
	return list
}
