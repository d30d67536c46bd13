package p2p

import (
	"crypto/ecdh"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"slices"

	"filippo.io/edwards25519"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/lockstep"
)

// maxFindableBy bounds the listings: each is a walk through the DHT.
const maxFindableBy = 32

// A Circle says who may find a player from other networks.
type Circle struct {
	Invites []Token        // of the seats that are open
	Played  []lockstep.Key // the latest first
	Blocked []lockstep.Key

	places []string
}

// SetCircle holds until the next call. Before the first, nobody finds this node.
func (n *Node) SetCircle(c Circle) {
	c.Played = slices.DeleteFunc(slices.Clone(c.Played), func(key lockstep.Key) bool { return slices.Contains(c.Blocked, key) })
	for _, token := range c.Invites {
		c.places = append(c.places, placeOf(token))
	}
	for _, key := range c.Played[:min(len(c.Played), maxFindableBy)] {
		c.places = append(c.places, n.placeWith(key))
	}
	n.circle.Store(&c)
}

// admits reports that a peer on another network may be told this player's presence.
func (c *Circle) admits(key lockstep.Key, seeking bool) bool {
	return slices.Contains(c.Played, key) || seeking && !slices.Contains(c.Blocked, key)
}

// meetingPlaces lists the DHT's keys under which this node is to be found.
func (n *Node) meetingPlaces() []string { return slices.Clone(n.circle.Load().places) }

func placeOf(token Token) string { return fmt.Sprintf("%s%x", meetingKey, sha256.Sum256(token[:])) }

// placeWith is a key that only this identity and another can work out, by X25519 between the two.
// It is empty if the other's key is no point on the curve.
func (n *Node) placeWith(other lockstep.Key) string {
	point, err := new(edwards25519.Point).SetBytes(other[:])
	if err != nil {
		return ""
	}
	// This is the scalar that Ed25519 makes of the seed. Neither call can fail on 32 bytes.
	scalar := sha512.Sum512(n.identity.Seed())
	own, _ := ecdh.X25519().NewPrivateKey(scalar[:32])
	theirs, _ := ecdh.X25519().NewPublicKey(point.BytesMontgomery())
	shared, err := own.ECDH(theirs)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%s%x", meetingKey, sha256.Sum256(shared))
}

// published keeps the addresses that may be told beyond the local network.
func (n *Node) published(addrs []multiaddr) []multiaddr {
	return slices.DeleteFunc(slices.Clone(addrs), func(addr multiaddr) bool { return !n.indoors && !manet.IsPublicAddr(addr) })
}
