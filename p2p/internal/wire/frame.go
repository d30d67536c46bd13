// Package wire is how peers talk on a stream: frames, the calls that are made of them, refusals and versions.
// It does not know how a stream is opened, or what any service says.
package wire

import (
	"encoding/binary"
	"errors"
	"io"
	"net"
	"time"

	"github.com/libp2p/go-libp2p/core/network"

	"rookery/engine/message"
	"rookery/lockstep"
)

// ExchangeTimeout bounds the talk at the start of a stream.
const ExchangeTimeout = 10 * time.Second

// ErrTooLarge refuses a frame.
var ErrTooLarge = message.Errorf("the message is larger than %d KiB", lockstep.MaxFrame>>10)

// AppendFrame appends four bytes of length and then that many bytes.
func AppendFrame(b, payload []byte) []byte {
	return append(binary.BigEndian.AppendUint32(b, uint32(len(payload))), payload...)
}

// ReadFrame gives the next payload.
func ReadFrame(r io.Reader) ([]byte, error) {
	var head [4]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(head[:])
	if size > lockstep.MaxFrame {
		return nil, ErrTooLarge
	}
	payload := make([]byte, size)
	_, err := io.ReadFull(r, payload)
	return payload, err
}

// DropIfSilent closes the connection under a stream that timed out, or new streams would be opened on it too.
func DropIfSilent(s network.Stream, err error) error {
	if IsTimeout(err) {
		_ = s.Conn().Close()
	}
	return err
}

// IsTimeout reports that a deadline has passed.
func IsTimeout(err error) bool {
	var timeout net.Error
	return errors.As(err, &timeout) && timeout.Timeout()
}
