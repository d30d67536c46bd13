package p2p

import (
	"encoding/binary"
	"fmt"
	"io"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/canon"
)

// exchangeTimeout bounds the talk at the start of a stream.
const exchangeTimeout = 10 * time.Second

var errTooLarge = fmt.Errorf("the message is larger than %d KiB", lockstep.MaxFrame>>10)

// A frame is four bytes of length and then that many bytes. An empty one is a heartbeat.
func appendFrame(b, payload []byte) []byte {
	return append(binary.BigEndian.AppendUint32(b, uint32(len(payload))), payload...)
}

func readFrame(r io.Reader) ([]byte, error) {
	var head [4]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(head[:])
	if size > lockstep.MaxFrame {
		return nil, errTooLarge
	}
	payload := make([]byte, size)
	_, err := io.ReadFull(r, payload)
	return payload, err
}

func writeValue[T any](w io.Writer, value T) error {
	_, err := w.Write(appendFrame(nil, canon.Encode(value)))
	return err
}

func readValue[T any](r io.Reader) (value T, _ error) {
	payload, err := readFrame(r)
	if err != nil {
		return value, err
	}
	return canon.Read[T](payload)
}
