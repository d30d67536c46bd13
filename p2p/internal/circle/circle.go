// Package circle decides who may find, see and meet a player from other networks, and works out the secret places
// in the DHT at which they do. It knows no connection, and nothing of libp2p.
package circle

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"rookery/lockstep"
)

// A Token is the right to take one seat.
type Token [16]byte

// NewToken makes a token that cannot be guessed.
func NewToken() (t Token) {
	rand.Read(t[:])
	return t
}

const (
	meetingKey = "rookery/1/meeting/"
	// maxFindableBy bounds the listings: each is a walk through the DHT.
	maxFindableBy = 32
)

// A Circle says who may find a player from other networks.
type Circle struct {
	Invites []Token        // of the seats that are open to whoever has the token
	Awaited []lockstep.Key // for whom a seat is kept
	Played  []lockstep.Key // the latest first
	Blocked []lockstep.Key // the latest last
}

// A Policy answers for one player's circle. Until it is set, nobody finds the player. It is safe for concurrent use.
type Policy struct {
	identity ed25519.PrivateKey
	key      lockstep.Key
	current  atomic.Pointer[derived]
	seeking  atomic.Bool

	mu       sync.Mutex
	playing  map[lockstep.Key]int // matches with each opponent
	expected map[*expected]bool
	changed  chan struct{}
}

// derived is a circle, with what is costly to work out from it.
type derived struct {
	Circle
	places []string
	signs  []byte // one for each of the blocked, which only that player knows
}

// NewPolicy has an empty circle.
func NewPolicy(identity ed25519.PrivateKey) *Policy {
	p := &Policy{
		identity: identity, key: lockstep.KeyOf(identity),
		playing: map[lockstep.Key]int{}, expected: map[*expected]bool{}, changed: make(chan struct{}),
	}
	p.current.Store(&derived{})
	return p
}

// Set holds until the next call.
func (p *Policy) Set(c Circle) {
	c.Played = slices.DeleteFunc(slices.Clone(c.Played), func(key lockstep.Key) bool {
		return slices.Contains(c.Blocked, key)
	})
	d := &derived{Circle: c}
	for _, token := range c.Invites {
		d.places = append(d.places, PlaceOf(token))
	}
	for _, key := range c.Played[:min(len(c.Played), maxFindableBy)] {
		d.places = append(d.places, p.place(p.key, key))
	}
	for _, key := range c.Blocked[max(0, len(c.Blocked)-maxSigns):] {
		d.signs = append(d.signs, signOf(p.place(p.key, key))...)
	}
	p.change(func() { p.current.Store(d) })
}

// SetSeeking says whether the player lists a seek, which is public.
func (p *Policy) SetSeeking(seeking bool) {
	if seeking != p.IsSeeking() {
		p.change(func() { p.seeking.Store(seeking) })
	}
}

// IsSeeking reports that the player lists a seek.
func (p *Policy) IsSeeking() bool { return p.seeking.Load() }

// IsOpenTo reports that a peer on another network may see this player, and challenge it.
func (p *Policy) IsOpenTo(key lockstep.Key) bool {
	c := p.current.Load()
	return slices.Contains(c.Played, key) || p.IsSeeking() && !slices.Contains(c.Blocked, key)
}

// Blocks reports that the player has blocked a peer.
func (p *Policy) Blocks(key lockstep.Key) bool { return slices.Contains(p.current.Load().Blocked, key) }

// Play counts a peer as an opponent until stop is called.
func (p *Policy) Play(opponent lockstep.Key) (stop func()) {
	count := func(change int) {
		p.change(func() {
			p.playing[opponent] += change
			maps.DeleteFunc(p.playing, func(_ lockstep.Key, matches int) bool { return matches == 0 })
		})
	}
	count(1)
	return sync.OnceFunc(func() { count(-1) })
}

// IsPlaying reports that a match with a peer has a link.
func (p *Policy) IsPlaying(key lockstep.Key) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.playing[key] > 0
}

// A seek is asked for under an alias, so its player cannot tell who is blocked. The asker's program is left to tell.
const signSize, maxSigns = 4, 1024

func signOf(place string) []byte {
	sum := sha256.Sum256([]byte("blocked/" + place))
	return sum[:signSize]
}

// Signs names the blocked, each in a way that only that player can read.
func (p *Policy) Signs() []byte { return p.current.Load().signs }

// NearbySigns is the size of the signs that a presence has room for.
const NearbySigns = 128 * signSize

// LatestSigns are for a presence.
func (p *Policy) LatestSigns() []byte {
	signs := p.Signs()
	return signs[max(0, len(signs)-NearbySigns):]
}

// IsHiddenBy reports that a player's signs name this one.
func (p *Policy) IsHiddenBy(player lockstep.Key, signs []byte) bool {
	if len(signs) == 0 {
		return false
	}
	own := signOf(p.PlaceOfPlayer(player))
	return slices.ContainsFunc(slices.Collect(slices.Chunk(signs, signSize)), func(sign []byte) bool {
		return bytes.Equal(sign, own)
	})
}

// Places lists the DHT's keys under which this player is to be found.
func (p *Policy) Places() (places []string) {
	// Somebody is waiting for these, so they go first.
	for _, e := range p.expectations() {
		places = append(places, e.places...)
	}
	return append(places, p.current.Load().places...)
}

// PlaceOf is where the host of an open seat is listed.
func PlaceOf(token Token) string { return fmt.Sprintf("%s%x", meetingKey, sha256.Sum256(token[:])) }

// PlaceOfPlayer is where another player is listed for this one.
func (p *Policy) PlaceOfPlayer(other lockstep.Key) string { return p.place(other, p.key) }

// place is where one player is listed for another, one of whom is this one. Only those two can work it out,
// by X25519. It is empty if the other's key is no point on the curve.
func (p *Policy) place(listed, seeker lockstep.Key) string {
	other := listed
	if listed == p.key {
		other = seeker
	}
	shared, err := Shared(p.identity, other)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%s%x", meetingKey, sha256.Sum256(append(shared, listed[:]...)))
}
