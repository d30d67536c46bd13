package p2p

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep"
	"rookery/lockstep/session"
)

// A match stream opens with a hello from the dialler and a heartbeat in answer. Then both ends send frames.
const matchProtocol = "/rookery/match/1"

type hello struct {
	_     struct{} `cbor:",toarray"`
	Match lockstep.MatchID
	Over  bool // by the dialler's record
}

// maxStreams bounds a link's streams. Both ends dial, so two are usual.
const maxStreams = 4

// A Link is a session's way to its opponent. It redials by itself, reads every stream, and sends on the newest, or on a direct one before a relayed one.
type Link struct {
	node     *Node
	match    lockstep.MatchID
	opponent peer.AddrInfo

	signals  chan session.Signal
	arrived  chan network.Stream
	departed chan *matchStream
	newest   atomic.Pointer[matchStream]
	apart    atomic.Pointer[[]*matchStream] // all the streams, while they are on more than one connection
	latest   atomic.Pointer[matchStream]    // newest, or the last that was
	changed  chan struct{}                  // wakes the dialler
	measured func()
	over     atomic.Bool

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
}

// Link starts the link for a match, given the opponent's last known addresses. A match has one link at a time.
// The callback, which must not block, says that Route has the round trip of a new stream.
func (n *Node) Link(match lockstep.MatchID, opponent lockstep.Key, addrs []string, measured func()) *Link {
	l := &Link{
		node: n, match: match, opponent: storedPeer(opponent, addrs), measured: measured, signals: make(chan session.Signal, 64),
		arrived: make(chan network.Stream), departed: make(chan *matchStream), changed: make(chan struct{}, 1),
	}
	n.gate.allow(l.opponent)
	n.host.ConnManager().Protect(l.opponent.ID, match.String())
	l.ctx, l.cancel = context.WithCancel(n.ctx)
	n.mu.Lock()
	n.links[match] = l
	n.mu.Unlock()
	l.workers.Go(l.manage)
	l.workers.Go(l.tend)
	return l
}

// Signals gives the frames that come, and the link's changes of state.
func (l *Link) Signals() <-chan session.Signal { return l.signals }

// Send queues a frame. With no stream it is lost, and the resync on the next stream makes up for it.
func (l *Link) Send(frame []byte) {
	if s := l.newest.Load(); s != nil {
		s.send(frame)
		// The writer runs now, on this processor, and not after the session has updated its own screen.
		runtime.Gosched()
	}
}

// Echo queues a frame on every stream, if they may lead to different devices.
func (l *Link) Echo(frame []byte) {
	if streams := l.apart.Load(); streams != nil {
		for _, s := range *streams {
			s.send(frame)
		}
	}
}

// A Route is how a link runs.
type Route struct {
	Relayed   bool
	RoundTrip time.Duration // 0 until it is measured
}

// Route describes the stream that is in use, or was last.
func (l *Link) Route() Route {
	if s := l.latest.Load(); s != nil {
		return s.route()
	}
	return Route{}
}

// SetOver says whether the match has ended here. An opponent who has closed it opens it again to hear of that.
func (l *Link) SetOver(over bool) { l.over.Store(over) }

// Addrs lists where the opponent is now known to listen.
func (l *Link) Addrs() []string {
	return l.node.dialable(l.opponent.ID, l.node.host.Peerstore().Addrs(l.opponent.ID))
}

// Close ends the link, after a brief wait for the opponent to read what is queued.
func (l *Link) Close() {
	l.node.mu.Lock()
	if l.node.links[l.match] == l {
		delete(l.node.links, l.match)
	}
	l.node.mu.Unlock()
	l.cancel()
	l.workers.Wait()
	l.node.host.ConnManager().Unprotect(l.opponent.ID, l.match.String())
}

func (l *Link) signal(s session.Signal) {
	select {
	case l.signals <- s:
	case <-l.ctx.Done():
	}
}

// manage alone changes the set of streams, so that Up always precedes a stream's frames and Down follows the last stream.
func (l *Link) manage() {
	var streams []*matchStream
	var overdue <-chan time.Time
	for {
		var fresh *matchStream
		select {
		case <-l.ctx.Done():
			return
		case <-overdue:
			l.signal(session.Signal{Kind: session.Down})
			continue
		case s := <-l.arrived:
			if len(streams) >= maxStreams {
				_ = streams[len(streams)-maxStreams].Reset()
			}
			fresh, overdue = newMatchStream(s, l.measured), nil
			streams = append(streams, fresh)
		case s := <-l.departed:
			streams = slices.DeleteFunc(streams, func(other *matchStream) bool { return other == s })
		}
		l.apart.Store(nil)
		if slices.ContainsFunc(streams, func(s *matchStream) bool { return s.Conn() != streams[0].Conn() }) {
			l.apart.Store(new(slices.Clone(streams)))
		}
		if len(streams) == 0 {
			l.newest.Store(nil)
			overdue = time.After(l.latest.Load().grace())
			wake(l.changed)
			continue
		}
		// The loss of any stream may have lost frames, so it counts as a new start on those that are left.
		chosen := streams[len(streams)-1]
		for _, s := range streams {
			if !isRelayed(s.Conn()) {
				chosen = s
			}
		}
		l.latest.Store(chosen)
		l.newest.Store(chosen)
		wake(l.changed)
		l.signal(session.Signal{Kind: session.Up})
		if fresh != nil {
			l.workers.Go(func() { l.carry(fresh) })
		}
	}
}

func (l *Link) carry(s *matchStream) {
	err := s.run(l.ctx, func(frame []byte) { l.signal(session.Signal{Frame: frame}) })
	if errors.Is(err, errTooLarge) {
		l.signal(session.Signal{Kind: session.Refused, Err: err})
	}
	select {
	case l.departed <- s:
	case <-l.ctx.Done():
	}
}

func (l *Link) attach(s network.Stream) {
	select {
	case l.arrived <- s:
	case <-l.ctx.Done():
		_ = s.Reset()
	}
}

func (n *Node) serveMatch(s network.Stream, from lockstep.Key) {
	h, err := readValue[hello](s)
	if err == nil && n.link(h.Match) == nil {
		n.handler.Wanted(from, h.Match, h.Over)
	}
	if l := n.link(h.Match); err == nil && l != nil && l.opponent.ID == s.Conn().RemotePeer() {
		if _, err := s.Write(appendFrame(nil, nil)); err == nil {
			l.attach(s)
			return
		}
	}
	_ = s.Reset()
}

func (n *Node) isPlaying(id peer.ID) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, l := range n.links {
		if l.opponent.ID == id {
			return true
		}
	}
	return false
}

func (n *Node) link(match lockstep.MatchID) *Link {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.links[match]
}
