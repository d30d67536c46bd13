package netconf_test

import (
	"slices"
	"testing"

	"rookery/p2p"
	"rookery/ui/internal/netconf"
)

func TestARelayFlagMeansTheInternetAndKeepsTheBootstrapPeersOfTheSettings(t *testing.T) {
	settings := netconf.Config{Mode: p2p.LAN, Relays: []string{"stored relay"}, Bootstrap: []string{"stored peer"}}
	got := netconf.Config{Relays: []string{"named relay"}}.AsFlags().Node(settings)
	if got.Mode != p2p.Internet || !slices.Equal(got.Relays, []string{"named relay"}) ||
		!slices.Equal(got.Bootstrap, settings.Bootstrap) {
		t.Errorf("%+v", got)
	}
}
