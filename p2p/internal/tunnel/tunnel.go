// Package tunnel carries a guest's datagrams over a WebSocket to the desktop that lends it a UDP port: the messages,
// and the guest's end. It reads no datagram, and knows no lobby.
package tunnel

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
	"time"

	"rookery/lockstep"
)

// A Kind is a message's first byte.
type Kind byte

// The desktop opens with Challenge, the guest answers with Proof, and the desktop with Lent or Full.
const (
	Challenge Kind = iota + 1 // random bytes
	Proof                     // a statement of those under Topic, which names the guest's key
	Lent                      // a Loan
	Full                      // there is no room for another guest
	Datagram                  // the IPv4 address and port of the other end, and the datagram
	Heartbeat                 // from the desktop, since a page cannot see a WebSocket's own pings
	Farewell                  // the desktop stops lending
)

const (
	// Topic keeps a proof from being taken for any other statement.
	Topic = "tunnel"
	// MaxDatagram is past the largest that QUIC sends.
	MaxDatagram = 1500
	// MaxMessage is the limit of what a guest sends.
	MaxMessage = datagramHead + MaxDatagram
	// Pulse is the time between two heartbeats.
	Pulse = time.Second

	datagramHead = 1 + 4 + 2
)

// With makes a message.
func (k Kind) With(body []byte) []byte { return slices.Concat([]byte{byte(k)}, body) }

// Split gives a kind that there is not for an empty message.
func Split(message []byte) (Kind, []byte) {
	if len(message) == 0 {
		return 0, nil
	}
	return Kind(message[0]), message[1:]
}

// PackDatagram needs an IPv4 address.
func PackDatagram(other netip.AddrPort, datagram []byte) []byte {
	ip := other.Addr().As4()
	message := append(append(make([]byte, 0, datagramHead+len(datagram)), byte(Datagram)), ip[:]...)
	return append(binary.BigEndian.AppendUint16(message, other.Port()), datagram...)
}

var errNoDatagram = errors.New("the message is no datagram")

// UnpackDatagram gives a part of the message.
func UnpackDatagram(message []byte) (other netip.AddrPort, datagram []byte, _ error) {
	if kind, _ := Split(message); kind != Datagram || len(message) <= datagramHead || len(message) > MaxMessage {
		return other, nil, errNoDatagram
	}
	ip := netip.AddrFrom4([4]byte(message[1:]))
	return netip.AddrPortFrom(ip, binary.BigEndian.Uint16(message[5:])), message[datagramHead:], nil
}

// A Loan is a guest's place on the network.
type Loan struct {
	Desktop     lockstep.Key `cbor:"1,keyasint"`
	IPs         [][4]byte    `cbor:"2,keyasint"` // the desktop's, the likeliest first
	DesktopPort uint16       `cbor:"3,keyasint"` // of its own QUIC
	Port        uint16       `cbor:"4,keyasint"`
	Room        string       `cbor:"5,keyasint,omitempty"`
}

// Lent ports lie below those that any system hands out by itself.
const firstPort, portCount, portChoices = 20_000, 10_000, 8

// PortsOf lists the ports that a desktop tries for a guest. They follow from the two keys, so the guest's address
// outlasts a restart of either.
func PortsOf(desktop, guest lockstep.Key) (ports [portChoices]uint16) {
	sum := sha256.Sum256(slices.Concat(desktop[:], guest[:]))
	for i := range ports {
		ports[i] = firstPort + binary.BigEndian.Uint16(sum[2*i:])%portCount
	}
	return ports
}

// MayBeLent reports a port that some desktop could have lent.
func MayBeLent(port uint16) bool { return firstPort <= port && port < firstPort+portCount }
