package matchfile

import (
	"bytes"
	"slices"

	"rookery/lockstep/canon"
)

// longestMended bounds the search for a flipped bit, which takes time by the square of a frame's size.
const longestMended = 32 << 10

// Salvage gives all that can still be read from a damaged file, and reports whether nothing has been lost.
// That is so if no frame has more than one wrong bit, which its checksum can find.
func Salvage(data []byte) (s Stored, whole bool) {
	rest, whole := slices.Clone(data[min(len(data), len(fileMagic)+1):]), true
	for lost := false; len(rest) >= frameHead; {
		b, size, ok := readFrame(rest, !lost)
		if !ok && !lost && torn(rest) {
			break
		}
		lost = !ok
		if lost {
			whole, rest = false, rest[1:]
			continue
		}
		s.Items, rest = append(s.Items, b.Items...), rest[size:]
		if b.Details != nil {
			s.Details = *b.Details
		}
	}
	return s, whole && len(s.Items) > 0
}

// readFrame mends a frame only where one is known to begin. Anywhere else the search would find false ones.
func readFrame(rest []byte, expected bool) (b batch, size int64, ok bool) {
	sound := func(checked []byte) bool { return intact(checked) || expected && mendBit(checked) }
	if !sound(rest[:frameHead]) {
		return b, 0, false
	}
	size = frameSize(rest)
	if size > int64(len(rest)) || len(bytes.TrimRight(rest[frameHead:size], "\x00")) == 0 || !sound(rest[frameHead:size-1]) {
		return b, 0, false
	}
	b, err := canon.Decode[batch](rest[frameHead : size-frameTail])
	return b, size, err == nil
}

// mendBit flips the one bit that makes bytes agree with their checksum, if there is one.
func mendBit(checked []byte) bool {
	if len(checked) > longestMended {
		return false
	}
	for bit := range 8 * len(checked) {
		checked[bit/8] ^= 1 << (bit % 8)
		if intact(checked) {
			return true
		}
		checked[bit/8] ^= 1 << (bit % 8)
	}
	return false
}
