package link

import (
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// maxStreams bounds a link's streams. Both ends dial, so two are usual.
const maxStreams = 4

// A Link is a session's way to its opponent. It redials by itself, reads every stream, and sends on the newest, or on a
// direct one before a relayed one.
type Link struct {
	host     *reach.Host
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

	tasks  *pace.Group
	unlist func()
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
func (l *Link) Mismatch() wire.Mismatch { return wire.Mismatch(l.mismatch.Load()) }

// Addrs lists where the opponent is now known to listen.
func (l *Link) Addrs() []string {
	return l.host.Dialable(l.opponent.ID, l.host.AddrsOf(l.opponent.ID))
}

// Close ends the link, after a brief wait for the opponent to read what is queued.
func (l *Link) Close() {
	l.unlist()
	l.tasks.Stop()
	l.host.Libp2p().ConnManager().Unprotect(l.opponent.ID, l.match.String())
}

func (l *Link) signal(s session.Signal) {
	select {
	case l.signals <- s:
	case <-l.tasks.Context().Done():
	}
}

// manage alone changes the set of streams, so that Up always precedes a stream's frames and Down follows the last stream.
func (l *Link) manage() {
	var streams []*matchStream
	var overdue <-chan time.Time
	var cause error // of the last stream's end
	log := slog.With("peer", address.Fingerprint(l.opponent.ID))
	for down, offline := true, false; ; {
		var fresh *matchStream
		wasDown := down
		select {
		case <-l.tasks.Context().Done():
			return
		case <-overdue:
			down = true
			log.Info("link down", "cause", address.Redact(cause))
			l.signal(session.Signal{Kind: session.Down})
			continue
		case verdict := <-l.verdicts:
			if down && verdict != offline {
				offline = verdict
				log.Info("link still down", "offline", offline)
				l.signal(session.Signal{Kind: map[bool]session.SignalKind{
					false: session.Online, true: session.Offline,
				}[offline]})
			}
			continue
		case s := <-l.arrived:
			if len(streams) >= maxStreams {
				_ = streams[len(streams)-maxStreams].Reset()
			}
			fresh, overdue = newMatchStream(s, l.measured), nil
			streams, down, offline = append(streams, fresh), false, false
			l.mismatch.Store(uint32(wire.SameVersion))
		case s := <-l.departed:
			cause = s.failure
			streams = slices.DeleteFunc(streams, func(other *matchStream) bool { return other == s })
		}
		l.apart.Store(nil)
		if slices.ContainsFunc(streams, func(s *matchStream) bool { return s.Conn() != streams[0].Conn() }) {
			l.apart.Store(new(slices.Clone(streams)))
		}
		if len(streams) == 0 {
			l.newest.Store(nil)
			overdue = time.After(l.latest.Load().grace())
			pace.Wake(l.changed)
			continue
		}
		// The loss of any stream may have lost frames, so it counts as a new start on those that are left.
		chosen := streams[len(streams)-1]
		for _, s := range streams {
			if !address.IsRelayed(s.Conn()) {
				chosen = s
			}
		}
		before := l.latest.Swap(chosen)
		if relayed := address.IsRelayed(chosen.Conn()); wasDown || relayed != address.IsRelayed(before.Conn()) {
			log.Info("link up", "relayed", relayed, "address", address.Redact(chosen.Conn().RemoteMultiaddr()))
		}
		l.newest.Store(chosen)
		pace.Wake(l.changed)
		l.signal(session.Signal{Kind: session.Up})
		if fresh != nil {
			l.tasks.Go(func() { l.carry(fresh) })
		}
	}
}

func (l *Link) carry(s *matchStream) {
	s.failure = s.run(l.tasks.Context(), func(frame []byte) { l.signal(session.Signal{Frame: frame}) })
	if errors.Is(s.failure, wire.ErrTooLarge) {
		l.signal(session.Signal{Kind: session.Refused, Err: s.failure})
	}
	select {
	case l.departed <- s:
	case <-l.tasks.Context().Done():
	}
}

func (l *Link) attach(s network.Stream) {
	select {
	case l.arrived <- s:
	case <-l.tasks.Context().Done():
		_ = s.Reset()
	}
}

func (l *Link) report(offline bool) {
	select {
	case l.verdicts <- offline:
	case <-l.tasks.Context().Done():
	}
}
