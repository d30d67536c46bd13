package wire

import (
	"errors"
	"strconv"
	"strings"

	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/multiformats/go-multistream"
)

// Version ends the name of every protocol. It changes only when an addition, which older programs ignore, will not do.
const Version = "2"

// A Service is a kind of conversation between two programs. A call carries its values, and does not read them.
type Service string

// Opening is the service that every version has, so its name tells a peer's version.
const Opening Service = "open"

// Protocol is libp2p's name for the service.
func (s Service) Protocol() protocol.ID { return protocol.ID("/rookery/" + s + "/" + Version) }

// A Mismatch says how a peer's version differs from this program's.
type Mismatch uint8

// The mismatches.
const (
	SameVersion Mismatch = iota
	Older
	Newer
)

// MismatchOf goes by the protocols that a peer has listed.
func MismatchOf(spoken []protocol.ID) Mismatch {
	own, _ := strconv.Atoi(Version)
	found := SameVersion
	for _, name := range spoken {
		text, isOurs := strings.CutPrefix(string(name), strings.TrimSuffix(string(Opening.Protocol()), Version))
		switch version, err := strconv.Atoi(text); {
		case !isOurs || err != nil:
		case version == own:
			return SameVersion
		case version < own:
			found = Older
		default:
			found = Newer
		}
	}
	return found
}

// IsOtherVersion reports a stream that failed because the peer does not speak its protocol.
func IsOtherVersion(err error) bool {
	return errors.Is(err, multistream.ErrNotSupported[protocol.ID]{})
}
