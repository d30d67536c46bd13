package circle

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"rookery/lockstep"
)

// MaxDoor bounds each of a door's two lists.
const MaxDoor = 2_048

// A Door tells a relay who may call a player. It holds salted hashes, so that the relay can test a caller's key, but
// cannot read any. The zero value lets nobody in.
type Door struct {
	Salt    [16]byte `cbor:"1,keyasint"`
	Allowed []uint64 `cbor:"2,keyasint,omitempty"` // in order
	// Open lets in all but the barred too.
	Open   bool     `cbor:"3,keyasint,omitempty"`
	Barred []uint64 `cbor:"4,keyasint,omitempty"` // in order
}

// NewDoor is shut, and has a salt of its own, so that two relays cannot compare their lists.
func NewDoor() (d Door) {
	rand.Read(d.Salt[:])
	return d
}

func (d Door) hash(key lockstep.Key) uint64 {
	sum := sha256.Sum256(append(d.Salt[:], key[:]...))
	return binary.BigEndian.Uint64(sum[:])
}

func (d Door) hashes(keys []lockstep.Key) (list []uint64) {
	for _, key := range keys[:min(len(keys), MaxDoor)] {
		list = append(list, d.hash(key))
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// Admits reports that a caller may come in.
func (d Door) Admits(caller lockstep.Key) bool {
	hash := d.hash(caller)
	_, allowed := slices.BinarySearch(d.Allowed, hash)
	_, barred := slices.BinarySearch(d.Barred, hash)
	return allowed || d.Open && !barred
}

// Door is how one stands now, under the same salt. The named are peers whom the player has given by address.
//
// A block does not shut out the opponent of a match that is open, who would otherwise lose it by staying away.
func (p *Policy) Door(was Door, named []lockstep.Key) Door {
	c, d := p.current.Load(), Door{Salt: was.Salt}
	p.mu.Lock()
	allowed := slices.SortedFunc(maps.Keys(p.playing), lockstep.Key.Compare)
	p.mu.Unlock()
	d.Open = p.IsSeeking() || len(c.Invites) > 0
	for _, e := range p.expectations() {
		allowed, d.Open = slices.Concat(allowed, e.Opponents, e.Callers), d.Open || e.Token != nil
	}
	d.Allowed = d.hashes(slices.Concat(allowed, c.Awaited, slices.DeleteFunc(slices.Clone(named), p.Blocks), c.Played))
	if d.Open {
		d.Barred = d.hashes(c.Blocked)
	}
	return d
}
