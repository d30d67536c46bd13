package p2p

import (
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p"
	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"
)

// A DHT server tells anybody the addresses of a peer that it has met, and a player's key is in every public record.
// So a player uses the DHT under an alias: a second identity, which only dials, and whose listings carry the
// player's addresses.

// aliasOf is the same all day, so that a day's launches leave one listing, and not a crowd of stale ones.
func aliasOf(identity ed25519.PrivateKey, now time.Time) ed25519.PrivateKey {
	info := "rookery/1/alias/" + now.UTC().Format(time.DateOnly)
	seed, _ := hkdf.Key(sha256.New, identity.Seed(), nil, info, ed25519.SeedSize) // only a long key can fail
	return ed25519.NewKeyFromSeed(seed)
}

// joinDHT needs no alias for a node whose identity is a throw-away one.
func (n *Node) joinDHT(e entry, throwAway bool) (*directory, error) {
	if throwAway {
		return newDirectory(n, n.endpoint, dht.ModeClient, e)
	}
	listing := libp2p.AddrsFactory(func([]multiaddr) []multiaddr { return n.listing() })
	alias, err := newEndpoint(aliasOf(n.identity, time.Now()), &gate{open: true}, listing)
	if err != nil {
		return nil, err
	}
	d, err := newDirectory(n, alias, dht.ModeClient, e)
	if err != nil {
		return nil, errors.Join(err, alias.host.Close())
	}
	return d, nil
}

// introduction is what every peer is told as it connects, a relay too, which may pass it on. It names only relays.
func (n *Node) introduction(addrs []multiaddr) []multiaddr {
	return slices.DeleteFunc(n.published(withInterfaces(addrs)), func(addr multiaddr) bool {
		return !n.indoors && !isCircuit(addr)
	})
}

// listing gives the addresses to be listed. With a seek they name the player, whom a stranger could not dial otherwise.
func (n *Node) listing() []multiaddr {
	addrs := n.host.Addrs()
	if len(addrs) == 0 {
		addrs = n.published(withInterfaces(n.host.(interface{ AllAddrs() []multiaddr }).AllAddrs()))
	}
	if n.lobby.seeksKey() != "" {
		// libp2p drops an address whose last part names another peer.
		name := ma.StringCast("/p2p/" + n.host.ID().String() + "/noise")
		for i, addr := range addrs {
			addrs[i] = addr.Encapsulate(name)
		}
	}
	return addrs
}

// behindAlias reads a listing. The player's id is empty unless it has had a seek.
func behindAlias(alias peer.AddrInfo) (player peer.AddrInfo) {
	for _, addr := range alias.Addrs {
		if last := len(addr) - 1; last > 0 && addr[last].Code() == ma.P_NOISE {
			addr, player.ID = peer.SplitAddr(addr[:last])
		}
		if len(addr) > 0 {
			player.Addrs = append(player.Addrs, addr)
		}
	}
	return player
}
