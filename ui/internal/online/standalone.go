package online

import (
	"context"
	"errors"
	"log/slog"

	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
)

// StartRelay runs a relay under the home's identity. A port that is left open is the one that it had before, so its
// address lasts.
func StartRelay(h *home.Home, config p2p.RelayConfig) (*p2p.Relay, error) {
	config.Identity, config.Ports = h.Identity, home.ReadAddresses(h.Dir).Ports
	relay, err := p2p.StartRelay(config)
	if err != nil || len(config.Listen) == 0 {
		return relay, err
	}
	if err := h.KeepAddresses(home.Addresses{Ports: relay.Ports()}); err != nil {
		return nil, errors.Join(err, relay.Close())
	}
	return relay, nil
}

// Examine checks the network as a home with these settings would use it. It needs no identity.
func Examine(ctx context.Context, config netconf.Config, s home.Settings, report func(p2p.Finding)) error {
	return p2p.Examine(ctx, config.Node(s.Config), func(f p2p.Finding) {
		slog.Info("network checked", "check", f.Check, "verdict", f.Verdict, "detail", f.Detail)
		report(f)
	})
}
