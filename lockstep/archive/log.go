package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"sync"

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
	fileVersion = 1
	frameHead   = 8
	frameTail   = 5
	frameEnd    = '\n' // never zero, so that a damaged frame does not end like a torn one
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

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
	frame := appendChecked(make([]byte, 0, frameHead+len(body)+frameTail), binary.BigEndian.AppendUint32(nil, uint32(len(body))))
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

// parse reads a match file, and gives the length of its whole frames. What follows them is a torn last write.
func parse(data []byte) (s Stored, whole int, err error) {
	rest, ok := bytes.CutPrefix(data, []byte(fileMagic))
	switch {
	case !ok || len(rest) == 0:
		return s, 0, errors.New("it is not a Rookery match file")
	case rest[0] != fileVersion:
		return s, 0, fmt.Errorf("%w: it has format version %d, and this program reads %d", lockstep.ErrUnsupported, rest[0], fileVersion)
	}
	rest, whole = rest[1:], len(fileMagic)+1
	for !torn(rest) {
		if !intact(rest[:frameHead]) {
			return s, 0, fmt.Errorf("it is damaged at byte %d", whole)
		}
		size := frameSize(rest)
		b, err := canon.Decode[batch](rest[frameHead : size-frameTail])
		// A write that lacks only its end byte is whole.
		if end := rest[size-1]; err != nil || !intact(rest[frameHead:size-1]) || end != frameEnd && end != 0 {
			return s, 0, fmt.Errorf("it is damaged between bytes %d and %d", whole, whole+int(size))
		}
		if s.Items = append(s.Items, b.Items...); b.Details != nil {
			s.Details = *b.Details
		}
		rest, whole = rest[size:], whole+int(size)
	}
	if len(s.Items) == 0 {
		// The first frame is written with the file, in one rename, so it is never torn.
		return s, 0, errors.New("it is damaged: its opening is missing")
	}
	return s, whole, nil
}

// logFile is the part of os.File that a Log uses.
type logFile interface {
	io.WriterAt
	io.Closer
	Sync() error
	Truncate(int64) error
}

// A Log is a match file open for appending. Its methods are safe for concurrent use.
type Log struct {
	mu   sync.Mutex
	file logFile
	end  int64
	torn bool // bytes past end must go before the next write
}

// Append stores items as one synced write. After an error none of them are kept.
func (l *Log) Append(items []lockstep.Item) error { return l.write(batch{Items: items}) }

// SetDetails replaces the match's details.
func (l *Log) SetDetails(d Details) error { return l.write(batch{Details: &d}) }

// Close closes the file.
func (l *Log) Close() error { return l.file.Close() }

func (l *Log) write(b batch) error {
	frame := b.frame()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.end+int64(len(frame)) > lockstep.MaxRecord {
		return errTooLarge
	}
	if l.torn {
		// The cut is synced by itself, or a power cut could leave the old tail behind a new frame.
		if err := errors.Join(l.file.Truncate(l.end), l.file.Sync()); err != nil {
			return err
		}
		l.torn = false
	}
	_, err := l.file.WriteAt(frame, l.end)
	if err == nil {
		err = l.file.Sync()
	}
	if err != nil {
		// A whole frame whose sync failed must not come back after a restart. If this cut fails, the next write retries it.
		l.torn = true
		_ = l.file.Truncate(l.end)
		return err
	}
	l.end += int64(len(frame))
	return nil
}

var errTooLarge = fmt.Errorf("a match file is at most %d MiB", lockstep.MaxRecord>>20)

// ReadFile reads a match file or an exported record, and refuses one that is past the size limit.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, lockstep.MaxRecord+1))
	if len(data) > lockstep.MaxRecord {
		return nil, &os.PathError{Op: "read", Path: path, Err: errTooLarge}
	}
	return data, err
}
