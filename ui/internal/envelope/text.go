package envelope

import (
	"encoding/base32"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"

	"rookery/engine/message"
	"rookery/lockstep"
)

// A letter's text is the scheme and then, in base 32: version (1), length of the sealed bytes (3), the start of the
// sender's key (4), the sealed bytes, CRC-32 (4). The length tells where it ends among other words.
const (
	scheme   = "rookery-letter:"
	version  = 1
	headSize = 8
	tailSize = 4
	// MaxText is how much of a pasted text is searched.
	MaxText = 1 << 20
)

var encoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// A Hint is the start of a sender's key. It tells the reader which seal to try.
type Hint [4]byte

// HintOf is a player's.
func HintOf(key lockstep.Key) Hint { return Hint(key[:]) }

// An Envelope is sealed bytes as people pass them on.
type Envelope struct {
	Sender Hint
	Sealed []byte
}

func (e Envelope) String() string {
	raw := slices.Concat(binary.BigEndian.AppendUint32(nil, version<<24|uint32(len(e.Sealed))), e.Sender[:], e.Sealed)
	return scheme + encoding.EncodeToString(binary.BigEndian.AppendUint32(raw, crc32.ChecksumIEEE(raw)))
}

// bare drops all that wrapping, quoting and re-encoding may have added.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if r == ':' || 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.NewReplacer("&gt;", "", "&nbsp;", "", "<br>", "", "=20", "").Replace(strings.ToLower(text)))
}

// Find gives the envelopes in a text, in order, and says why each that is not whole cannot be read.
// It gives neither for a text that holds no letter.
func Find(text string) (found []Envelope, spoilt []error) {
	for _, candidate := range strings.Split(bare(text[:min(len(text), MaxText)]), bare(scheme))[1:] {
		// The words "Rookery letter:" may well come before the real one. This version and the next begin so.
		if !strings.HasPrefix(candidate, "ae") && !strings.HasPrefix(candidate, "ai") {
			continue
		}
		if e, err := decode(candidate); err != nil {
			spoilt = append(spoilt, err)
		} else {
			found = append(found, e)
		}
	}
	return found, spoilt
}

func decode(letters string) (Envelope, error) {
	errCut := message.Errorf("the letter is cut short: copy all of it")
	errDamaged := message.Errorf("the letter is damaged: copy it again")
	const headLetters = 8
	if len(letters) < headLetters {
		return Envelope{}, errCut
	}
	head, err := encoding.DecodeString(letters[:headLetters])
	if err != nil {
		return Envelope{}, errDamaged
	}
	end := headSize + int(binary.BigEndian.Uint32(head)&(1<<24-1))
	if len(letters) < encoding.EncodedLen(end+tailSize) {
		return Envelope{}, errCut
	}
	raw, err := encoding.DecodeString(letters[:encoding.EncodedLen(end+tailSize)])
	switch {
	case err != nil || crc32.ChecksumIEEE(raw[:end]) != binary.BigEndian.Uint32(raw[end:]):
		return Envelope{}, errDamaged
	case raw[0] != version:
		return Envelope{}, message.Errorf("the letter has format version %d: update this program to read it", raw[0])
	}
	return Envelope{Hint(raw[headSize-len(Hint{}):]), raw[headSize:end]}, nil
}
