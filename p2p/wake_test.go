package p2p

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/p2p/net/swarm"

	"rookery/lockstep/session"
)

func TestAWokenNodeListensAgainAndKeepsOnlyTheConnectionsThatItHasHeardFrom(t *testing.T) {
	opponent, neighbour := startNode(t, Config{}), startNode(t, Config{})
	phone := startNode(t, Config{Peers: neighbour.Addrs()})
	link(t, opponent, phone)
	l := link(t, phone, opponent)
	await(t, l, session.Up)
	eventually(t, "the neighbour is met", func() bool { return phone.connected(neighbour.host.ID()) })
	conns, ports := phone.host.Network(), phone.Ports()
	idle, playing := conns.ConnsToPeer(neighbour.host.ID())[0], l.newest.Load().Conn()

	conns.(*swarm.Swarm).ListenClose(slices.DeleteFunc(slices.Clone(phone.listening), func(a multiaddr) bool { return isQUIC(a) || isCircuit(a) })...)
	phone.Wake(time.Second)
	if phone.Ports() != ports || idle.IsClosed() {
		t.Errorf("after a moment away the ports are %v, not %v, or a connection has closed", phone.Ports(), ports)
	}
	phone.Wake(time.Minute)
	if !idle.IsClosed() || playing.IsClosed() {
		t.Errorf("closed: the neighbour's %t, the opponent's %t", idle.IsClosed(), playing.IsClosed())
	}
	eventually(t, "the neighbour is met again", func() bool { return phone.connected(neighbour.host.ID()) })

	// A heartbeat may come between the two steps.
	eventually(t, "a silent opponent is hung up on", func() bool {
		if s := l.newest.Load(); s != nil {
			s.mu.Lock()
			s.heard = time.Now().Add(-time.Minute)
			s.mu.Unlock()
		}
		phone.Wake(time.Minute)
		return playing.IsClosed()
	})
	eventually(t, "the link is back", func() bool { s := l.newest.Load(); return s != nil && !s.Conn().IsClosed() })
}

func FuzzAnnouncedPeers(f *testing.F) {
	f.Add("dnsaddr=/ip4/192.168.1.5/tcp/4001/p2p/" + peerOf([32]byte{1}).String() + " ip=fd00::2")
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range announcedPeers(append(strings.Fields(text), "junk")) {
			if p.ID == "" {
				t.Errorf("%q names nobody", text)
			}
		}
	})
}
