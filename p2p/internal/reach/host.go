// Package reach gets a connection to a peer: the libp2p host and its gate, this device's addresses, relays, hole
// punching, the DHT and its alias, and mDNS. All that leans on libp2p's insides is here. It knows no lobby, invite or match.
package reach

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"log/slog"
	"math"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/tunnel"
	"rookery/p2p/internal/wire"
)

// A Mode says how far a host reaches.
type Mode string

// The modes.
const (
	LAN      Mode = "lan"      // finds peers by mDNS, and dials nothing beyond the local network unless told to
	Internet Mode = "internet" // adds port mapping, relays, hole punching and the DHT
	Manual   Mode = "manual"   // discovers nothing
)

// Check reports a mode that there is not.
func (m Mode) Check() error {
	if m != LAN && m != Internet && m != Manual {
		return message.Errorf("the network modes are lan, internet or manual, not %.40q", m)
	}
	return nil
}

// Config is how a host starts. Its fields are those of p2p.Config.
type Config struct {
	Identity                         ed25519.PrivateKey
	Mode                             Mode
	Listen, Peers, Relays, Bootstrap []string
	Ports                            Ports
	Contacts                         Contacts
	Tunnel                           string
	// ThrowAway says that the identity is nobody's, so that it needs no alias and is listed nowhere.
	ThrowAway bool
	// Simulated is a network to use in the place of the machine's.
	Simulated option
}

// What one peer may open.
const streamsPerSecond, streamBurst = 10, 30

// CallPatience is how long a peer is tried by a host that uses relays.
const CallPatience = 17 * time.Second

// A Host is a player's end of the network. Its methods are safe for concurrent use.
type Host struct {
	*Endpoint
	Key    lockstep.Key
	Mode   Mode
	Circle *circle.Policy
	Addrs  *Addresses
	Relays *Relays
	// Directory is there in mode Internet, once the host has started.
	Directory *Directory
	// Tunnel is nil unless the host is a guest.
	Tunnel *tunnel.Port
	// Tasks end before the host closes.
	Tasks *pace.Group

	config  Config
	peers   []peer.AddrInfo // to keep connected to
	entry   entry
	streams *pace.Limiter
	woken   chan struct{}
}

// New makes a host that has no connection yet, so that its services can be registered first.
func New(config Config) (*Host, error) {
	h := &Host{
		Key: lockstep.KeyOf(config.Identity), Mode: config.Mode, Circle: circle.NewPolicy(config.Identity),
		Addrs: &Addresses{}, Relays: &Relays{ready: make(chan struct{})},
		config: config, streams: pace.NewLimiter(streamsPerSecond, streamBurst), woken: make(chan struct{}, 1),
	}
	equip := h.useMachine
	if config.Tunnel != "" {
		h.Mode, equip = LAN, h.useTunnel
	}
	if err := h.Mode.Check(); err != nil {
		return nil, err
	}
	if err := equip(); err != nil {
		return nil, err
	}
	h.Tasks = pace.NewGroup(context.Background())
	h.Addrs.host, h.Relays.endpoint = h.host, h.Endpoint
	if h.Relays.used {
		h.Serve(doorService, h.tellDoor)
	}
	return h, nil
}

// Start listens, and dials the peers, relays and DHT of the config. The host must be closed even if it fails.
func (h *Host) Start() (err error) {
	if err := h.Addrs.listen(h.config.Listen, h.config.Ports); err != nil {
		return err
	}
	slog.Info("network started", "mode", h.Mode, "self", h.Key.Fingerprint(), "listening", address.Redact(h.Addrs.Own()))
	if err := h.punching.start(h.Tasks); err != nil {
		return err
	}
	offers := func(bool) []peer.AddrInfo { return nil }
	if h.Mode == Internet {
		if h.Directory, err = joinDHT(h); err != nil {
			return err
		}
		offers = h.Directory.relays
	}
	for _, p := range h.peers {
		h.Tasks.Go(func() { h.StayConnected(h.Tasks.Context(), p, math.MaxInt64, h.Connected) })
	}
	if h.Tunnel != nil {
		h.Tasks.Go(h.stayWithDesktop)
	}
	if h.Relays.used {
		h.Tasks.Go(h.showOut)
	}
	return h.Relays.start(h.Tasks, offers)
}

// Close ends the tasks, and every connection.
func (h *Host) Close() error {
	h.Tasks.Stop()
	if h.Directory != nil {
		h.Directory.close()
	}
	h.punching.close()
	return h.host.Close()
}

// ServeStreams handles a service's streams, at a limited rate for each peer.
func (h *Host) ServeStreams(service wire.Service, handle func(network.Stream, lockstep.Key)) {
	h.serveStreams(service, h.streams, handle)
}

func (e *Endpoint) serveStreams(service wire.Service, streams *pace.Limiter, handle func(network.Stream, lockstep.Key)) {
	e.host.SetStreamHandler(service.Protocol(), func(s network.Stream) {
		from := s.Conn().RemotePeer()
		key, err := address.KeyOf(from)
		if err != nil || !streams.Allow(from) {
			_ = s.ResetWithError(network.StreamRateLimited)
			e.Offend(from)
			return
		}
		_ = s.SetDeadline(time.Now().Add(wire.ExchangeTimeout))
		handle(s, key)
	})
}

// Serve answers a service's calls, each on a goroutine of its own. A call is closed when the function returns.
func (h *Host) Serve(service wire.Service, serve func(*wire.Call)) {
	h.ServeStreams(service, func(s network.Stream, from lockstep.Key) {
		c := wire.NewCall(h.Tasks.Context(), h.Endpoint, s, from)
		defer c.Close()
		serve(c)
	})
}

var errUnreachable = message.Errorf("that player cannot be reached")

// Call tries a peer for a while. The call is cut when the context ends.
func (h *Host) Call(ctx context.Context, to peer.ID, addrs func() []ma.Multiaddr, s wire.Service) (*wire.Call, error) {
	return h.CallIfSpoken(ctx, to, addrs, s, nil)
}

// CallIfSpoken is Call, but gives the error at once if the peer lacks the service. With none it tries on, as the peer
// may be starting.
func (h *Host) CallIfSpoken(
	ctx context.Context, to peer.ID, addrs func() []ma.Multiaddr, s wire.Service, unspoken error,
) (*wire.Call, error) {
	wait := DialTimeout
	if h.Relays.used {
		wait = CallPatience
	}
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for {
		var stream network.Stream
		err := h.Connect(patience, peer.AddrInfo{ID: to, Addrs: addrs()})
		if err == nil {
			stream, err = h.Open(patience, to, s)
		}
		switch {
		case err == nil:
			return h.call(ctx, stream)
		case wire.IsOtherVersion(err) && unspoken != nil:
			return nil, unspoken
		case wire.IsOtherVersion(err) && h.MismatchOf(to) != wire.SameVersion:
			return nil, wire.ErrNeedsUpdate
		case !pace.Sleep(patience, 2*RedialPause):
			return nil, cmp.Or(ctx.Err(), errUnreachable)
		}
	}
}

// Connect asks the DHT for other addresses if it fails, for the next try.
func (h *Host) Connect(ctx context.Context, to peer.AddrInfo) error {
	err := h.Reach(ctx, to)
	if err != nil && h.Mode == Internet {
		h.Directory.locate(to.ID)
	}
	return err
}

// StayConnected redials a peer, unless it is near enough, until the context ends, or the peer has been out of reach for
// too long.
func (h *Host) StayConnected(ctx context.Context, to peer.AddrInfo, patience time.Duration, nearEnough func(peer.ID) bool) {
	reached := time.Now()
	for wait := RedialPause; time.Since(reached) < patience; wait = min(2*wait, 2*time.Second) {
		if nearEnough(to.ID) || h.Connect(ctx, to) == nil {
			reached = time.Now()
		}
		if !pace.Sleep(ctx, wait) {
			return
		}
	}
}

// Reset hangs up on all but some peers, and has mDNS start again.
func (h *Host) Reset(except []peer.ID) {
	h.hangUp(except)
	if h.Mode == Internet && h.Directory.Alias() != h.Endpoint {
		h.Directory.Alias().hangUp(nil)
	}
	pace.Wake(h.woken)
}
