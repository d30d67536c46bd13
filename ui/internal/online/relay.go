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
	kept := home.ReadAddresses(h.Dir)
	config.Identity, config.Ports = h.Identity, kept.RelayPorts
	config.MailPath = filepath.Join(h.Dir, "mail.db")
	relay, err := p2p.StartRelay(config)
	if err != nil || len(config.Listen) == 0 {
		return relay, err
	}
	kept.RelayPorts = relay.Ports()
	if err := h.KeepAddresses(kept); err != nil {
		return nil, errors.Join(err, relay.Close())
	}
	return relay, nil
}
