// Package matchfile is the format of a stored match, and the order of the writes that keeps it whole through a crash.
// It knows no path and no file system.
package matchfile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/canon"
)

// A match file is this line, one byte of format version, and then a frame for each write:
//
//	length (4) | checksum of the length (4) | batch | checksum of the batch (4) | frameEnd
//
// The length has its own checksum so that damage to it cannot pass for a torn write.
const (
	fileMagic   = "Rookery match\n"
	fileVersion = 1 // later ones must be even, so that no flipped bit can pass for one
	frameHead   = 8
	frameTail   = 5
	frameEnd    = '\n' // never zero, so that a damaged frame does not end like a torn one
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Details are what a home must remember of a match beside its record. They are private.
type Details struct {
	Token    []byte   `cbor:"1,keyasint,omitempty"` // of the invite, seek or challenge that the match used up
	Opponent []string `cbor:"2,keyasint,omitempty"` // the opponent's last addresses
	Network  string   `cbor:"3,keyasint,omitempty"` // the mode and addresses with which it was played
	Listen   []string `cbor:"4,keyasint,omitempty"`
	// SecondKey is the seed of the second seat's throw-away key. Only a local match has one.
	SecondKey []byte    `cbor:"5,keyasint,omitempty"`
	Players   [2]string `cbor:"6,keyasint"`           // who decides for each seat here
	Settled   bool      `cbor:"7,keyasint,omitempty"` // over, shown, and held by the opponent too
	PutAside  bool      `cbor:"8,keyasint,omitempty"` // left on purpose or seen to its end, so it does not reopen by itself
	// Draft is a setup that is being arranged, and DraftSince when its countdown began, in Unix milliseconds.
	Draft      string `cbor:"9,keyasint,omitempty"`
	DraftSince int64  `cbor:"10,keyasint,omitempty"`
	Imported   bool   `cbor:"11,keyasint,omitempty"` // from an exported record, so it is only to be looked at
	// Relays and Bootstrap are those that were named for it, beside Network.
	Relays    []string `cbor:"12,keyasint,omitempty"`
	Bootstrap []string `cbor:"13,keyasint,omitempty"`
	Room      string   `cbor:"14,keyasint,omitempty"`
	Fetched   bool     `cbor:"15,keyasint,omitempty"` // imported from a peer for the ratings, and not by the player
	// The opponent may lack a move of this home's, in a match with no clock.
	Unsent bool `cbor:"16,keyasint,omitempty"`
}

// Stored is all that a match's file holds.
type Stored struct {
	Items   []lockstep.Item
	Details Details
}

// A batch is one write. It is kept whole or not at all.
type batch struct {
	Items   []lockstep.Item `cbor:"1,keyasint,omitempty"`
	Details *Details        `cbor:"2,keyasint,omitempty"`
}

func appendChecked(b, data []byte) []byte {
	return binary.BigEndian.AppendUint32(append(b, data...), crc32.Checksum(data, castagnoli))
}

func intact(checked []byte) bool {
	n := len(checked) - 4
	return crc32.Checksum(checked[:n], castagnoli) == binary.BigEndian.Uint32(checked[n:])
}

func (b batch) frame() []byte {
	body := canon.Encode(b)
	frame := appendChecked(make([]byte, 0, frameHead+len(body)+frameTail),
		binary.BigEndian.AppendUint32(nil, uint32(len(body))))
	return append(appendChecked(frame, body), frameEnd)
}

func frameSize(frame []byte) int64 {
	return int64(binary.BigEndian.Uint32(frame)) + frameHead + frameTail
}

// torn reports that the rest of a file is nothing, or one write that never finished: cut short, or ending in the
// zeros that a power cut leaves. Zeros past a frame's own end would cover later writes, and so are damage.
func torn(rest []byte) bool {
	written := int64(len(bytes.TrimRight(rest, "\x00")))
	if len(rest) < frameHead || !intact(rest[:frameHead]) {
		return written < frameHead
	}
	size := frameSize(rest)
	return size > int64(len(rest)) || size == int64(len(rest)) && written < size-1 && !intact(rest[frameHead:size-1])
}

// Encode gives the bytes of a new file.
func Encode(s Stored) []byte {
	return slices.Concat([]byte(fileMagic), []byte{fileVersion}, batch{s.Items, &s.Details}.frame())
}

// Parse reads a match file, and gives the length of its whole frames. What follows them is a torn last write.
func Parse(data []byte) (s Stored, whole int, err error) {
	rest, ok := bytes.CutPrefix(data, []byte(fileMagic))
	switch {
	case !ok || len(rest) == 0:
		return s, 0, message.Errorf("it is not a Rookery match file")
	case rest[0] != fileVersion && (rest[0] == 0 || rest[0]%2 == 1):
		return s, 0, message.Errorf("it is damaged at its start")
	case rest[0] != fileVersion:
		return s, 0, message.Errorf("%w: it has format version %d, and this program reads %d",
			lockstep.ErrUnsupported, rest[0], fileVersion)
	}
	rest, whole = rest[1:], len(fileMagic)+1
	for !torn(rest) {
		if !intact(rest[:frameHead]) {
			return s, 0, message.Errorf("it is damaged at byte %d", whole)
		}
		size := frameSize(rest)
		b, err := canon.Decode[batch](rest[frameHead : size-frameTail])
		// A write that lacks only its end byte is whole.
		if end := rest[size-1]; err != nil || !intact(rest[frameHead:size-1]) || end != frameEnd && end != 0 {
			return s, 0, message.Errorf("it is damaged between bytes %d and %d", whole, whole+int(size))
		}
		s.Items = append(s.Items, b.Items...)
		if b.Details != nil {
			s.Details = *b.Details
		}
		rest, whole = rest[size:], whole+int(size)
	}
	if len(s.Items) == 0 {
		// The first frame is written with the file, in one rename, so it is never torn.
		return s, 0, message.Errorf("it is damaged: its opening is missing")
	}
	return s, whole, nil
}
