package online

import (
	"context"
	"log/slog"

	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
)

// Examine checks the network as a home with these settings would use it. It needs no identity.
func Examine(ctx context.Context, config netconf.Config, s home.Settings, report func(p2p.Finding)) error {
	return p2p.Examine(ctx, config.Node(s.Config), func(f p2p.Finding) {
		slog.Info("network checked", "check", f.Check, "verdict", f.Verdict, "detail", f.Detail)
		report(f)
	})
}
