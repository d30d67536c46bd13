package reach

import (
	"crypto/ed25519"
	"errors"
)

// A page has no sockets, so it leaves out libp2p's constructor and the DHT, which are a quarter of the download.

type option = struct{}

func (*Host) useMachine() error                                { return errors.ErrUnsupported }
func joinDHT(*Host) (*Directory, error)                        { return nil, errors.ErrUnsupported }
func newEndpoint(ed25519.PrivateKey, *gate) (*Endpoint, error) { return nil, errors.ErrUnsupported }
