package reach

import (
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/circuitv2/proto"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/pace"
)

// A Directory is the DHT, as a player's list of relays, players and seeks.
//
// A DHT server tells anybody the addresses of a peer that it has met, and a player's key is in every public record.
// So a player uses the DHT under an alias: a second identity, which only dials, and whose listings carry the
// player's addresses.
type Directory struct {
	*table
	player   *Endpoint
	addrs    *Addresses
	circle   *circle.Policy
	started  time.Time
	locating pace.Passes
	invites  sync.Map // the tokens with which each host is being sought

	mu    sync.Mutex
	found []peer.AddrInfo // relays
}

// aliasOf is the same all day, so that a day's launches leave one listing, and not a crowd of stale ones.
func aliasOf(identity ed25519.PrivateKey, now time.Time) ed25519.PrivateKey {
	info := "rookery/1/alias/" + now.UTC().Format(time.DateOnly)
	seed, _ := hkdf.Key(sha256.New, identity.Seed(), nil, info, ed25519.SeedSize) // only a long key can fail
	return ed25519.NewKeyFromSeed(seed)
}

func (d *Directory) close() {
	// Neither holds anything that lasts.
	_ = d.dht.Close()
	if d.as != d.player {
		_ = d.as.host.Close()
	}
}

// Alias is the endpoint under which the DHT is used.
func (d *Directory) Alias() *Endpoint { return d.as }

// Contacts are for the next run.
func (d *Directory) Contacts() Contacts {
	const maxPeers, maxEach = 40, 4
	c, ids := Contacts{Entry: d.entry.name()}, d.servers.ListPeers()
	for _, id := range ids[:min(len(ids), maxPeers)] {
		addrs := address.Best(slices.DeleteFunc(d.addrs.Published(d.as.AddrsOf(id)), address.IsCircuit))
		c.Peers = append(c.Peers, address.OfPeer(id, addrs[:min(len(addrs), maxEach)])...)
	}
	return c
}

// UseInvite has a host looked for under some tokens too, until stop is called.
func (d *Directory) UseInvite(host peer.ID, tokens ...circle.Token) (stop func()) {
	d.invites.Store(host, tokens)
	return func() { d.invites.Delete(host) }
}

// locate looks for a player's addresses in the background, and leaves them where the next dial finds them.
func (d *Directory) locate(id peer.ID) {
	if d.locating.Has(id) || !d.locating.Grant(id, d.Interval()) {
		return
	}
	key, _ := address.KeyOf(id) // the search then finds nothing
	places := []string{d.circle.PlaceOfPlayer(key)}
	if tokens, invited := d.invites.Load(id); invited {
		for _, token := range tokens.([]circle.Token) {
			places = append(places, circle.PlaceOf(token))
		}
	}
	for _, place := range places {
		// The limit leaves room for the aliases of earlier days.
		go d.search(place, smallDHT, func(p peer.AddrInfo) {
			d.player.host.Peerstore().AddAddrs(id, behindAlias(p).Addrs, seeksEpoch)
		})
	}
}

// FindSealed reports each seal in the listings under a token, with the addresses of its listing.
func (d *Directory) FindSealed(token circle.Token, each func(seal []byte, addrs []ma.Multiaddr)) {
	d.search(circle.PlaceOf(token), smallDHT, func(alias peer.AddrInfo) {
		for _, seal := range sealsIn(alias) {
			each(seal, behindAlias(alias).Addrs)
		}
	})
}

// findRelays looks for Rookery's own relays while the player is short of them.
func (d *Directory) findRelays(held func() []peer.AddrInfo) {
	for wait := time.Duration(0); d.tasks.Sleep(wait); {
		wait = RedialPause
		if d.Size() == 0 || len(held()) >= 2 {
			continue
		}
		var found []peer.AddrInfo
		d.search(relaysKey, maxRelayOffers/2, func(p peer.AddrInfo) {
			found = append(found, p)
			d.mu.Lock()
			defer d.mu.Unlock()
			d.found = found
		})
		wait = d.Interval() * time.Duration(1+len(held()))
	}
}

// relays lists Rookery's relays, and then those of the connected peers that will relay for anybody.
// As a fallback it lists none at first, to give the player's own relays time.
func (d *Directory) relays(fallback bool) []peer.AddrInfo {
	d.mu.Lock()
	defer d.mu.Unlock()
	if fallback && time.Since(d.started) < relayDial {
		return nil
	}
	list := slices.Clone(d.found)
	for _, id := range d.as.host.Network().Peers() {
		hop, _ := d.as.host.Peerstore().SupportsProtocols(id, proto.ProtoIDv2Hop)
		if len(hop) > 0 && len(list) < maxRelayOffers &&
			!slices.ContainsFunc(list, func(p peer.AddrInfo) bool { return p.ID == id }) {
			list = append(list, d.as.host.Peerstore().PeerInfo(id))
		}
	}
	return list
}

func seeksKeyAt(t time.Time) string {
	return fmt.Sprint(seeksKey, t.Unix()/int64(seeksEpoch/time.Second))
}

// ListSeeks keeps the player listed among a room's seekers whenever it has a seek.
func (d *Directory) ListSeeks(room string) {
	d.keepListed(func() []string {
		if !d.circle.IsSeeking() {
			return nil
		}
		return []string{seeksKeyAt(time.Now()) + room}
	})
}

// FindSeekers reports the other players who have lately been listed with a seek in a room.
func (d *Directory) FindSeekers(room string, limit int, each func(peer.AddrInfo)) {
	for _, at := range []time.Time{time.Now(), time.Now().Add(-seeksEpoch)} {
		d.search(seeksKeyAt(at)+room, limit, func(alias peer.AddrInfo) {
			if p := behindAlias(alias); p.ID != "" && p.ID != d.player.ID() {
				each(p)
			}
		})
	}
}
