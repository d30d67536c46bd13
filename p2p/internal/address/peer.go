package address

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/engine/message"
	"rookery/lockstep"
)

// PeerOf is libp2p's name for a player.
func PeerOf(key lockstep.Key) peer.ID {
	// Neither call can fail on 32 bytes.
	public, _ := crypto.UnmarshalEd25519PublicKey(key[:])
	id, _ := peer.IDFromPublicKey(public)
	return id
}

// KeyOf undoes PeerOf. It fails for some of the peers that are no players.
func KeyOf(id peer.ID) (lockstep.Key, error) {
	public, err := id.ExtractPublicKey()
	if err != nil || public.Type() != crypto.Ed25519 {
		return lockstep.Key{}, errors.New("the peer's identity is not an Ed25519 key")
	}
	raw, err := public.Raw()
	return lockstep.Key(raw), err
}

// StoredPeer passes over any address that cannot be read.
func StoredPeer(key lockstep.Key, texts []string) peer.AddrInfo {
	p := peer.AddrInfo{ID: PeerOf(key)}
	for _, text := range texts {
		if addr, err := ma.NewMultiaddr(text); err == nil {
			p.Addrs = append(p.Addrs, addr)
		}
	}
	return p
}

// ParsePeers gathers the addresses of one peer.
func ParsePeers(texts []string) (peers []peer.AddrInfo, _ error) {
	for _, text := range texts {
		info, err := peer.AddrInfoFromString(strings.TrimSpace(text))
		if err != nil {
			return nil, message.Errorf("%.120q is not a peer's address like /ip4/192.168.1.5/tcp/4001/p2p/12D3Koo…", text)
		}
		if i := slices.IndexFunc(peers, func(p peer.AddrInfo) bool { return p.ID == info.ID }); i >= 0 {
			peers[i].Addrs = append(peers[i].Addrs, info.Addrs...)
		} else {
			peers = append(peers, *info)
		}
	}
	return peers, nil
}

// OfPeer gives addresses in the form that ParsePeers reads.
func OfPeer(id peer.ID, addrs []ma.Multiaddr) (texts []string) {
	for _, addr := range addrs {
		texts = append(texts, fmt.Sprintf("%v/p2p/%v", addr, id))
	}
	return texts
}

// Fingerprint names a peer in a log. A whole id holds its key.
func Fingerprint(id peer.ID) string {
	key, err := KeyOf(id)
	if err != nil {
		return fmt.Sprintf("%.3x", sha256.Sum256([]byte(id)))
	}
	return key.Fingerprint()
}

var peerIDs = regexp.MustCompile(`\b(12D3Koo|16Uiu|Qm)[1-9A-Za-z]{30,}`)

// Redact makes an error or an address fit for a log, with a fingerprint in the place of each peer id.
func Redact(v any) string {
	return peerIDs.ReplaceAllStringFunc(fmt.Sprint(v), func(text string) string {
		id, _ := peer.Decode(text) // whatever it is, it is left out
		return Fingerprint(id)
	})
}
