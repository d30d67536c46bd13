//go:build !js

package p2p

import "rookery/p2p/internal/reach"

type (
	// A Relay helps others meet.
	Relay = reach.Relay
	// RelayConfig is how a relay starts.
	RelayConfig = reach.RelayConfig
)

// StartRelay listens, and joins the DHT.
func StartRelay(config RelayConfig) (*Relay, error) { return reach.StartRelay(config) }
