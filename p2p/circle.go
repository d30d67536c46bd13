package p2p

import (
	"bytes"
	"crypto/ecdh"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"slices"
	"time"

	"filippo.io/edwards25519"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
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

	places     []string
	hiddenFrom []byte // a sign for each of the blocked, which only that player knows
}

// SetCircle holds until the next call. Before the first, nobody finds this node.
func (n *Node) SetCircle(c Circle) {
	c.Played = slices.DeleteFunc(slices.Clone(c.Played), func(key lockstep.Key) bool { return slices.Contains(c.Blocked, key) })
	for _, token := range c.Invites {
		c.places = append(c.places, placeOf(token))
	}
	for _, key := range c.Played[:min(len(c.Played), maxFindableBy)] {
		c.places = append(c.places, n.placeOfPlayer(n.key, key))
	}
	for _, key := range c.Blocked[:min(len(c.Blocked), maxSigns)] {
		c.hiddenFrom = append(c.hiddenFrom, signOf(n.placeOfPlayer(n.key, key))...)
	}
	n.circle.Store(&c)
}

// A seek is asked for under an alias, so its player cannot tell who is blocked. The asker's program is left to tell.
const signSize, maxSigns = 4, 1024

func signOf(place string) []byte {
	sum := sha256.Sum256([]byte("blocked/" + place))
	return sum[:signSize]
}

// isHiddenBy reports that a player's signs name this one.
func (n *Node) isHiddenBy(player lockstep.Key, signs []byte) bool {
	if len(signs) == 0 {
		return false
	}
	own := signOf(n.placeOfPlayer(player, n.key))
	return slices.ContainsFunc(slices.Collect(slices.Chunk(signs, signSize)), func(sign []byte) bool {
		return bytes.Equal(sign, own)
	})
}

// admits reports that a peer on another network may be told this player's presence.
func (c *Circle) admits(key lockstep.Key, seeking bool) bool {
	return slices.Contains(c.Played, key) || seeking && !slices.Contains(c.Blocked, key)
}

// isOpenTo reports that a peer on another network may see this player, and challenge it.
func (n *Node) isOpenTo(key lockstep.Key) bool {
	return n.circle.Load().admits(key, n.lobby.seeksKey() != "")
}

// mayLearnAddress reports that a peer who has come through a relay may be met directly.
func (n *Node) mayLearnAddress(id peer.ID) bool {
	key, err := keyOf(id)
	return err == nil && (n.isPlaying(id) || n.invited.has(id) || n.isNeighbour(id) || n.isOpenTo(key))
}

// welcome lets a peer who has shown a token meet this node directly.
func (n *Node) welcome(c network.Conn) {
	const lasts = time.Hour
	isNew := n.invited.grant(c.RemotePeer(), lasts)
	if isNew && isRelayed(c) && c.Stat().Direction == network.DirInbound {
		n.puncher.retry(c.RemotePeer())
	}
}

// meetingPlaces lists the DHT's keys under which this node is to be found.
func (n *Node) meetingPlaces() []string { return slices.Clone(n.circle.Load().places) }

func placeOf(token Token) string { return fmt.Sprintf("%s%x", meetingKey, sha256.Sum256(token[:])) }

// placeOfPlayer is where one player is listed for another, one of whom is this node. Only those two can work it out,
// by X25519. It is empty if the other's key is no point on the curve.
func (n *Node) placeOfPlayer(listed, seeker lockstep.Key) string {
	other := listed
	if listed == n.key {
		other = seeker
	}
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
	return fmt.Sprintf("%s%x", meetingKey, sha256.Sum256(append(shared, listed[:]...)))
}

// published keeps the addresses that may be told beyond the local network.
func (n *Node) published(addrs []multiaddr) []multiaddr {
	return slices.DeleteFunc(slices.Clone(addrs), func(addr multiaddr) bool { return !n.indoors && !manet.IsPublicAddr(addr) })
}
