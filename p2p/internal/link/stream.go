package link

import (
	"bufio"
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"golang.org/x/time/rate"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/wire"
)

// libp2p takes over 30 seconds to notice a dead connection, so a match stream has its own heartbeat.
const (
	heartbeatEvery = 900 * time.Millisecond
	silenceLimit   = 2700 * time.Millisecond
	farewellLimit  = 500 * time.Millisecond
	// maxQueued is room for the two resyncs that a new stream brings. A peer that reads less is cut off.
	maxQueued = 2 * lockstep.MaxRecord
)

// A frame of one byte is the stream's own. A heartbeat is a serial number below echoed, which the other end sends back
// with that added.
const (
	echoed   = 0x40
	leaving  = 0xfe // the sender is closing the match
	renewing = 0xff // the sender is about to open a fresh circuit
)

// A stream is slowed past this rate, not cut, because a resync is a burst of a whole record.
const framesPerSecond, frameBurst = 2_000, 25_000

// frameOverhead is about what the muxer and the cipher add to each write, all of which a relay counts.
const frameOverhead = 48

// A matchStream is one stream of a link, with a queue so that a slow peer never holds the session up.
type matchStream struct {
	network.Stream
	ready    chan struct{}
	ended    chan struct{}
	measured func() // called at the first round trip
	failure  error  // why it stopped, once it has departed

	mu        sync.Mutex
	queued    []byte
	beats     [echoed]time.Time
	serial    byte
	roundTrip time.Duration
	heard     time.Time
	traffic   [2]int64 // in and out
	renewal   renewal
}

func newMatchStream(s network.Stream, measured func()) *matchStream {
	_ = s.SetDeadline(time.Time{})
	return &matchStream{
		Stream: s, ready: make(chan struct{}, 1), ended: make(chan struct{}), measured: measured, heard: time.Now(),
	}
}

func (s *matchStream) beat() {
	s.mu.Lock()
	s.serial = (s.serial + 1) % echoed
	serial := s.serial
	s.beats[serial] = time.Now()
	s.mu.Unlock()
	s.send([]byte{serial})
}

func (s *matchStream) obey(control byte) {
	switch {
	case control < echoed:
		s.send([]byte{control + echoed})
	case control < 2*echoed:
		s.timeBeat(control - echoed)
	case control == leaving:
		s.setRenewal(farewell)
	case control == renewing && address.IsRelayed(s.Conn()):
		s.setRenewal(byThem)
		_ = s.Conn().Close()
	}
}

func (s *matchStream) timeBeat(serial byte) {
	s.mu.Lock()
	first, sent := s.roundTrip == 0, s.beats[serial]
	s.beats[serial] = (time.Time{})
	if sent.IsZero() {
		s.mu.Unlock()
		return
	}
	sample := max(time.Since(sent), time.Microsecond)
	s.roundTrip = (3*cmp.Or(s.roundTrip, sample) + sample) / 4
	s.mu.Unlock()
	if first {
		s.measured()
	}
}

func (s *matchStream) route() Route {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Route{Relayed: address.IsRelayed(s.Conn()), RoundTrip: s.roundTrip}
}

func (s *matchStream) send(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queued) > maxQueued {
		_ = s.Reset()
		return
	}
	s.queued = wire.AppendFrame(s.queued, frame)
	s.traffic[1] += int64(len(frame)) + frameOverhead
	pace.Wake(s.ready)
}

// run carries frames both ways until the stream fails or the context ends, and says why it stopped reading.
func (s *matchStream) run(ctx context.Context, received func([]byte)) error {
	writing, stopWriting := context.WithCancel(ctx)
	var writer sync.WaitGroup
	writer.Go(func() { s.write(ctx, writing) })
	// Whichever end stops first, the other has a moment to read the rest and answer in kind.
	context.AfterFunc(writing, func() { time.AfterFunc(farewellLimit, func() { _ = s.Reset() }) })

	err := wire.DropIfSilent(s, s.read(ctx, received))
	stopWriting()
	writer.Wait()
	close(s.ended)
	return err
}

func (s *matchStream) read(ctx context.Context, received func([]byte)) error {
	reader, limiter := bufio.NewReader(s), rate.NewLimiter(framesPerSecond, frameBurst)
	for {
		_ = s.SetReadDeadline(time.Now().Add(silenceLimit))
		frame, err := wire.ReadFrame(reader)
		if err != nil {
			return err
		}
		s.mu.Lock()
		s.heard = time.Now()
		s.traffic[0] += int64(len(frame)) + frameOverhead
		s.mu.Unlock()
		if len(frame) == 1 {
			s.obey(frame[0])
		} else if len(frame) > 0 {
			received(frame)
		}
		_ = limiter.Wait(ctx) // once the link is closing, the rest is read only to reach the end
	}
}

func (s *matchStream) write(link, ctx context.Context) {
	heartbeat := time.NewTicker(heartbeatEvery)
	defer heartbeat.Stop()
	s.beat()
	for closing := false; !closing; {
		select {
		case <-s.ready:
		case <-heartbeat.C:
			s.beat()
		case <-ctx.Done():
			closing = true
			if link.Err() != nil {
				s.send([]byte{leaving})
			}
		}
		s.mu.Lock()
		batch := s.queued
		s.queued = nil
		s.mu.Unlock()
		if _, err := s.Write(batch); err != nil {
			_ = s.Reset()
			return
		}
	}
	_ = s.CloseWrite()
}
