package mailbox_test

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/p2p/internal/mailbox"
	"rookery/p2p/internal/p2ptest"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

const day = 24 * time.Hour

func TestMain(m *testing.M) {
	if path := os.Getenv(relayVariable); path != "" {
		runRelay(path)
		return
	}
	p2ptest.Main(m)
}

func anybody(lockstep.Key) bool { return true }

func slot(n int) (s mailbox.Slot) {
	binary.BigEndian.PutUint64(s[:], uint64(n))
	return s
}

// An office is a host with a mailbox, whose clock moves only when it is told to.
type office struct {
	*testing.T
	host     *reach.Host
	box      *mailbox.Box
	path     string
	capacity int64
	elapsed  atomic.Int64
}

func newOffice(t *testing.T, capacity int64) *office {
	t.Helper()
	o := &office{T: t, path: filepath.Join(t.TempDir(), "mail.db"), capacity: capacity}
	o.host = p2ptest.StartHost(t, reach.Config{})
	o.open()
	return o
}

func (o *office) open() {
	o.box = mailbox.New(o.path, o.capacity, anybody)
	o.box.SetClock(func() time.Time { return time.Unix(1_800_000_000, o.elapsed.Load()) })
	o.host.Serve(mailbox.Service, o.box.Serve)
	o.Cleanup(o.box.Close)
}

func (o *office) pass(d time.Duration) { o.elapsed.Add(int64(d)) }

// A player is a host that calls one mailbox.
type player struct {
	*testing.T
	key  lockstep.Key
	dial mailbox.Dial
}

func (o *office) newPlayer() player {
	h := p2ptest.StartHost(o.T, reach.Config{})
	return player{o.T, h.Key, func(ctx context.Context) (*wire.Call, error) {
		return h.Call(ctx, o.host.ID(), func() []ma.Multiaddr { return o.host.Addrs.Own() }, mailbox.Service)
	}}
}

func (p player) mail(n int, text string) mailbox.Mail {
	return mailbox.Mail{Peer: p.key, Slot: slot(n), Sealed: []byte(text)}
}

// many gives letters of one size, in the slots from 0.
func (p player) many(count, size int) (mail []mailbox.Mail) {
	for n := range count {
		mail = append(mail, p.mail(n, string(make([]byte, size))))
	}
	return mail
}

// leave expects the same of every letter.
func (p player) leave(want error, mail ...mailbox.Mail) {
	p.Helper()
	refused, err := mailbox.Leave(p.Context(), p.dial, mail)
	if err != nil || len(refused) != len(mail) {
		p.Fatalf("%d answers: %v", len(refused), err)
	}
	for i, got := range refused {
		if !errors.Is(got, want) {
			p.Fatalf("letter %d: %v, want %v", i, got, want)
		}
	}
}

func all(mailbox.Mail) bool  { return true }
func none(mailbox.Mail) bool { return false }

func (p player) collect(done func(mailbox.Mail) bool) (got []mailbox.Mail) {
	p.Helper()
	err := mailbox.Collect(p.Context(), p.dial, func(m mailbox.Mail) bool {
		got = append(got, m)
		return done(m)
	})
	if err != nil {
		p.Fatal(err)
	}
	return got
}

func (p player) finds(want ...mailbox.Mail) {
	p.Helper()
	if got := p.collect(none); !reflect.DeepEqual(got, want) {
		p.Fatalf("found %v, want %v", got, want)
	}
}

func (p player) ask(r mailbox.Request) (mailbox.Answer, error) {
	c, err := p.dial(p.Context())
	if err != nil {
		return mailbox.Answer{}, err
	}
	defer c.Close()
	return mailbox.Ask(p.Context(), c, r)
}

func held(m mailbox.Mail, d time.Duration) mailbox.Mail {
	m.Held = d
	return m
}

func TestMailReplacesWhatIsInItsSlotAndItsAgeStartsAgain(t *testing.T) {
	o := newOffice(t, mailbox.RelayBytes)
	a, b, c := o.newPlayer(), o.newPlayer(), o.newPlayer()
	a.leave(nil, b.mail(1, "e4"), b.mail(2, "d4"), c.mail(1, "c4"))
	o.pass(day)
	a.leave(nil, b.mail(1, "Nf3"))
	b.leave(nil, a.mail(1, "e5"))
	o.pass(time.Hour)
	b.finds(held(a.mail(1, "Nf3"), time.Hour), held(a.mail(2, "d4"), day+time.Hour))
	c.finds(held(a.mail(1, "c4"), day+time.Hour))
	b.leave(nil, c.mail(1, "g3"))
	if got := c.collect(all); len(got) != 2 {
		t.Errorf("two senders with one slot left %v", got)
	}
}

func TestClearingSparesAReplacementThatCameAfterTheFetch(t *testing.T) {
	o := newOffice(t, mailbox.RelayBytes)
	a, b := o.newPlayer(), o.newPlayer()
	a.leave(nil, b.mail(1, "e4"))
	b.collect(func(mailbox.Mail) bool {
		a.leave(nil, b.mail(1, "Nf3"))
		return true
	})
	b.finds(a.mail(1, "Nf3"))
}

func TestPagesOfferEachLetterOnceAndWhatIsNotDoneStays(t *testing.T) {
	for _, size := range []int{1, 3000} {
		o := newOffice(t, mailbox.RelayBytes)
		a, b := o.newPlayer(), o.newPlayer()
		a.leave(nil, b.many(700, size)...)
		isOdd := func(m mailbox.Mail) bool { return m.Slot[7]%2 == 1 }
		if got := b.collect(isOdd); !reflect.DeepEqual(got, a.many(700, size)) {
			t.Errorf("%d letters were offered", len(got))
		}
		if got := b.collect(all); !reflect.DeepEqual(got, slices.DeleteFunc(a.many(700, size), isOdd)) {
			t.Errorf("%d letters stayed", len(got))
		}
		b.finds()
	}
}

func TestNobodyButTheAddresseeFetchesOrClears(t *testing.T) {
	o := newOffice(t, mailbox.RelayBytes)
	a, b, third := o.newPlayer(), o.newPlayer(), o.newPlayer()
	a.leave(nil, b.mail(1, "e4"))
	page, err := b.ask(mailbox.Request{Fetch: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, other := range []player{a, third} {
		for _, after := range [][]byte{nil, b.key[:], slices.Repeat([]byte{255}, 100)} {
			got, err := other.ask(mailbox.Request{Clear: []mailbox.Stamp{page.Letters[0].Stamp}, Fetch: true, After: after})
			if err != nil || !reflect.DeepEqual(got, mailbox.Answer{}) {
				t.Errorf("%v, %v", got, err)
			}
		}
	}
	b.finds(a.mail(1, "e4"))
}

func TestEachQuotaHasItsRefusalAndOutlastsARestart(t *testing.T) {
	o := newOffice(t, 5_100_000)
	chatty, heavy, late, b := o.newPlayer(), o.newPlayer(), o.newPlayer(), o.newPlayer()
	chatty.leave(wire.ErrLetterTooLarge, b.many(1, mailbox.MaxMail+1)...)
	got, err := chatty.ask(mailbox.Request{Leave: []mailbox.Letter{{Sealed: make([]byte, mailbox.MaxMail+1)}}})
	if err != nil || got.Refused[0] != wire.ErrLetterTooLarge {
		t.Errorf("a large letter that is sent all the same: %v, %v", got, err)
	}
	chatty.leave(nil, b.many(1000, 1)...)
	heavy.leave(nil, b.many(16, mailbox.MaxMail)...)
	late.leave(nil, b.many(2, mailbox.MaxMail)...)
	o.box.Close()
	o.open()
	chatty.leave(wire.ErrTooManyLetters, late.mail(0, "x"))
	heavy.leave(wire.ErrTooMuchMail, late.mail(0, "x"))
	late.leave(wire.ErrMailboxFull, heavy.many(1, mailbox.MaxMail)...)

	// A replacement needs only the room by which it is larger.
	chatty.leave(nil, b.mail(0, "xx"))
	heavy.leave(nil, b.many(1, mailbox.MaxMail)...)
	o.pass(30 * day)
	chatty.leave(nil, late.many(1000, 1)...)
	heavy.leave(nil, late.many(16, mailbox.MaxMail)...)
}

func TestEachLetterOfABatchHasItsOwnAnswerAndARefusalSparesTheOlder(t *testing.T) {
	o := newOffice(t, 1000)
	a, b := o.newPlayer(), o.newPlayer()
	mail := slices.Concat(b.many(1, mailbox.MaxMail+1), b.many(1, 1), b.many(1, 1000), []mailbox.Mail{b.mail(1, "e4")})
	refused, err := mailbox.Leave(t.Context(), a.dial, mail)
	if err != nil || !slices.Equal(refused, []error{wire.ErrLetterTooLarge, nil, wire.ErrMailboxFull, nil}) {
		t.Errorf("%v, %v", refused, err)
	}
	b.finds(a.mail(0, "\x00"), a.mail(1, "e4"))
}

func TestASenderAtItsQuotaCannotTellThatTheAddresseeHasCollected(t *testing.T) {
	o := newOffice(t, mailbox.RelayBytes)
	a, b := o.newPlayer(), o.newPlayer()
	a.leave(nil, b.many(1000, 1)...)
	for range 2 {
		a.leave(wire.ErrTooManyLetters, b.mail(1000, "x"))
		a.leave(nil, b.mail(0, "x"))
		b.collect(all)
	}
	b.finds()
}

func TestMailExpiresAfterThirtyDaysAndLeavesNothingBehind(t *testing.T) {
	o := newOffice(t, mailbox.RelayBytes)
	a, b, c := o.newPlayer(), o.newPlayer(), o.newPlayer()
	for range 3 {
		o.newPlayer().leave(nil, c.many(900, 1)...)
	}
	c.collect(func(m mailbox.Mail) bool { return m.Slot[7] < 100 })
	o.pass(day)
	a.leave(nil, b.mail(1, "e4"))
	o.pass(30*day - time.Second)
	c.finds()
	// A letter has a record, an address, its sender's account and everybody's.
	for _, want := range []int{4, 0} {
		err := o.box.Sweep(t.Context())
		if keys, countErr := o.box.Keys(); keys != want || err != nil || countErr != nil {
			t.Errorf("%d keys, want %d: %v, %v", keys, want, err, countErr)
		}
		if want > 0 {
			b.finds(held(a.mail(1, "e4"), 30*day-time.Second))
		}
		o.pass(time.Second)
	}
}

func TestAClockSetBackGivesNoNegativeAgeAndHoldsUpNoSweep(t *testing.T) {
	o := newOffice(t, mailbox.RelayBytes)
	a, b := o.newPlayer(), o.newPlayer()
	a.leave(nil, b.mail(1, "e4"))
	o.pass(-100 * day)
	a.leave(nil, b.mail(2, "d4"))
	o.pass(30 * day)
	err := o.box.Sweep(t.Context())
	if keys, _ := o.box.Keys(); keys != 4 || err != nil {
		t.Errorf("%d keys: %v", keys, err)
	}
	b.finds(a.mail(1, "e4"))
}

func TestAskingMakesNoFileAndAFileThatCannotBeMadeIsARefusal(t *testing.T) {
	o := newOffice(t, mailbox.RelayBytes)
	a := o.newPlayer()
	_, err := a.ask(mailbox.Request{Clear: []mailbox.Stamp{{1}}, Fetch: true})
	// Only an empty folder can be removed.
	if err := errors.Join(err, o.box.Sweep(t.Context()), os.Remove(filepath.Dir(o.path))); err != nil {
		t.Fatal(err)
	}
	if refused, _ := mailbox.Leave(t.Context(), a.dial, a.many(1, 1)); !errors.Is(refused[0], wire.ErrCannotSave) {
		t.Error(refused)
	}
}

func TestAnOversizedBatchIsRefused(t *testing.T) {
	a := newOffice(t, mailbox.RelayBytes).newPlayer()
	for _, r := range []mailbox.Request{{Leave: make([]mailbox.Letter, 257)}, {Clear: make([]mailbox.Stamp, 257)}} {
		if _, err := a.ask(r); !errors.Is(err, wire.ErrUnreadable) {
			t.Error(err)
		}
	}
}

func TestAFalseMailboxCannotKeepACollectorGoingOrOfferALetterTwice(t *testing.T) {
	for _, c := range []struct {
		name   string
		step   int
		offers int
		fails  bool
	}{{"endless", 1, mailbox.CollectPages, false}, {"repeating", 0, 1, true}} {
		o := newOffice(t, mailbox.RelayBytes)
		o.host.Serve(mailbox.Service, func(call *wire.Call) {
			for n := 0; ; n += c.step {
				if _, err := wire.Receive[mailbox.Request](call, mailbox.MaxMessage); err != nil {
					return
				}
				_ = wire.Send(call, mailbox.Answer{Letters: []mailbox.Letter{{Slot: slot(n)}}, More: true})
			}
		})
		a, offers := o.newPlayer(), 0
		err := mailbox.Collect(t.Context(), a.dial, func(mailbox.Mail) bool {
			offers++
			return false
		})
		if offers != c.offers || (err != nil) != c.fails {
			t.Errorf("%s: %d offers, %v", c.name, offers, err)
		}
		if refused, _ := mailbox.Leave(t.Context(), a.dial, a.many(1, 1)); refused[0] == nil {
			t.Errorf("%s: a letter with no answer counts as left", c.name)
		}
	}
}
