package p2p

import (
	"context"
	"crypto/ed25519"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/mailbox"
	"rookery/p2p/internal/wire"
)

type (
	// A Slot tells apart the mail from one sender to one addressee. Mail replaces what is in its slot.
	Slot = mailbox.Slot
	// Mail is sealed bytes on their way through a mailbox.
	Mail = mailbox.Mail
)

// MaxMail bounds the sealed bytes of one letter.
const MaxMail = mailbox.MaxMail

// The refusals of a mailbox.
const (
	ErrNoMailbox        = wire.ErrNoMailbox
	ErrUnknownAddressee = wire.ErrUnknownAddressee
	ErrLetterTooLarge   = wire.ErrLetterTooLarge
	ErrTooManyLetters   = wire.ErrTooManyLetters
	ErrTooMuchMail      = wire.ErrTooMuchMail
	ErrMailboxFull      = wire.ErrMailboxFull
)

// SharedSecret is what only an identity and another player can work out, and so what their mail is sealed with.
func SharedSecret(identity ed25519.PrivateKey, other lockstep.Key) ([]byte, error) {
	return circle.Shared(identity, other)
}

// A Mailbox is a relay, or a friend's program, that may hold mail.
type Mailbox struct {
	Key   lockstep.Key
	Addrs []string // as Node.Call takes them; may be empty for a peer in the lobby
}

// mailboxesOf gives one for each Ed25519 key, in the order in which they first come.
func mailboxesOf(peers []peer.AddrInfo) (boxes []Mailbox) {
	for _, p := range peers {
		key, err := address.KeyOf(p.ID)
		if err != nil {
			continue
		}
		i := slices.IndexFunc(boxes, func(m Mailbox) bool { return m.Key == key })
		if i < 0 {
			i, boxes = len(boxes), append(boxes, Mailbox{Key: key})
		}
		for _, text := range address.Texts(p.Addrs) {
			if !slices.Contains(boxes[i].Addrs, text) {
				boxes[i].Addrs = append(boxes[i].Addrs, text)
			}
		}
	}
	return boxes
}

// RelaysIn gives the relays that circuit addresses go through.
func RelaysIn(addrs []string) []Mailbox {
	var relays []peer.AddrInfo
	for _, addr := range address.StoredPeer(lockstep.Key{}, addrs).Addrs {
		if relay, relayed := address.RelayOf(addr); relayed {
			relays = append(relays, relay)
		}
	}
	return mailboxesOf(relays)
}

// MailboxesAt reads addresses that end in /p2p/ and an id. It leaves out bad ones, and keys that are not Ed25519.
func MailboxesAt(addrs []string) []Mailbox {
	var peers []peer.AddrInfo
	for _, text := range addrs {
		if one, err := address.ParsePeers([]string{text}); err == nil {
			peers = append(peers, one...)
		}
	}
	return mailboxesOf(peers)
}

// Texts gives the mailbox in the form that MailboxesAt reads.
func (m Mailbox) Texts() []string {
	p := address.StoredPeer(m.Key, m.Addrs)
	if len(p.Addrs) == 0 {
		return []string{"/p2p/" + p.ID.String()}
	}
	return address.OfPeer(p.ID, p.Addrs)
}

// Mailboxes lists the node's given relays, and then those of its other relays and given bootstrap peers that are
// known to hold mail.
func (n *Node) Mailboxes() []Mailbox { return mailboxesOf(n.host.Servers(mailbox.Service)) }

// Connected reports any connection to a peer.
func (n *Node) Connected(key lockstep.Key) bool { return n.host.Connected(address.PeerOf(key)) }

// Leave gives an entry for each letter, which is nil once it is synced to the mailbox's disk. If the call fails, the
// letters that had no answer have its error. A peer that is no mailbox, or none for this node, gives ErrNoMailbox.
func (n *Node) Leave(ctx context.Context, at Mailbox, mail []Mail) (refused []error, err error) {
	return mailbox.Leave(ctx, n.dialMailbox(at), mail)
}

// Collect offers each of this node's letters once, up to a bound for one call. What take reports done is cleared
// afterwards, and the rest stays. The mailbox waits a minute for a page of up to 256 letters to be taken.
func (n *Node) Collect(ctx context.Context, at Mailbox, take func(Mail) (done bool)) error {
	return mailbox.Collect(ctx, n.dialMailbox(at), take)
}

func (n *Node) dialMailbox(at Mailbox) mailbox.Dial {
	return func(ctx context.Context) (*Call, error) {
		if at.Key == n.host.Key {
			return nil, ErrNoMailbox
		}
		known := func() []ma.Multiaddr { return n.InviteAt(at.Key, Token{}, at.Addrs).addrs }
		return n.host.CallIfSpoken(ctx, address.PeerOf(at.Key), known, mailbox.Service, ErrNoMailbox)
	}
}
