// Package lend is the desktop's end of the tunnels: it lends each guest a UDP port, and passes datagrams between that
// and the peers of its own lobby. It reads no datagram, and serves no file.
package lend

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"

	"github.com/coder/websocket"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/lobby"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/tunnel"
)

const (
	// MaxGuests is under the 64 connections that a peer takes from one address, which all guests share.
	MaxGuests = 48
	// maxPerAddress keeps one device from taking every place, but lets in the phones behind a repeater.
	// It counts those too that have yet to name a key.
	maxPerAddress = 32
)

// A Lender is the http.Handler of the tunnels. Its methods are safe for concurrent use.
type Lender struct {
	// Bind is where the host itself listens, and so all that guests may be offered.
	Bind netip.Addr

	host  *reach.Host
	room  string
	vet   *vetter
	tasks *pace.Group

	mu      sync.Mutex
	callers map[netip.Addr]int
	guests  map[lockstep.Key]*guest
}

var errNoQUIC = message.Errorf("phones need QUIC on IPv4: listen on an address like /ip4/0.0.0.0/udp/0/quic-v1")

// New lends ports on a host that has started, until Close.
func New(h *reach.Host, players func() []lobby.Player, room string) (_ *Lender, err error) {
	l := &Lender{host: h, room: room, callers: map[netip.Addr]int{}, guests: map[lockstep.Key]*guest{}}
	for _, addr := range h.Network().ListenAddresses() {
		if at, isQUIC := address.QUICOf(addr); isQUIC && (!l.Bind.IsValid() || l.Bind.IsLoopback()) {
			l.Bind = at.Addr()
		}
	}
	if !l.Bind.IsValid() {
		return nil, errNoQUIC
	}
	l.tasks = pace.NewGroup(context.Background())
	if l.vet, err = newVetter(h, l.tasks, l.Bind, l.isOwn, players); err != nil {
		return nil, err
	}
	h.Addrs.Lending.Store(true)
	return l, nil
}

// own lists where the host itself can be reached, the likeliest first.
func (l *Lender) own() (list []netip.AddrPort) {
	for _, addr := range l.host.Addrs.Own() {
		at, isQUIC := address.QUICOf(addr)
		if isQUIC && address.IsLocal(addr) && (l.Bind.IsUnspecified() || at.Addr() == l.Bind) {
			list = append(list, at)
		}
	}
	return list
}

// IPs lists where guests can reach this device, the likeliest first. It has loopback only for want of any other.
func (l *Lender) IPs() (ips []netip.Addr) {
	for _, at := range l.own() {
		if len(ips) == 0 || !at.Addr().IsLoopback() {
			ips = append(ips, at.Addr())
		}
	}
	return ips
}

// isOwn reports the host's own port, or a guest's.
func (l *Lender) isOwn(at netip.AddrPort) bool {
	own := l.own()
	if !slices.ContainsFunc(own, func(o netip.AddrPort) bool { return o.Addr() == at.Addr() }) {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, g := range l.guests {
		if g.port == at.Port() {
			return true
		}
	}
	return slices.Contains(own, at)
}

func (l *Lender) loan(port uint16) tunnel.Loan {
	loan := tunnel.Loan{Desktop: l.host.Key, Port: port, Room: l.room}
	if own := l.own(); len(own) > 0 {
		loan.DesktopPort = own[0].Port()
	}
	for _, ip := range l.IPs() {
		loan.IPs = append(loan.IPs, ip.As4())
	}
	return loan
}

// Guests counts those who hold a port.
func (l *Lender) Guests() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.guests)
}

// ServeHTTP refuses a page of another origin.
func (l *Lender) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	caller, _ := netip.ParseAddrPort(r.RemoteAddr) // those without one share their places
	done := make(chan struct{})
	defer close(done)
	if !l.enter(caller.Addr(), done) {
		http.Error(w, "too many guests", http.StatusServiceUnavailable)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }() // it may be closed already
	g := newGuest(conn, l.vet)
	key, err := g.identify(l.tasks.Context())
	if err == nil {
		err = l.seat(key, g)
	}
	if errors.Is(err, errFull) {
		g.part(tunnel.Full)
	}
	if err != nil {
		slog.Debug("guest refused", "cause", err)
		return
	}
	defer l.unseat(key, g)
	slog.Info("guest joined", "guest", key.Fingerprint(), "port", g.port)
	err = g.carry(l.tasks.Context(), l.loan(g.port))
	slog.Info("guest left", "guest", key.Fingerprint(), "cause", err)
}

// enter counts a caller until it is done.
func (l *Lender) enter(from netip.Addr, done <-chan struct{}) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tasks.Context().Err() != nil || l.callers[from] == maxPerAddress || len(l.callers) > 2*MaxGuests {
		return false
	}
	l.callers[from]++
	l.tasks.Go(func() {
		<-done
		l.mu.Lock()
		defer l.mu.Unlock()
		l.callers[from]--
		if l.callers[from] == 0 {
			delete(l.callers, from)
		}
	})
	return true
}

var errFull = errors.New("there is no room")

// seat takes the port from an earlier tunnel of the same key, which a reload or a lost signal leaves behind.
func (l *Lender) seat(key lockstep.Key, g *guest) (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if earlier := l.guests[key]; earlier != nil {
		_ = earlier.socket.Close() // which ends that tunnel
		delete(l.guests, key)
	}
	if len(l.guests) == MaxGuests {
		return errFull
	}
	for _, g.port = range tunnel.PortsOf(l.host.Key, key) {
		g.socket, err = net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(l.Bind, g.port)))
		if err == nil {
			l.guests[key] = g
			return nil
		}
	}
	return errors.Join(errFull, err)
}

func (l *Lender) unseat(key lockstep.Key, g *guest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.guests[key] == g {
		delete(l.guests, key)
	}
}

// Close bids the guests farewell.
func (l *Lender) Close() {
	l.host.Addrs.Lending.Store(false)
	l.mu.Lock()
	l.tasks.Cancel()
	l.mu.Unlock()
	l.tasks.Stop()
	l.vet.close()
}

// IsLocal reports an address on this device's own networks.
func IsLocal(ip netip.Addr) bool { return address.IsLocal(address.OfQUIC(netip.AddrPortFrom(ip, 0))) }
