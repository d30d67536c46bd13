package app

import (
	"fmt"

	"rookery/p2p"
)

// StartRelay runs a relay under the home's identity, on the ports that it had before, so that its address lasts.
func (h *Home) StartRelay(config p2p.RelayConfig) (*p2p.Relay, error) {
	before := readAddresses(h.Dir).Ports
	config.Identity, config.Ports = h.identity, before
	relay, err := p2p.StartRelay(config)
	if err != nil {
		return nil, err
	}
	if before != (p2p.Ports{}) && relay.Ports() != before && len(config.Listen) == 0 {
		// Players hold the old address, so another would serve nobody.
		_ = relay.Close()
		return nil, fmt.Errorf("the relay's ports, UDP %d and TCP %d, are in use: free them, or name others with --listen", before.QUIC, before.TCP)
	}
	if err := writeJSON(addressPath(h.Dir), addressFile{versioned: versioned{fileVersion}, Ports: relay.Ports()}); err != nil {
		_ = relay.Close()
		return nil, err
	}
	return relay, nil
}
