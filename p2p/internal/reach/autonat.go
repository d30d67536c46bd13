package reach

import (
	"context"
	"crypto/ed25519"
	"errors"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/p2p/protocol/autonatv2"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/p2p/internal/address"
)

// A Prober asks others how a host looks from outside.
type Prober struct {
	endpoint *Endpoint
	autonat  *autonatv2.AutoNAT
}

// NewProber must come before the host has any connection.
func NewProber(e *Endpoint) (*Prober, error) {
	// AutoNAT wants a second host, to dial back those who ask it. Nobody does.
	_, identity, _ := ed25519.GenerateKey(nil)
	dialler, err := newEndpoint(identity, &gate{})
	if err != nil {
		return nil, err
	}
	autonat, err := autonatv2.New(dialler.host)
	if err == nil {
		err = autonat.Start(e.host)
	}
	if err != nil {
		return nil, errors.Join(err, dialler.host.Close())
	}
	return &Prober{e, autonat}, nil
}

// Close comes before the host's.
func (p *Prober) Close() { p.autonat.Close() }

// Observed lists where the connected peers see the host.
func (p *Prober) Observed() []ma.Multiaddr { return p.endpoint.punching.observed() }

// DialBack has a peer dial the public ones among some addresses, and gives one at which it got through.
func (p *Prober) DialBack(ctx context.Context, addrs []ma.Multiaddr) (at ma.Multiaddr, reached bool) {
	const most = 8
	var requests []autonatv2.Request
	for _, addr := range addrs {
		if manet.IsPublicAddr(addr) && !address.IsCircuit(addr) && len(requests) < most {
			requests = append(requests, autonatv2.Request{Addr: addr, SendDialData: true})
		}
	}
	// A dial that gets through does so at once. One that does not is not worth the server's whole wait.
	ctx, cancel := context.WithTimeout(ctx, DialTimeout)
	defer cancel()
	result, _ := p.autonat.GetReachability(ctx, requests) // a failure reaches nothing
	return result.Addr, result.Reachability == network.ReachabilityPublic
}
