package matchfile

import (
	"errors"
	"io"
	"sync"

	"rookery/engine/message"
	"rookery/lockstep"
)

// A File is the part of os.File that a Log uses.
type File interface {
	io.WriterAt
	io.Closer
	Sync() error
	Truncate(int64) error
}

// A Log is a match file open for appending. Its methods are safe for concurrent use.
type Log struct {
	mu   sync.Mutex
	file File
	end  int64
	torn bool // bytes past end must go before the next write
}

// Open reads a match from data, which is all that the file holds, and appends to the file from then on.
func Open(file File, data []byte) (*Log, Stored, error) {
	s, whole, err := Parse(data)
	if err != nil {
		return nil, Stored{}, err
	}
	// A program killed between its write and its sync leaves a frame that is readable but not yet safe to send.
	if err := file.Sync(); err != nil {
		return nil, Stored{}, err
	}
	return &Log{file: file, end: int64(whole), torn: whole < len(data)}, s, nil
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
		return ErrTooLarge
	}
	if err := l.cutTail(); err != nil {
		return err
	}
	_, err := l.file.WriteAt(frame, l.end)
	if err == nil {
		err = l.file.Sync()
	}
	if err != nil {
		// A whole frame whose sync failed must not come back after a restart. If this cut fails, the next write retries it.
		l.torn = true
		_ = l.cutTail()
		return err
	}
	l.end += int64(len(frame))
	return nil
}

// cutTail drops what is left of an unfinished write. The cut is synced by itself, or a power cut could bring that back.
func (l *Log) cutTail() error {
	if !l.torn {
		return nil
	}
	err := errors.Join(l.file.Truncate(l.end), l.file.Sync())
	l.torn = err != nil
	return err
}

// ErrTooLarge refuses a file past the size limit.
var ErrTooLarge = message.Errorf("a match file is at most %d MiB", lockstep.MaxRecord>>20)
