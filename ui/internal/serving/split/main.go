// Split takes a WebAssembly program's data out of it, and compresses both into a folder. A browser keeps a module's
// bytes for as long as it runs, so it would hold those 30 MB twice. The page copies them into the memory itself.
//
// Usage: split PROGRAM FOLDER
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
)

func main() {
	program, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	code, memory, err := split(program)
	if err == nil {
		err = errors.Join(write(filepath.Join(os.Args[2], "code.gz"), code),
			write(filepath.Join(os.Args[2], "memory.gz"), memory))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// write leaves a file alone that is up to date, as compressing takes long.
func write(path string, data []byte) error {
	packed, _ := os.ReadFile(path) // then it is made
	if r, err := gzip.NewReader(bytes.NewReader(packed)); err == nil {
		if before, err := io.ReadAll(r); err == nil && bytes.Equal(before, data) {
			return nil
		}
	}
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // the level is sound
	_, err := w.Write(data)
	return errors.Join(err, w.Close(), os.WriteFile(path, out.Bytes(), 0o644))
}

const (
	header      = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	// Go's linker writes each segment as this, its address, segmentEnd, and its bytes.
	segmentStart, segmentEnd = "\x00\x41", "\x0b"
	maxMemory                = 1 << 27
)

var errUnknown = errors.New("this is not WebAssembly as Go's linker writes it")

// A reader gives zeros once it has failed.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) number() uint64 {
	n, size := binary.Uvarint(r.rest)
	r.failed = r.failed || size <= 0
	r.rest = r.rest[max(size, 0):]
	return n
}

func (r *reader) take(size uint64) (part []byte) {
	if size > uint64(len(r.rest)) {
		r.failed = true
		return nil
	}
	part, r.rest = r.rest[:size], r.rest[size:]
	return part
}

func (r *reader) expect(text string) {
	r.failed = string(r.take(uint64(len(text)))) != text || r.failed
}

// split gives the module without its data section, and the memory from address 0 as that would have filled it.
func split(program []byte) (code, memory []byte, _ error) {
	r := &reader{rest: program}
	r.expect(header)
	for code = []byte(header); len(r.rest) > 0 && !r.failed; {
		whole := r.rest
		id := r.number()
		section := &reader{rest: r.take(r.number())}
		if id != dataSection {
			code = append(code, whole[:len(whole)-len(r.rest)]...)
			continue
		}
		for count := section.number(); count > 0; count-- {
			section.expect(segmentStart)
			at := section.number()
			section.expect(segmentEnd)
			data := section.take(section.number())
			if section.failed || at > maxMemory {
				return nil, nil, errUnknown
			}
			memory = append(memory, make([]byte, max(0, int(at)+len(data)-len(memory)))...)
			copy(memory[at:], data)
		}
	}
	if r.failed {
		return nil, nil, errUnknown
	}
	return code, memory, nil
}
