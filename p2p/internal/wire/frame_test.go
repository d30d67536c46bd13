package wire

import (
	"bytes"
	"errors"
	"testing"
)

func FuzzReadFrame(f *testing.F) {
	f.Add(AppendFrame(nil, []byte("frame")))
	f.Add([]byte{0xff, 0xff, 0xff, 0xff})
	f.Fuzz(func(t *testing.T, data []byte) {
		payload, err := ReadFrame(bytes.NewReader(data))
		if err == nil && !bytes.HasPrefix(data, AppendFrame(nil, payload)) || errors.Is(err, ErrTooLarge) && payload != nil {
			t.Fatalf("%x reads as %x (%v)", data, payload, err)
		}
	})
}
