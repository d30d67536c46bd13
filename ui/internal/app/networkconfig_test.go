package app

import (
	"slices"
	"testing"

	"rookery/p2p"
)

func TestARelayFlagMeansTheInternetAndKeepsTheBootstrapPeersOfTheSettings(t *testing.T) {
	settings := Settings{Network: p2p.LAN, Relays: []string{"stored relay"}, Bootstrap: []string{"stored peer"}}
	got := NetworkConfig{Relays: []string{"named relay"}}.AsFlags().node(settings)
	if got.Mode != p2p.Internet || !slices.Equal(got.Relays, []string{"named relay"}) || !slices.Equal(got.Bootstrap, settings.Bootstrap) {
		t.Errorf("%+v", got)
	}
}
