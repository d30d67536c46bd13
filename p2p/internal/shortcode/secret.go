package shortcode

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"runtime/debug"
	"slices"

	"golang.org/x/crypto/argon2"

	"rookery/lockstep"
)

// A Secret is a code after stretching. All that is shown on the network follows from it, so each guess at a code costs
// the guesser as much as the stretching does.
type Secret [32]byte

// Secret takes some tens of milliseconds. The memory is what a phone's browser can spare.
func (c Code) Secret() Secret {
	const passes, kibibytes, lanes = 2, 16 << 10, 1
	// Else the collector takes that memory for the program's usual need, and lets the heap grow to twice as much.
	defer debug.FreeOSMemory()
	return Secret(argon2.IDKey([]byte(c.String()), []byte("rookery/1/code"), passes, kibibytes, lanes, sha256.Size))
}

func (s Secret) derive(purpose string, from ...[]byte) []byte {
	mac := hmac.New(sha256.New, s[:])
	mac.Write(append([]byte(purpose), slices.Concat(from...)...))
	return mac.Sum(nil)
}

// A Tag is the public name of a code. Anybody can copy it, so it proves nothing.
type Tag [16]byte

// Tag is how the host is found.
func (s Secret) Tag() Tag { return Tag(s.derive("tag")) }

// GuestsProof shows a host that a guest has the code. It is of no use between any other two keys.
func (s Secret) GuestsProof(host, guest lockstep.Key) []byte {
	return s.derive("guest", host[:], guest[:])
}

// HostsProof is the answer to it.
func (s Secret) HostsProof(host, guest lockstep.Key) []byte {
	return s.derive("host", host[:], guest[:])
}

// sealMark tells one code's seal from another's in the same listing.
const sealMark = 4

// Seal hides the host's key from all but those who have the code.
func (s Secret) Seal(host lockstep.Key) []byte {
	subtle.XORBytes(host[:], host[:], s.derive("mask"))
	return slices.Concat(s.derive("mark")[:sealMark], host[:])
}

// Unseal undoes Seal. The key may be false, until its holder has given the host's proof.
func (s Secret) Unseal(seal []byte) (host lockstep.Key, fits bool) {
	masked, fits := bytes.CutPrefix(seal, s.derive("mark")[:sealMark])
	if !fits || len(masked) != len(host) {
		return host, false
	}
	subtle.XORBytes(host[:], masked, s.derive("mask"))
	return host, true
}
