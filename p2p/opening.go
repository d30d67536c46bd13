package p2p

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/canon"
)

// An opening is four messages: the guest applies, the host drafts the terms, the guest signs, and the host
// stores the match and signs. Nothing is used up before the last step, and a guest may repeat all four.
const openProtocol = "/rookery/open/" + wireVersion

// joinPatience is how long a host is tried before the guest is told that it cannot be reached.
// Over the internet it has to outlast a search of the DHT, which takes up to 20 s.
const joinPatience, distantJoinPatience = 17 * time.Second, 45 * time.Second

// ErrUnreached marks a host who may yet answer if the guest tries again.
var ErrUnreached = errors.New("the host cannot be reached")

// ErrNeedsInternet says that a host on the internet was not found on this network, and that mode LAN looks no further.
var ErrNeedsInternet = errors.New("the host is not on this network, and the invite is for play over the internet")

// An Application is a guest's request for a seat.
type Application struct {
	Token  Token
	Player lockstep.Player // the key is the one that the connection proves
	Addrs  []string
}

// An Admission is a host's answer to an application.
type Admission struct {
	Terms lockstep.Terms
	// Seat takes the guest's signature, stores the match, and gives the host's.
	Seat func(guest lockstep.Signature) (lockstep.Signature, error)
}

type application struct {
	Token      Token       `cbor:"1,keyasint"`
	Name       string      `cbor:"2,keyasint"`
	Commitment engine.Hash `cbor:"3,keyasint"`
	Addrs      [][]byte    `cbor:"4,keyasint,omitempty"`
	Computer   bool        `cbor:"5,keyasint,omitempty"`
}

// A reply is a value, or the reason why there is none.
type reply[T any] struct {
	Value   *T      `cbor:"1,keyasint,omitempty"`
	Refusal Refusal `cbor:"2,keyasint,omitempty"`
}

func writeReply[T any](w io.Writer, value T, refused error) error {
	if refused != nil {
		_ = writeValue(w, reply[T]{Refusal: RefusalOf(refused)})
		return declinedError{refused}
	}
	return writeValue(w, reply[T]{Value: &value})
}

func readReply[T any](r io.Reader) (value T, _ error) {
	answer, err := readValue[reply[T]](r)
	switch {
	case err != nil:
		return value, err
	case answer.Value == nil:
		return value, fmt.Errorf("the host refused: %w", cmp.Or(answer.Refusal, ErrFailed))
	}
	return *answer.Value, nil
}

func (n *Node) serveOpening(s network.Stream, guest lockstep.Key) {
	defer s.Close()
	a, err := readValue[application](s)
	if err != nil {
		_ = writeReply(s, []byte(nil), ErrUnreadable)
		return
	}
	player := lockstep.Player{Key: guest, Name: a.Name, Commitment: a.Commitment, Computer: a.Computer}
	admission, err := n.handler.Admit(Application{a.Token, player, n.dialable(peerOf(guest), unpackAddrs(a.Addrs))})
	if writeReply(s, canon.Encode(admission.Terms), err) != nil {
		return
	}
	n.welcome(s.Conn())
	if signature, err := readReply[lockstep.Signature](s); err == nil {
		signature, err = admission.Seat(signature)
		_ = writeReply(s, signature, err) // a guest who misses it asks again
	}
}

// An Agreement is terms with the signatures by seat, and where to find the host again.
type Agreement struct {
	Terms      lockstep.Terms
	Signatures [2]lockstep.Signature
	Addrs      []string
}

// Join takes the seat that an invite offers. The callback checks the host's terms and signs them.
func (n *Node) Join(ctx context.Context, invite Invite, guest lockstep.Player, sign func(lockstep.Terms) (lockstep.Signature, error)) (Agreement, error) {
	if invite.Host == n.key {
		return Agreement{}, errors.New("this invite is your own: give it to your opponent")
	}
	wait, unreached := joinPatience, fmt.Errorf("%w: %s", ErrUnreached, n.adviceOn(invite))
	if invite.internet && n.mode == LAN && n.relays == nil {
		wait, unreached = dialTimeout, ErrNeedsInternet
	} else if invite.given {
		n.gate.allow(invite.peer())
	}
	if n.directory != nil && invite.internet && invite.given {
		wait = distantJoinPatience
		n.directory.invites.Store(peerOf(invite.Host), invite.Token)
		defer n.directory.invites.Delete(peerOf(invite.Host))
	}
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for {
		var agreement Agreement
		err := n.connect(patience, invite.peer())
		if err == nil {
			agreement, err = n.apply(ctx, invite, guest, sign)
		}
		switch {
		case err == nil || errors.Is(err, ErrRefused):
			return agreement, err
		case isOtherVersion(err):
			return Agreement{}, errors.New("the host runs another version of Rookery: whoever has the older one must update")
		case sleep(patience, 2*redialPause):
		case ctx.Err() != nil:
			return Agreement{}, ctx.Err()
		default:
			return Agreement{}, unreached
		}
	}
}

func (n *Node) adviceOn(invite Invite) string {
	own := livePrefixes()
	elsewhere := func(addr multiaddr) bool { return !manet.IsIPLoopback(addr) }
	nearby := func(addr multiaddr) bool {
		ip, _ := ipOf(addr)
		return isOn(ip, own)
	}
	switch {
	case n.CheckAddress() != nil && slices.ContainsFunc(invite.addrs, elsewhere):
		return "this device has no usable address, so connect it to a network that gives it one"
	case invite.internet:
		return "make sure that it is still waiting, and check the network on both devices"
	case !slices.ContainsFunc(invite.addrs, elsewhere):
		return "check that it is still waiting. Its invite works only on its own device, which may have no usable address"
	case !slices.ContainsFunc(invite.addrs, nearby):
		return "its invite is for its own network, and this device is on another. Ask for an internet invite"
	}
	return "check that it is still waiting, that both devices are on one network (guest Wi-Fi may keep them apart), " +
		"and that no firewall is in the way. If it is far away, ask for an internet invite"
}

func (n *Node) apply(ctx context.Context, invite Invite, guest lockstep.Player, sign func(lockstep.Terms) (lockstep.Signature, error)) (a Agreement, _ error) {
	s, err := n.open(ctx, peerOf(invite.Host), openProtocol)
	if err != nil {
		return a, err
	}
	defer s.Close()
	defer context.AfterFunc(ctx, func() { _ = s.Reset() })()
	var terms []byte
	if err = writeValue(s, application{invite.Token, guest.Name, guest.Commitment, packAddrs(n.ownAddrs()), guest.Computer}); err == nil {
		terms, err = readReply[[]byte](s)
	}
	if err != nil {
		return a, dropIfSilent(s, err)
	}
	// Terms are signed, so nothing in them may be passed over.
	if a.Terms, err = canon.Decode[lockstep.Terms](terms); err != nil {
		return a, writeReply(s, lockstep.Signature{}, ErrNeedsUpdate)
	}
	// The name is left out: a guest who applies again may have changed it since the host stored the terms.
	if seated := a.Terms.Players[lockstep.Guest]; a.Terms.Players[lockstep.Host].Key != invite.Host ||
		seated.Key != guest.Key || seated.Commitment != guest.Commitment || seated.Computer && !guest.Computer {
		err = errors.New("the host's terms name other players")
	} else {
		a.Signatures[lockstep.Guest], err = sign(a.Terms)
	}
	if err = writeReply(s, a.Signatures[lockstep.Guest], err); err == nil {
		a.Signatures[lockstep.Host], err = readReply[lockstep.Signature](s)
	}
	a.Addrs = n.dialable(peerOf(invite.Host), invite.addrs)
	return a, err
}
