package reach

import (
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"

	"github.com/libp2p/go-libp2p/core/connmgr"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/transport"
	basichost "github.com/libp2p/go-libp2p/p2p/host/basic"
	"github.com/libp2p/go-libp2p/p2p/host/eventbus"
	"github.com/libp2p/go-libp2p/p2p/host/peerstore/pstoremem"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	libp2pquic "github.com/libp2p/go-libp2p/p2p/transport/quic"
	"github.com/libp2p/go-libp2p/p2p/transport/quicreuse"
	ma "github.com/multiformats/go-multiaddr"
	"github.com/quic-go/quic-go"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/tunnel"
)

// NewQUIC is libp2p's transport for IPv4 on one socket, which the closer closes once it has been used. The gate may be nil.
func NewQUIC(
	identity ed25519.PrivateKey, socket net.PacketConn, gate connmgr.ConnectionGater,
) (transport.Transport, io.Closer, error) {
	key, err := crypto.UnmarshalEd25519PrivateKey(identity)
	if err != nil {
		return nil, nil, err
	}
	// With the same keys in each run, a peer is told at once that its connection to the last run is dead.
	secrets, _ := hkdf.Key(sha256.New, identity.Seed(), nil, "rookery/1/quic", 64) // only a long key can fail
	sockets, err := quicreuse.NewConnManager(quic.StatelessResetKey(secrets[:32]), quic.TokenGeneratorKey(secrets[32:]),
		quicreuse.OverrideSourceIPSelector(func() (quicreuse.SourceIPSelector, error) { return nil, errors.ErrUnsupported }),
		quicreuse.OverrideListenUDP(func(network string, _ *net.UDPAddr) (net.PacketConn, error) {
			if network != "udp4" {
				return nil, errors.ErrUnsupported
			}
			return socket, nil
		}))
	if err != nil {
		return nil, nil, err
	}
	t, err := libp2pquic.NewTransport(key, sockets, nil, gate, nil)
	return t, sockets, err
}

// A guestHost is put together by hand, since libp2p's own constructor does not compile for browsers.
type guestHost struct {
	*basichost.BasicHost
	port    *tunnel.Port
	sockets io.Closer
}

func (h guestHost) Close() error {
	// QUIC waits for its reader, which only the port's closing ends.
	return errors.Join(h.BasicHost.Close(), h.port.Close(), h.sockets.Close())
}

// useTunnel gives the host a port that a desktop lends. The gate is open, as the desktop passes nothing beyond its lobby.
func (h *Host) useTunnel() (err error) {
	identity, g, bus := h.config.Identity, &gate{open: true, everyoneIsNear: true}, eventbus.NewBus()
	key, keyErr := crypto.UnmarshalEd25519PrivateKey(identity)
	peers, err := pstoremem.NewPeerstore()
	if err := errors.Join(keyErr, err); err != nil {
		return err
	}
	id := address.PeerOf(h.Key)
	connections, err := swarm.NewSwarm(id, peers, bus, swarm.WithConnectionGater(g),
		swarm.WithUDPBlackHoleSuccessCounter(nil), swarm.WithIPv6BlackHoleSuccessCounter(nil))
	if err := errors.Join(err, peers.AddPrivKey(id, key), peers.AddPubKey(id, key.GetPublic())); err != nil {
		return err
	}
	h.Tunnel = tunnel.Borrow(h.config.Tunnel, identity)
	h.Addrs.tunnel, h.config.Listen = h.Tunnel, []string{"/ip4/0.0.0.0/udp/0/quic-v1"}
	made := guestHost{port: h.Tunnel}
	var carrier transport.Transport
	if carrier, made.sockets, err = NewQUIC(identity, h.Tunnel, g); err == nil {
		err = connections.AddTransport(carrier)
	}
	if err == nil {
		made.BasicHost, err = basichost.NewHost(connections, &basichost.HostOpts{
			EventBus: bus, EnablePing: true, UserAgent: userAgent,
			AddrsFactory: func([]ma.Multiaddr) []ma.Multiaddr { return h.Addrs.Own() },
		})
	}
	if err != nil {
		return errors.Join(err, connections.Close(), h.Tunnel.Close())
	}
	made.Start()
	h.Endpoint = endpointOf(made, g)
	return nil
}

func lentAddrs(loan tunnel.Loan, port uint16) (addrs []ma.Multiaddr) {
	for _, ip := range loan.IPs[:min(len(loan.IPs), address.Max)] {
		addrs = append(addrs, address.OfQUIC(netip.AddrPortFrom(netip.AddrFrom4(ip), port)))
	}
	return addrs
}

// stayWithDesktop keeps a guest connected to the desktop, and so in its lobby.
func (h *Host) stayWithDesktop() {
	for wait := RedialPause / 10; h.Tasks.Sleep(wait); {
		s := h.Tunnel.State()
		if s.Err != nil {
			wait = RedialPause / 4
			continue
		}
		desktop := peer.AddrInfo{ID: address.PeerOf(s.Desktop), Addrs: lentAddrs(s.Loan, s.DesktopPort)}
		wait = RedialPause
		if !h.Connected(desktop.ID) {
			_ = h.DialNow(h.Tasks.Context(), desktop, DialTimeout) // it is tried again
		}
	}
}

// ShutsOut reports a peer who was this host's guest at one of some addresses, while the host lends no ports.
func (h *Host) ShutsOut(guest lockstep.Key, addrs []ma.Multiaddr) bool {
	ports := tunnel.PortsOf(h.Key, guest)
	return !h.Addrs.Lending.Load() && slices.ContainsFunc(addrs, func(addr ma.Multiaddr) bool {
		at, isQUIC := address.QUICOf(addr)
		return isQUIC && slices.Contains(ports[:], at.Port()) && address.IsOwn(at.Addr(), address.OwnPrefixes())
	})
}
