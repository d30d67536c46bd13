package p2p

import (
	"bufio"
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"golang.org/x/time/rate"

	"rookery/lockstep"
)

// libp2p takes over 30 seconds to notice a dead connection, so a match stream has its own heartbeat.
const (
	heartbeatEvery = time.Second
	silenceLimit   = 3 * time.Second
	farewellLimit  = 500 * time.Millisecond
	// maxQueued is room for the two resyncs that a new stream brings. A peer that reads less is cut off.
	maxQueued = 2 * lockstep.MaxRecord
)

// A matchStream is one stream of a link, with a queue so that a slow peer never holds the session up.
type matchStream struct {
	network.Stream
	ready chan struct{}

	mu     sync.Mutex
	queued []byte
}

func newMatchStream(s network.Stream) *matchStream {
	_ = s.SetDeadline(time.Time{})
	return &matchStream{Stream: s, ready: make(chan struct{}, 1)}
}

func (s *matchStream) send(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queued) > maxQueued {
		_ = s.Reset()
		return
	}
	s.queued = appendFrame(s.queued, frame)
	wake(s.ready)
}

// run carries frames both ways until the stream fails or the context ends, and says why it stopped reading.
func (s *matchStream) run(ctx context.Context, received func([]byte)) error {
	writing, stopWriting := context.WithCancel(ctx)
	var writer sync.WaitGroup
	writer.Go(func() { s.write(writing) })
	// Whichever end stops first, the other has a moment to read the rest and answer in kind.
	context.AfterFunc(writing, func() { time.AfterFunc(farewellLimit, func() { _ = s.Reset() }) })

	err := dropIfSilent(s, s.read(ctx, received))
	stopWriting()
	writer.Wait()
	return err
}

func (s *matchStream) read(ctx context.Context, received func([]byte)) error {
	reader, limiter := bufio.NewReader(s), rate.NewLimiter(framesPerSecond, frameBurst)
	for {
		_ = s.SetReadDeadline(time.Now().Add(silenceLimit))
		frame, err := readFrame(reader)
		if err != nil {
			return err
		}
		if len(frame) > 0 {
			received(frame)
		}
		_ = limiter.Wait(ctx) // once the link is closing, the rest is read only to reach the end
	}
}

func (s *matchStream) write(ctx context.Context) {
	heartbeat := time.NewTicker(heartbeatEvery)
	defer heartbeat.Stop()
	for closing := false; !closing; {
		select {
		case <-s.ready:
		case <-heartbeat.C:
			s.send(nil)
		case <-ctx.Done():
			closing = true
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

// dropIfSilent closes the connection under a stream that timed out, or new streams would be opened on it too.
func dropIfSilent(s network.Stream, err error) error {
	if isTimeout(err) {
		_ = s.Conn().Close()
	}
	return err
}

func isTimeout(err error) bool {
	var timeout net.Error
	return errors.As(err, &timeout) && timeout.Timeout()
}

// wake leaves a signal in a channel of capacity one, unless one is waiting.
func wake(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
