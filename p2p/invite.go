package p2p

import (
	"encoding/base32"
	"encoding/binary"
	"hash/crc32"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/address"
)

// An Invite is how to reach a host, and the token of a seat there.
type Invite struct {
	Host  lockstep.Key
	Token Token
	// internet says that the host can be reached from other networks.
	internet   bool
	addrs      []ma.Multiaddr
	tournament bool // it leads to one, and not to a seat
	given      bool // by the player, who thereby allows its addresses to be dialled
}

func (i Invite) peer() peer.AddrInfo {
	return peer.AddrInfo{ID: address.PeerOf(i.Host), Addrs: i.addrs}
}

// An invite's text is the scheme and then, in base 32: version (1), which also tells a tournament's, length of the body (2), body, CRC-32 (4).
// The length tells where the invite ends among other words.
const (
	inviteScheme       = "rookery:"
	inviteVersion      = 1
	tournamentsVersion = 2
	inviteAlphabet     = "abcdefghijklmnopqrstuvwxyz234567"
	inviteHead         = 3
	inviteTail         = 4
)

var inviteEncoding = base32.NewEncoding(inviteAlphabet).WithPadding(base32.NoPadding)

type inviteBody struct {
	_        struct{} `cbor:",toarray"`
	Host     lockstep.Key
	Token    Token
	Internet bool
	Addrs    [][]byte
}

func (i Invite) String() string {
	body := canon.Encode(inviteBody{Host: i.Host, Token: i.Token, Internet: i.internet, Addrs: address.Pack(i.addrs)})
	version := map[bool]byte{false: inviteVersion, true: tournamentsVersion}[i.tournament]
	raw := append(binary.BigEndian.AppendUint16([]byte{version}, uint16(len(body))), body...)
	return inviteScheme + inviteEncoding.EncodeToString(binary.BigEndian.AppendUint32(raw, crc32.ChecksumIEEE(raw)))
}

// ParseInvite finds an invite in pasted text. Other words, spaces, line breaks, quotes and letter case do no harm.
func ParseInvite(text string) (Invite, error) {
	const maxTries = 16
	failure := message.Errorf(`this is not an invite: an invite begins with "rookery:"`)
	// The program's name and a colon may well come before the invite itself.
	for _, candidate := range strings.SplitN(inviteLetters(text), inviteScheme, maxTries)[1:] {
		invite, err := decodeInvite(candidate)
		if err == nil {
			return invite, nil
		}
		failure = err
	}
	return Invite{}, failure
}

func inviteLetters(text string) string {
	const maxPasted = 1 << 16
	return strings.Map(func(r rune) rune {
		if r == ':' || 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(text[:min(len(text), maxPasted)]))
}

func decodeInvite(letters string) (Invite, error) {
	errCut := message.Errorf("the invite is cut short: copy all of it")
	errDamaged := message.Errorf("the invite is damaged: copy it again")
	const headLetters = 8
	if len(letters) < headLetters {
		return Invite{}, errCut
	}
	head, err := inviteEncoding.DecodeString(letters[:headLetters])
	if err != nil {
		return Invite{}, errDamaged
	}
	size := inviteHead + int(binary.BigEndian.Uint16(head[1:])) + inviteTail
	if len(letters) < inviteEncoding.EncodedLen(size) {
		return Invite{}, errCut
	}
	raw, err := inviteEncoding.DecodeString(letters[:inviteEncoding.EncodedLen(size)])
	if err != nil || crc32.ChecksumIEEE(raw[:size-inviteTail]) != binary.BigEndian.Uint32(raw[size-inviteTail:]) {
		return Invite{}, errDamaged
	}
	if raw[0] != inviteVersion && raw[0] != tournamentsVersion {
		return Invite{}, message.Errorf("the invite has format version %d: update this program to use it", raw[0])
	}
	body, err := canon.Decode[inviteBody](raw[inviteHead : size-inviteTail])
	if err != nil {
		return Invite{}, errDamaged
	}
	return Invite{
		Host: body.Host, Token: body.Token, internet: body.Internet, addrs: address.Unpack(body.Addrs), given: true,
		tournament: raw[0] == tournamentsVersion,
	}, nil
}
