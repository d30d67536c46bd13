//go:build !js

package p2p

import (
	"net/netip"

	"rookery/p2p/internal/lend"
)

// A Lender is the http.Handler at which guests borrow UDP ports.
type Lender = lend.Lender

// MaxGuests is how many one node carries.
const MaxGuests = lend.MaxGuests

// Lend lets guests into this node's lobby. Close the lender before the node.
func (n *Node) Lend() (*Lender, error) { return lend.New(n.host, n.lobby.Players, string(n.room)) }

// IsLocal reports an address on this device's own networks.
func IsLocal(ip netip.Addr) bool { return lend.IsLocal(ip) }
