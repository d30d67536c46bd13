package app

import (
	"errors"

	"rookery/p2p"
)

// StartRelay runs a relay under the home's identity. A port that is left open is the one that it had before, so its address lasts.
func (h *Home) StartRelay(config p2p.RelayConfig) (*p2p.Relay, error) {
	config.Identity, config.Ports = h.identity, readAddresses(h.Dir).Ports
	relay, err := p2p.StartRelay(config)
	if err != nil || len(config.Listen) == 0 {
		return relay, err
	}
	if err := writeJSON(addressPath(h.Dir), addressFile{versioned: versioned{fileVersion}, Ports: relay.Ports()}); err != nil {
		return nil, errors.Join(err, relay.Close())
	}
	return relay, nil
}
