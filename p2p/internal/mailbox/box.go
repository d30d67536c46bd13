//go:build !js

package mailbox

import (
	"context"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"rookery/lockstep"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/wire"
)

const (
	sweepEvery = time.Hour
	// pagePatience lets a slow device store a page of letters before it clears them.
	pagePatience = time.Minute
	// A call is slowed beyond this, as each request may cost a sync.
	requestsPerSecond, requestBurst = 50, 200
)

// A Box is a mailbox. Its methods are safe for concurrent use.
type Box struct {
	file     file
	capacity int64
	serves   func(lockstep.Key) bool
	now      func() time.Time
}

// New makes a mailbox of so many bytes, for the senders and addressees whom serves accepts. It touches no file yet.
func New(path string, capacity int64, serves func(lockstep.Key) bool) *Box {
	return &Box{file: file{path: path}, capacity: capacity, serves: serves, now: time.Now}
}

// Run sweeps out old mail until the context ends, and then closes the database for good.
func (b *Box) Run(ctx context.Context) {
	defer b.file.close()
	for pace.Sleep(ctx, sweepEvery) {
		if err := b.sweep(ctx); err != nil {
			slog.Warn("mailbox not swept", "cause", err)
		}
	}
}

func (b *Box) sweep(ctx context.Context) (err error) {
	for more := true; more && err == nil && ctx.Err() == nil; {
		more = false
		err = b.file.use(change, func(s *shelves) { more = s.sweep(b.now()) })
	}
	return err
}

// Serve answers a call's requests until it ends.
func (b *Box) Serve(c *wire.Call) {
	requests := rate.NewLimiter(requestsPerSecond, requestBurst)
	for {
		r, err := wire.Receive[request](c, maxMessage)
		if err != nil {
			return
		}
		if len(r.Leave) > batchLetters || len(r.Clear) > batchLetters {
			c.Offend()
			c.Refuse(wire.ErrUnreadable)
			return
		}
		if !b.serves(c.Peer) {
			c.Refuse(wire.ErrNoMailbox)
			return
		}
		a, err := b.answer(c.Peer, r)
		if err != nil {
			slog.Warn("mailbox failed", "cause", err)
			c.Refuse(wire.ErrCannotSave)
			return
		}
		if wire.Send(c, a) != nil {
			return
		}
		if len(a.Letters) > 0 {
			c.Patience = pagePatience
		}
		time.Sleep(requests.Reserve().Delay())
	}
}

func (b *Box) answer(caller lockstep.Key, r request) (a answer, err error) {
	if a.Refused, err = b.leave(caller, r.Leave); err != nil {
		return a, err
	}
	if len(r.Clear) > 0 {
		err = b.file.use(change, func(s *shelves) { s.clear(tagOf(caller), r.Clear) })
	}
	if err == nil && r.Fetch {
		err = b.file.use(read, func(s *shelves) { a.Letters, a.More = s.page(tagOf(caller), r.After, b.now()) })
	}
	return a, err
}

func (b *Box) leave(from lockstep.Key, letters []letter) ([]wire.Refusal, error) {
	refused := make([]wire.Refusal, len(letters))
	var admitted []int
	for i, l := range letters {
		switch {
		case len(l.Sealed) > MaxMail:
			refused[i] = wire.ErrLetterTooLarge
		case !b.serves(l.Peer):
			refused[i] = wire.ErrUnknownAddressee
		default:
			admitted = append(admitted, i)
		}
	}
	if len(admitted) == 0 {
		return refused, nil
	}
	err := b.file.use(create, func(s *shelves) {
		now := b.now()
		s.sweep(now)
		for _, i := range admitted {
			refused[i] = s.leave(from, letters[i], now, b.capacity)
		}
	})
	return refused, err
}
