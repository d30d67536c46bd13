//go:build !js

package reach

import (
	"errors"
	"io"
	"sync/atomic"
	"time"

	dht "github.com/libp2p/go-libp2p-kad-dht"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/peerstore"
	"github.com/libp2p/go-libp2p/p2p/host/peerstore/pstoremem"
	ma "github.com/multiformats/go-multiaddr"
)

// A dhtServer is a relay's host as its DHT gets it. A DHT server tells whoever asks the addresses of any peer that its
// host has met, and whether that is connected. This one knows those things only of other servers. Of anybody else it
// knows what has been listed, so a player who waits at the relay is like one who is offline.
type dhtServer struct {
	host.Host
	listed interface {
		peerstore.AddrBook
		io.Closer
	}
	dht atomic.Pointer[dht.IpfsDHT]
}

// startDHT gives the DHT, and what closes it.
func startDHT(h host.Host, mode dht.ModeOpt, options ...dht.Option) (*dht.IpfsDHT, io.Closer, error) {
	options = append(options, dht.Mode(mode))
	if mode == dht.ModeClient {
		kad, err := dht.New(h, options...)
		return kad, kad, err
	}
	s := &dhtServer{Host: h, listed: pstoremem.NewAddrBook()}
	kad, err := dht.New(s, options...)
	if err != nil {
		return nil, nil, errors.Join(err, s.listed.Close())
	}
	s.dht.Store(kad)
	return kad, s, nil
}

// Close leaves the host running.
func (s *dhtServer) Close() error { return errors.Join(s.dht.Load().Close(), s.listed.Close()) }

func (s *dhtServer) isServer(id peer.ID) bool {
	spoken, _ := s.Host.Peerstore().FirstSupportedProtocol(id, dht.ProtocolDHT) // then it is none
	kad := s.dht.Load()
	return id == s.ID() || spoken != "" || kad != nil && kad.RoutingTable().Find(id) != ""
}

func (s *dhtServer) Network() network.Network { return serversNetwork{s.Host.Network(), s} }

func (s *dhtServer) Peerstore() peerstore.Peerstore { return serversPeers{s.Host.Peerstore(), s} }

type serversNetwork struct {
	network.Network
	server *dhtServer
}

func (n serversNetwork) Connectedness(id peer.ID) network.Connectedness {
	if !n.server.isServer(id) {
		return network.NotConnected
	}
	return n.Network.Connectedness(id)
}

type serversPeers struct {
	peerstore.Peerstore
	server *dhtServer
}

func (p serversPeers) AddAddrs(id peer.ID, addrs []ma.Multiaddr, ttl time.Duration) {
	p.server.listed.AddAddrs(id, addrs, ttl)
	p.Peerstore.AddAddrs(id, addrs, ttl)
}

func (p serversPeers) Addrs(id peer.ID) []ma.Multiaddr {
	if !p.server.isServer(id) {
		return p.server.listed.Addrs(id)
	}
	return p.Peerstore.Addrs(id)
}

func (p serversPeers) PeerInfo(id peer.ID) peer.AddrInfo {
	return peer.AddrInfo{ID: id, Addrs: p.Addrs(id)}
}
