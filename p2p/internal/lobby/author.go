package lobby

import (
	"bytes"
	"crypto/ed25519"
	"math/rand/v2"
	"sync"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/shortcode"
)

// An author signs what this player tells the lobby.
type author struct {
	host     *reach.Host
	identity ed25519.PrivateKey
	topic    string
	ticket   ticket
	stale    chan struct{} // the status has changed

	mu        sync.Mutex
	status    *Status // nil until the first is set, and after leaving
	tags      []shortcode.Tag
	serial    serial
	presence  []byte // as last signed
	abroad    []byte // the same, for other networks: without local addresses
	content   []byte // of that, without the serial
	overtaken bool   // an earlier run's serial has been passed
}

func newAuthor(h *reach.Host, identity ed25519.PrivateKey, topic string) *author {
	return &author{host: h, identity: identity, topic: topic, ticket: ticket(rand.Uint32()), stale: make(chan struct{}, 1)}
}

func (o *author) set(status Status) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.status = &status
	o.host.Circle.SetSeeking(len(status.Seeks) > 0)
	pace.Wake(o.stale)
}

func (o *author) setTags(tags []shortcode.Tag) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.tags = tags
	pace.Wake(o.stale)
}

// isFree reports that the player is in the lobby, and not playing.
func (o *author) isFree() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.status != nil && !o.status.Playing
}

// latest is the presence for neighbours, or nil before the first.
func (o *author) latest() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.presence
}

func (o *author) latestAbroad() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.abroad
}

func (o *author) sign(a announcement) []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.signLocked(a)
}

func (o *author) signLocked(a announcement) []byte {
	o.serial = max(o.serial+1, serial(time.Now().UnixMilli()))
	a.Serial = o.serial
	return lockstep.State(o.identity, o.topic, a)
}

// renew signs a presence, if the status or the addresses have changed.
func (o *author) renew() (presence []byte, renewed bool) {
	addrs := o.host.Addrs.Own()
	o.mu.Lock()
	defer o.mu.Unlock()
	a := announcement{
		Status: o.status, Addrs: address.Pack(addrs), Ticket: o.ticket, Tags: o.tags, HiddenFrom: o.host.Circle.LatestSigns(),
	}
	if content := canon.Encode(a); o.status != nil && !bytes.Equal(content, o.content) {
		if o.host.Mode == reach.Internet {
			// It is signed first, so that a peer who gets both keeps the fuller one.
			o.abroad = o.signLocked(announcement{Status: o.status, Addrs: address.Pack(o.host.Addrs.Published(addrs))})
		}
		o.content, o.presence = content, o.signLocked(a)
		return o.presence, true
	}
	return nil, false
}

// overtake is told a serial of this player's that the lobby remembers. If it is a later one, the clock has been set
// back. Only once is it passed, or two devices with one identity would never stop.
func (o *author) overtake(remembered serial) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if remembered > o.serial && !o.overtaken {
		o.serial, o.content, o.overtaken = remembered, nil, true
		pace.Wake(o.stale)
	}
}

// signFarewell reports whether there was a presence for it to replace.
func (o *author) signFarewell() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.status = nil
	o.host.Circle.SetSeeking(false)
	if o.presence == nil {
		return false
	}
	o.presence = o.signLocked(announcement{})
	o.abroad = o.presence
	return true
}
