package lobby

import (
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/p2p/transport/quicreuse"
	"github.com/marcopolo/simnet"
	"github.com/quic-go/quic-go"

	"rookery/lockstep"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/p2ptest"
	"rookery/p2p/internal/reach"
)

// A hall is whole nodes that speak QUIC over a simulated network.
type hall struct {
	nodes  []node
	cables []*cable
	ears   []*ear
}

// A cable counts a node's bytes both ways, with their IP and UDP headers.
type cable struct {
	net.PacketConn
	ip    net.IP
	bytes atomic.Int64
	cut   atomic.Bool
	quic  *quicreuse.ConnManager // libp2p leaves it to whoever made it to close it
}

func (w *cable) carryQUIC(reset quic.StatelessResetKey, token quic.TokenGeneratorKey) (_ *quicreuse.ConnManager, err error) {
	w.quic, err = quicreuse.NewConnManager(reset, token,
		quicreuse.OverrideSourceIPSelector(func() (quicreuse.SourceIPSelector, error) { return w, nil }),
		quicreuse.OverrideListenUDP(func(string, *net.UDPAddr) (net.PacketConn, error) { return w, nil }))
	return w.quic, err
}

const packetHeaders = 28

func (w *cable) WriteTo(p []byte, to net.Addr) (int, error) {
	w.bytes.Add(int64(len(p) + packetHeaders))
	if w.cut.Load() {
		return len(p), nil
	}
	return w.PacketConn.WriteTo(p, to)
}

func (w *cable) ReadFrom(p []byte) (int, net.Addr, error) {
	for {
		if n, from, err := w.PacketConn.ReadFrom(p); err != nil || !w.cut.Load() {
			w.bytes.Add(int64(n + packetHeaders))
			return n, from, err
		}
	}
}

func (w *cable) SetReadBuffer(int) error  { return nil }
func (w *cable) SetWriteBuffer(int) error { return nil }

func (w *cable) PreferredSourceIPForDestination(*net.UDPAddr) (net.IP, error) { return w.ip, nil }

// An ear notes when its lobby last changed.
type ear struct {
	deaf
	at atomic.Pointer[time.Time]
}

func (e *ear) LobbyChanged() { e.at.Store(new(time.Now())) }

// newHall has links like a fair Wi-Fi's. In the place of mDNS, each newcomer and the greeters are told of each other.
func newHall(tb testing.TB, size int) *hall {
	tb.Helper()
	const latency, bitsPerSecond, arrivals = 10 * time.Millisecond, 20_000_000, 250 * time.Millisecond
	link, h := simnet.LinkSettings{BitsPerSecond: bitsPerSecond}, &hall{}
	network := &simnet.Simnet{LatencyFunc: simnet.StaticLatency(latency)}
	tb.Cleanup(network.Close)
	for i := range size {
		w := &cable{ip: net.IPv4(10, 77, byte(i/250), byte(1+i%250))}
		w.PacketConn = network.NewEndpoint(&net.UDPAddr{IP: w.ip, Port: 4001},
			simnet.NodeBiDiLinkSettings{Downlink: link, Uplink: link})
		h.cables, h.ears = append(h.cables, w), append(h.ears, &ear{})
	}
	network.Start()
	var finders []*finder
	var following sync.WaitGroup
	tb.Cleanup(func() {
		for i := range h.nodes {
			_, _ = h.cables[i].quic.Close(), h.cables[i].Close()
		}
		following.Wait()
	})
	for i, w := range h.cables {
		listen := []string{fmt.Sprintf("/ip4/%v/udp/4001/quic-v1", w.ip)}
		n := join(tb, reach.Config{Listen: listen, Simulated: libp2p.QUICReuse(w.carryQUIC)}, "", h.ears[i])
		n.Tasks.Go(n.gossip.keepNeighbours)
		n.Announce(Status{Name: fmt.Sprint("Player number ", i)})
		h.nodes, finders = append(h.nodes, n), append(finders, newFinder(n.view))
		for _, j := range rand.Perm(i) {
			if greeter := h.nodes[j]; greeter.view.greets() {
				following.Go(func() { finders[i].follow(p2ptest.Info(greeter.Host)) })
				following.Go(func() { finders[j].follow(p2ptest.Info(n.Host)) })
			}
		}
		time.Sleep(arrivals)
	}
	// All stop before any closes, or the rest would keep redialling.
	tb.Cleanup(func() {
		for _, n := range h.nodes {
			n.Tasks.Cancel()
		}
	})
	return h
}

// seeing counts the nodes that list so many others.
func (h *hall) seeing(others int) (count int) {
	for _, n := range h.nodes {
		if n.view.roster.count((*sighting).nearby) == others {
			count++
		}
	}
	return count
}

func (h *hall) idleTraffic(span time.Duration) (kilobytesPerSecond []float64) {
	for _, w := range h.cables {
		w.bytes.Store(0)
	}
	time.Sleep(span)
	for _, w := range h.cables {
		kilobytesPerSecond = append(kilobytesPerSecond, float64(w.bytes.Load())/1000/span.Seconds())
	}
	slices.Sort(kilobytesPerSecond)
	return kilobytesPerSecond
}

// spread is how long a seek takes to reach 99% of the others.
func (h *hall) spread(b *testing.B, from int) time.Duration {
	b.Helper()
	author := h.nodes[from]
	seek := Seek{Token: circle.NewToken(), Conditions: lockstep.Conditions{Game: "standard", Version: 1}}
	began := time.Now()
	author.Announce(Status{Name: "Seeker", Seeks: []Seek{seek}})
	time.Sleep(2 * time.Second)
	var delays []time.Duration
	for i, n := range h.nodes {
		if s, _ := n.view.roster.find(author.Key); s.listed && len(s.Status.Seeks) == 1 &&
			s.Status.Seeks[0].Token == seek.Token {
			delays = append(delays, h.ears[i].at.Load().Sub(began))
		}
	}
	wanted := (99*(len(h.nodes)-1) + 99) / 100
	slices.Sort(delays)
	if len(delays) < wanted {
		b.Fatalf("the seek reached only %d in 2 s", len(delays))
	}
	return delays[wanted-1]
}

// All the nodes share this machine's processors, and the time is the real one.
func BenchmarkHall(b *testing.B) {
	for _, size := range []int{20, 200} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			h := newHall(b, size)
			p2ptest.Eventually(b, "everybody sees everybody", func() bool { return h.seeing(size-1) == size })
			time.Sleep(10 * time.Second)
			traffic := h.idleTraffic(30 * time.Second)
			var spreads []time.Duration
			for b.Loop() {
				spreads = append(spreads, h.spread(b, rand.IntN(size)))
			}
			slices.Sort(spreads)
			if h.seeing(size-1) != size {
				b.Error("somebody has dropped out")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(traffic[size/2], "idle-KB/s")
			b.ReportMetric(traffic[size-1], "worst-idle-KB/s")
			b.ReportMetric(spreads[len(spreads)/2].Seconds()*1000, "seek-ms")
			b.ReportMetric(spreads[len(spreads)-1].Seconds()*1000, "worst-seek-ms")
		})
	}
}
