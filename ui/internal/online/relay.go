//go:build !js

package online

import (
	"errors"
	"path/filepath"

	"rookery/p2p"
	"rookery/ui/internal/home"
)

// StartRelay runs a relay under the home's identity. A port that is left open is the one that it had before, so its
// address lasts.
func StartRelay(h *home.Home, config p2p.RelayConfig) (*p2p.Relay, error) {
	config.Identity, config.Ports = h.Identity, home.ReadAddresses(h.Dir).Ports
	config.MailPath = filepath.Join(h.Dir, "mail.db")
	relay, err := p2p.StartRelay(config)
	if err != nil || len(config.Listen) == 0 {
		return relay, err
	}
	if err := h.KeepAddresses(home.Addresses{Ports: relay.Ports()}); err != nil {
		return nil, errors.Join(err, relay.Close())
	}
	return relay, nil
}
