package mailbox

import (
	"bytes"
	"cmp"
	"context"
	"time"

	"rookery/engine/message"
	"rookery/p2p/internal/wire"
)

// One collection ends at the first page that passes any of these, whatever the mailbox goes on offering.
const (
	collectPages   = 512
	collectLetters = 10_000
	collectBytes   = 16 << 20
)

var errBadAnswer = message.Errorf("the mailbox's answer makes no sense")

// A Dial opens a call to one mailbox, which is cut when the context ends.
type Dial func(context.Context) (*wire.Call, error)

func ask(ctx context.Context, c *wire.Call, r request) (a answer, err error) {
	if err = wire.Send(c, r); err == nil {
		a, err = wire.Receive[answer](c, maxMessage)
	}
	if err != nil {
		return a, cmp.Or(ctx.Err(), err)
	}
	if len(a.Refused) != len(r.Leave) || len(a.Letters) > batchLetters {
		c.Offend()
		return a, errBadAnswer
	}
	return a, nil
}

// Leave gives an entry for each letter, which is nil once the mailbox has synced it. If the call fails, the letters
// that had no answer have its error.
func Leave(ctx context.Context, dial Dial, mail []Mail) (refused []error, err error) {
	refused = make([]error, len(mail))
	var waiting []int
	for i, m := range mail {
		if len(m.Sealed) > MaxMail {
			refused[i] = wire.ErrLetterTooLarge
		} else {
			waiting = append(waiting, i)
		}
	}
	if len(waiting) == 0 {
		return refused, nil
	}
	c, err := dial(ctx)
	if err == nil {
		defer c.Close()
	}
	for err == nil && len(waiting) > 0 {
		var b batch
		for _, i := range waiting {
			if !b.add(letter{Peer: mail[i].Peer, Slot: mail[i].Slot, Sealed: mail[i].Sealed}) {
				break
			}
		}
		var a answer
		if a, err = ask(ctx, c, request{Leave: b.letters}); err != nil {
			break
		}
		for i, why := range a.Refused {
			if why != 0 {
				refused[waiting[i]] = why
			}
		}
		waiting = waiting[len(b.letters):]
	}
	for _, i := range waiting {
		refused[i] = err
	}
	return refused, err
}

// Collect offers each of the caller's letters once, and after each page clears those that are done with.
func Collect(ctx context.Context, dial Dial, take func(Mail) (done bool)) error {
	c, err := dial(ctx)
	if err != nil {
		return err
	}
	defer c.Close()
	var pages, letters, size int
	for next := (request{Fetch: true}); next.Fetch || len(next.Clear) > 0; {
		a, err := ask(ctx, c, next)
		if err != nil || !next.Fetch {
			return err
		}
		next.Clear = nil
		for _, l := range a.Letters {
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case bytes.Compare(l.place(), next.After) <= 0 || len(l.Sealed) > MaxMail:
				c.Offend()
				return errBadAnswer
			case take(Mail{l.Peer, l.Slot, l.Sealed, min(time.Duration(l.Millis)*time.Millisecond, maxAge)}):
				next.Clear = append(next.Clear, l.Stamp)
			}
			next.After = l.place()
			size += len(l.Sealed)
		}
		pages++
		letters += len(a.Letters)
		next.Fetch = a.More && pages < collectPages && letters < collectLetters && size < collectBytes
	}
	return nil
}
