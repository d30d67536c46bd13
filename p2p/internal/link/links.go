// Package link carries a match's frames to its opponent: it redials, renews circuits, moves to a direct connection,
// and tells whose fault a dead link is. It reads no frame, and knows no lobby.
package link

import (
	"log/slog"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/lockstep/session"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// A match stream opens with a hello from the dialler and an empty frame in answer. Then both ends send frames.
const matchService wire.Service = "match"

// A Hello asks for a match.
type Hello struct {
	Match  lockstep.MatchID `cbor:"1,keyasint"`
	Errand Errand           `cbor:"2,keyasint,omitempty"`
}

// An Errand is why a link dials. It decides whether an opponent who has closed the match opens it again.
type Errand uint8

// The errands.
const (
	ToPlay    Errand = iota
	ToDeliver        // an end, or a move in a match with no clock
	ToTalk           // about a rematch; both are known to hold the end
)

// Links are a host's links, one for each match.
type Links struct {
	host    *reach.Host
	wanted  func(from lockstep.Key, hello Hello)
	hasLeft func(peer.ID) bool

	mu      sync.Mutex
	byMatch map[lockstep.MatchID]*Link
}

// Serve takes a host's match streams. Wanted is told of one for a match that has no link, and may open that before it
// returns. HasLeft reports that a peer has said farewell.
func Serve(h *reach.Host, wanted func(lockstep.Key, Hello), hasLeft func(peer.ID) bool) *Links {
	all := &Links{host: h, wanted: wanted, hasLeft: hasLeft, byMatch: map[lockstep.MatchID]*Link{}}
	h.ServeStreams(matchService, all.serve)
	return all
}

// Open starts the link for a match. The callback, which must not block, says that Route or Mismatch has news.
func (all *Links) Open(match lockstep.MatchID, opponent lockstep.Key, addrs []string, measured func()) *Link {
	h := all.host
	l := &Link{
		host: h, match: match, opponent: address.StoredPeer(opponent, addrs), measured: measured,
		tasks:   pace.NewGroup(h.Tasks.Context()),
		signals: make(chan session.Signal, 64), arrived: make(chan network.Stream), departed: make(chan *matchStream),
		verdicts: make(chan bool), changed: make(chan struct{}, 1),
	}
	h.Allow(l.opponent)
	h.Libp2p().ConnManager().Protect(l.opponent.ID, match.String())
	stopPlaying := h.Circle.Play(opponent)
	l.unlist = func() {
		stopPlaying()
		all.mu.Lock()
		defer all.mu.Unlock()
		if all.byMatch[match] == l {
			delete(all.byMatch, match)
		}
	}
	all.mu.Lock()
	all.byMatch[match] = l
	all.mu.Unlock()
	l.tasks.Go(l.manage)
	l.tasks.Go(dialler{l}.run)
	l.tasks.Go(func() { lookOut(l, all.hasLeft) })
	return l
}

func (all *Links) find(match lockstep.MatchID) *Link {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byMatch[match]
}

func (all *Links) serve(s network.Stream, from lockstep.Key) {
	var h Hello
	frame, err := wire.ReadFrame(s)
	if err == nil {
		h, err = canon.Read[Hello](frame)
	}
	if err == nil && all.find(h.Match) == nil {
		all.wanted(from, h)
	}
	if l := all.find(h.Match); err == nil && l != nil && l.opponent.ID == s.Conn().RemotePeer() {
		if _, err := s.Write(wire.AppendFrame(nil, nil)); err == nil {
			l.attach(s)
			return
		}
	}
	_ = s.Reset()
}

// Wake follows a time in which the program may have been frozen. After a long one its peers will have hung up, so
// only the connections on which a match has just been heard are kept.
func (all *Links) Wake(away time.Duration) {
	all.host.Addrs.ListenAgain()
	if away < silenceLimit {
		return
	}
	slog.Info("woken", "away", away)
	var alive []peer.ID
	all.mu.Lock()
	for _, l := range all.byMatch {
		if s := l.newest.Load(); s != nil && s.heardLately() {
			through, _ := address.RelayOf(s.Conn().RemoteMultiaddr())
			alive = append(alive, l.opponent.ID, through.ID)
		}
		defer pace.Wake(l.changed)
	}
	all.mu.Unlock()
	all.host.Reset(alive)
}
