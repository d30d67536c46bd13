package lend

import (
	"context"
	"crypto/ed25519"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/lockstep/canon"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/lobby"
	"rookery/p2p/internal/p2ptest"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/tunnel"
)

func TestMain(m *testing.M) { p2ptest.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var loopback = netip.MustParseAddr("127.0.0.1")

// A desktop lends ports, and has a lobby that the test makes up.
type desktop struct {
	*testing.T
	*Lender
	url   string
	lobby atomic.Pointer[[]lobby.Player]
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	d := &desktop{T: t}
	d.lists()
	var err error
	d.Lender, err = New(p2ptest.StartHost(t, reach.Config{}), func() []lobby.Player {
		return append([]lobby.Player{}, *d.lobby.Load()...)
	}, "")
	check(t, err)
	server := httptest.NewServer(d.Lender)
	t.Cleanup(server.Close)
	t.Cleanup(d.Close)
	d.url = server.URL
	return d
}

func (d *desktop) lists(players ...lobby.Player) { d.lobby.Store(&players) }

// A caller speaks the tunnel by hand.
type caller struct {
	*testing.T
	*websocket.Conn
	loan tunnel.Loan
}

func (c *caller) write(message []byte) {
	check(c.T, c.Write(c.Context(), websocket.MessageBinary, message))
}

// next passes over heartbeats, and gives no kind at the end.
func (c *caller) next() (tunnel.Kind, []byte) {
	ctx, cancel := context.WithTimeout(c.Context(), 20*time.Second)
	defer cancel()
	for {
		_, message, err := c.Read(ctx)
		check(c.T, ctx.Err())
		if kind, body := tunnel.Split(message); err != nil || kind != tunnel.Heartbeat {
			return kind, body
		}
	}
}

func (d *desktop) answer(proof func(challenge []byte) []byte) (*caller, tunnel.Kind) {
	d.Helper()
	conn, _, err := websocket.Dial(d.Context(), d.url, nil)
	check(d.T, err)
	c := &caller{T: d.T, Conn: conn}
	d.Cleanup(func() { _ = conn.CloseNow() })
	_, challenge := c.next()
	c.write(tunnel.Proof.With(proof(challenge)))
	kind, body := c.next()
	c.loan, _ = canon.Read[tunnel.Loan](body) // the kind says if there is none
	return c, kind
}

func proofOf(identity ed25519.PrivateKey) func([]byte) []byte {
	return func(challenge []byte) []byte { return lockstep.State(identity, tunnel.Topic, challenge) }
}

func (d *desktop) call(identity ed25519.PrivateKey) *caller {
	d.Helper()
	c, kind := d.answer(proofOf(identity))
	if kind != tunnel.Lent {
		d.Fatalf("the answer is %d", kind)
	}
	return c
}

func (c *caller) at() netip.AddrPort { return netip.AddrPortFrom(loopback, c.loan.Port) }

// reaches also shows that nothing else has come to the other before.
func (c *caller) reaches(other *caller) {
	c.Helper()
	c.write(tunnel.PackDatagram(other.at(), []byte("hello")))
	kind, body := other.next()
	from, datagram, _ := tunnel.UnpackDatagram(kind.With(body))
	if from != c.at() || string(datagram) != "hello" {
		c.Fatalf("%.20q has come from %v", datagram, from)
	}
}

func TestAGuestReachesAPlayerOnlyWhileThatIsInTheLobby(t *testing.T) {
	d, player := newDesktop(t), p2ptest.StartHost(t, reach.Config{Listen: []string{p2ptest.OverQUIC}})
	guest := p2ptest.StartHost(t, reach.Config{Tunnel: d.url})
	p2ptest.Eventually(t, "the guest reaches the desktop", func() bool { return guest.Connected(d.host.ID()) })
	if guest.DialNow(t.Context(), p2ptest.Info(player), time.Second) == nil ||
		player.DialNow(t.Context(), p2ptest.Info(guest), time.Second) == nil {
		t.Fatal("a peer outside the lobby has met the guest")
	}
	d.lists(lobby.Player{Key: player.Key, Addrs: player.Addrs.Own()})
	check(t, player.DialNow(t.Context(), p2ptest.Info(guest), reach.DialTimeout))
	d.lists()
	p2ptest.Eventually(t, "the player is out of reach", func() bool {
		return guest.Ping(t.Context(), player.ID(), time.Second) != nil
	})
}

func TestAnAddressThatIsOnlyAnnouncedGetsNothingFromAGuestAndGivesItNothing(t *testing.T) {
	d, identity := newDesktop(t), p2ptest.NewIdentity()
	c, other := d.call(identity), d.call(p2ptest.NewIdentity())
	printer, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(loopback, 0)))
	check(t, err)
	defer func() { _ = printer.Close() }()
	at := printer.LocalAddr().(*net.UDPAddr).AddrPort()
	d.lists(lobby.Player{Key: lockstep.KeyOf(identity), Addrs: []ma.Multiaddr{address.OfQUIC(at)}})

	c.write(tunnel.PackDatagram(at, []byte("print this")))
	_, err = printer.WriteToUDPAddrPort([]byte("out of paper"), c.at())
	check(t, errors.Join(err, printer.SetReadDeadline(time.Now().Add(2*probePatience))))
	for buffer := make([]byte, 2048); ; {
		_, from, err := printer.ReadFromUDPAddrPort(buffer)
		if err != nil {
			break
		}
		if from == c.at() {
			t.Fatal("the guest's datagram was passed")
		}
	}
	other.reaches(c)
}

func TestABadMessageClosesThatGuestAlone(t *testing.T) {
	d := newDesktop(t)
	a, b := d.call(p2ptest.NewIdentity()), d.call(p2ptest.NewIdentity())
	for name, message := range map[string][]byte{
		"empty": {}, "of no kind": {99, 1, 2, 3, 4, 5, 6, 7}, "cut short": tunnel.Datagram.With([]byte{127, 0}),
		"with no datagram": tunnel.PackDatagram(b.at(), nil),
		"too long":         tunnel.PackDatagram(b.at(), make([]byte, tunnel.MaxDatagram+1)),
	} {
		c := d.call(p2ptest.NewIdentity())
		c.write(message)
		if kind, _ := c.next(); kind != 0 {
			t.Errorf("a message that is %s is answered with %d", name, kind)
		}
		a.reaches(b)
	}
}

func TestAGuestGetsItsPortBackAndNobodyElseDoes(t *testing.T) {
	d, identity := newDesktop(t), p2ptest.NewIdentity()
	var overheard []byte
	first, _ := d.answer(func(challenge []byte) []byte {
		overheard = proofOf(identity)(challenge)
		return overheard
	})
	if _, kind := d.answer(func([]byte) []byte { return overheard }); kind != 0 {
		t.Errorf("an old proof is answered with %d", kind)
	}
	other := d.call(p2ptest.NewIdentity())
	other.reaches(first)
	second := d.call(identity)
	if kind, _ := first.next(); kind != 0 || second.at() != first.at() {
		t.Errorf("the port went from %v to %v, and the first tunnel got %d", first.at(), second.at(), kind)
	}
	other.reaches(second)
}

func TestAPageOfAnotherOriginIsRefused(t *testing.T) {
	d := newDesktop(t)
	_, response, err := websocket.Dial(t.Context(), d.url,
		&websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://example.org"}}})
	if err == nil || response.StatusCode != http.StatusForbidden {
		t.Errorf("%v, %v", response, err)
	}
}

func TestGuestsAreCappedForEachDeviceAndInAll(t *testing.T) {
	d := newDesktop(t)
	for range maxPerAddress {
		d.call(p2ptest.NewIdentity())
	}
	if _, response, err := websocket.Dial(t.Context(), d.url, nil); err == nil ||
		response.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("%v, %v", response, err)
	}
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.RemoteAddr = "192.168.1.9:1"
		d.ServeHTTP(w, r)
	}))
	t.Cleanup(elsewhere.Close)
	for d.url = elsewhere.URL; d.Guests() < MaxGuests; {
		d.call(p2ptest.NewIdentity())
	}
	if _, kind := d.answer(proofOf(p2ptest.NewIdentity())); kind != tunnel.Full {
		t.Errorf("one more is answered with %d", kind)
	}
}

func TestAFloodIsPassedAtTheLimitedRate(t *testing.T) {
	d := newDesktop(t)
	flooder, victim := d.call(p2ptest.NewIdentity()), d.call(p2ptest.NewIdentity())
	flooder.reaches(victim)
	began := time.Now()
	for range 4 * datagramBurst {
		flooder.write(tunnel.PackDatagram(victim.at(), []byte("x")))
	}
	for count := 1.0; count <= 2*datagramBurst; count++ {
		victim.next()
		if allowed := datagramBurst + datagramsPerSecond*time.Since(began).Seconds(); count > allowed+1 {
			t.Fatalf("%v datagrams have come, and %v are allowed", count, allowed)
		}
	}
}
