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
const matchProtocol = "/rookery/match/" + wireVersion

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

// maxStreams bounds a link's streams. Both ends dial, so two are usual.
const maxStreams = 4

// A Link is a session's way to its opponent. It redials by itself, reads every stream, and sends on the newest, or on a direct one before a relayed one.
type Link struct {
	node     *Node
	match    lockstep.MatchID
	opponent peer.AddrInfo

	signals          chan session.Signal
	arrived          chan network.Stream
	departed         chan *matchStream
	verdicts         chan bool // whether this device is offline
	newest           atomic.Pointer[matchStream]
	apart            atomic.Pointer[[]*matchStream] // all the streams, while they are on more than one connection
	latest           atomic.Pointer[matchStream]    // newest, or the last that was
	changed          chan struct{}                  // wakes the dialler
	measured         func()
	errand, mismatch atomic.Uint32

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup
}

// Link starts the link for a match, given the opponent's last known addresses. A match has one link at a time.
// The callback, which must not block, says that Route has the round trip of a new stream, or that Mismatch has changed.
func (n *Node) Link(match lockstep.MatchID, opponent lockstep.Key, addrs []string, measured func()) *Link {
	l := &Link{
		node: n, match: match, opponent: storedPeer(opponent, addrs), measured: measured, signals: make(chan session.Signal, 64),
		arrived: make(chan network.Stream), departed: make(chan *matchStream), verdicts: make(chan bool), changed: make(chan struct{}, 1),
	}
	n.gate.allow(l.opponent)
	n.host.ConnManager().Protect(l.opponent.ID, match.String())
	l.ctx, l.cancel = context.WithCancel(n.ctx)
	n.mu.Lock()
	n.links[match] = l
	n.mu.Unlock()
	l.workers.Go(l.manage)
	l.workers.Go(l.tend)
	l.workers.Go(l.lookOut)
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

// SetErrand says what the link dials for from now on.
func (l *Link) SetErrand(e Errand) { l.errand.Store(uint32(e)) }

// Mismatch says whether the opponent has been reached, and runs another version.
func (l *Link) Mismatch() Mismatch { return Mismatch(l.mismatch.Load()) }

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
	for down, offline := true, false; ; {
		var fresh *matchStream
		select {
		case <-l.ctx.Done():
			return
		case <-overdue:
			down = true
			l.signal(session.Signal{Kind: session.Down})
			continue
		case verdict := <-l.verdicts:
			if down && verdict != offline {
				offline = verdict
				l.signal(session.Signal{Kind: map[bool]session.SignalKind{false: session.Online, true: session.Offline}[offline]})
			}
			continue
		case s := <-l.arrived:
			if len(streams) >= maxStreams {
				_ = streams[len(streams)-maxStreams].Reset()
			}
			fresh, overdue = newMatchStream(s, l.measured), nil
			streams, down, offline = append(streams, fresh), false, false
			l.mismatch.Store(uint32(SameVersion))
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
	h, err := readValue[Hello](s)
	if err == nil && n.link(h.Match) == nil {
		n.handler.Wanted(from, h)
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
