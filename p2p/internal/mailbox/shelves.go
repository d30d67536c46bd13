//go:build !js

package mailbox

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/wire"
)

const (
	// overhead is what a letter counts towards a mailbox's capacity beside its bytes, so that empty ones fill it too.
	overhead    = 256
	sweptAtOnce = 2000
)

// shelves are the buckets, during one transaction. Their methods panic at what makes no sense, as bbolt's do.
//
// A letter that has been cleared loses its bytes, but counts towards the quotas until it is replaced or expires.
// Otherwise a sender at its quota could watch for the moment at which the addressee comes online.
type shelves struct {
	records  *bbolt.Bucket // by stamp, so the oldest are first and pages fill up
	waiting  *bbolt.Bucket // the stamps of the letters that can be fetched, by address
	cleared  *bbolt.Bucket // those of the rest
	accounts *bbolt.Bucket // by sender, and one of everybody
	changed  bool
}

// A record is a letter as it is stored.
type record struct {
	_      struct{} `cbor:",toarray"`
	To     tag
	From   lockstep.Key
	Slot   Slot
	Size   int64
	Sealed []byte
}

func (r record) address() []byte {
	return slices.Concat(r.To[:], letter{Peer: r.From, Slot: r.Slot}.place())
}

// An account is what counts towards a quota.
type account struct {
	_              struct{} `cbor:",toarray"`
	Letters, Bytes int64
}

var everybody = []byte("all")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newStamp has six bytes of Unix milliseconds. The rest is random, since a serial would tell of others' mail.
func newStamp(now time.Time) (s stamp) {
	binary.BigEndian.PutUint64(s[:], uint64(max(now.UnixMilli(), 0))<<16)
	rand.Read(s[6:])
	return s
}

// age is none for a stamp from before the clock was set back.
func (s stamp) age(now time.Time) time.Duration {
	return max(now.Sub(time.UnixMilli(int64(binary.BigEndian.Uint64(s[:])>>16))), 0)
}

// shelvesOf gives nil to a reader of a database in which nothing has been stored.
func shelvesOf(tx *bbolt.Tx) *shelves {
	bucket := func(name string) *bbolt.Bucket {
		if tx.Writable() {
			return must(tx.CreateBucketIfNotExists([]byte(name)))
		}
		return tx.Bucket([]byte(name))
	}
	s := &shelves{
		records: bucket("records"), waiting: bucket("waiting"), cleared: bucket("cleared"), accounts: bucket("accounts"),
	}
	if s.records == nil {
		return nil
	}
	s.records.FillPercent = 1
	return s
}

// set deletes the key if the value is nil.
func (s *shelves) set(b *bbolt.Bucket, key, value []byte) {
	var err error
	if value == nil {
		err = b.Delete(key)
	} else {
		err = b.Put(key, value)
	}
	if err != nil {
		panic(err)
	}
	s.changed = true
}

func (s *shelves) record(at stamp) record { return must(canon.Decode[record](s.records.Get(at[:]))) }

func (s *shelves) account(of []byte) account {
	if stored := s.accounts.Get(of); stored != nil {
		return must(canon.Decode[account](stored))
	}
	return account{}
}

func (s *shelves) charge(from lockstep.Key, letters, size int64) {
	for _, of := range [][]byte{from[:], everybody} {
		a := s.account(of)
		a.Letters += letters
		a.Bytes += size
		if a.Letters == 0 {
			s.set(s.accounts, of, nil)
		} else {
			s.set(s.accounts, of, canon.Encode(a))
		}
	}
}

// leave gives 0 if the letter is kept. One that is refused leaves the older in its slot.
func (s *shelves) leave(from lockstep.Key, l letter, now time.Time, capacity int64) wire.Refusal {
	r := record{To: tagOf(l.Peer), From: from, Slot: l.Slot, Size: int64(len(l.Sealed)), Sealed: l.Sealed}
	older := s.waiting.Get(r.address())
	if older == nil {
		older = s.cleared.Get(r.address())
	}
	letters, size := int64(1), r.Size
	if older != nil {
		letters, size = 0, size-s.record(stamp(older)).Size
	}
	switch own, all := s.account(from[:]), s.account(everybody); {
	case own.Letters+letters > senderLetters:
		return wire.ErrTooManyLetters
	case own.Bytes+size > senderBytes:
		return wire.ErrTooMuchMail
	case all.Bytes+size+(all.Letters+letters)*overhead > capacity:
		return wire.ErrMailboxFull
	}
	at := newStamp(now)
	for s.records.Get(at[:]) != nil {
		at = newStamp(now)
	}
	if older != nil {
		s.remove(stamp(older))
	}
	s.set(s.records, at[:], canon.Encode(r))
	s.set(s.waiting, r.address(), at[:])
	s.charge(from, 1, r.Size)
	return 0
}

func (s *shelves) remove(at stamp) {
	r := s.record(at)
	s.set(s.records, at[:], nil)
	s.set(s.waiting, r.address(), nil)
	s.set(s.cleared, r.address(), nil)
	s.charge(r.From, -1, -r.Size)
}

// page gives a batch of an addressee's letters, from after a place.
func (s *shelves) page(to tag, after []byte, now time.Time) (_ []letter, more bool) {
	var b batch
	c := s.waiting.Cursor()
	last := slices.Concat(to[:], after)
	for key, value := c.Seek(last); bytes.HasPrefix(key, to[:]); key, value = c.Next() {
		at := stamp(value)
		if bytes.Equal(key, last) || at.age(now) >= maxAge {
			continue
		}
		r := s.record(at)
		if !bytes.Equal(r.address(), key) {
			panic("a letter is filed under another's address")
		}
		if !b.add(letter{r.From, r.Slot, r.Sealed, uint32(at.age(now).Milliseconds()), at}) {
			return b.letters, true
		}
	}
	return b.letters, false
}

// clear passes over what has been replaced, and what is another's.
func (s *shelves) clear(to tag, stamps []stamp) {
	for _, at := range stamps {
		if s.records.Get(at[:]) == nil {
			continue
		}
		if r := s.record(at); r.To == to && s.waiting.Get(r.address()) != nil {
			r.Sealed = nil
			s.set(s.records, at[:], canon.Encode(r))
			s.set(s.waiting, r.address(), nil)
			s.set(s.cleared, r.address(), at[:])
		}
	}
}

// sweep reads only what has expired, and reports that some may be left.
func (s *shelves) sweep(now time.Time) (more bool) {
	var expired []stamp
	c := s.records.Cursor()
	for key, _ := c.First(); key != nil && stamp(key).age(now) >= maxAge && len(expired) < sweptAtOnce; key, _ = c.Next() {
		expired = append(expired, stamp(key))
	}
	for _, at := range expired {
		s.remove(at)
	}
	return len(expired) == sweptAtOnce
}
