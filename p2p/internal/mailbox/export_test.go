package mailbox

import (
	"context"
	"time"

	"rookery/lockstep"
	"rookery/p2p/internal/wire"
)

// The tests are outside the package, because the hosts that they start import it.

type (
	Request = request
	Answer  = answer
	Letter  = letter
	Stamp   = stamp
)

const (
	PageSize     = pageSize
	MaxMessage   = maxMessage
	CollectPages = collectPages
)

func (b *Box) SetClock(now func() time.Time) { b.now = now }

func (b *Box) Sweep(ctx context.Context) error { return b.sweep(ctx) }

func (b *Box) Close() { b.file.close() }

func (b *Box) Answer(caller lockstep.Key, r Request) (Answer, error) { return b.answer(caller, r) }

func Ask(ctx context.Context, c *wire.Call, r Request) (Answer, error) { return ask(ctx, c, r) }

// Keys counts all that is in the database.
func (b *Box) Keys() (n int, err error) {
	err = b.file.use(read, func(s *shelves) {
		n = s.records.Stats().KeyN + s.waiting.Stats().KeyN + s.cleared.Stats().KeyN + s.accounts.Stats().KeyN
	})
	return n, err
}
