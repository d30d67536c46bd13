//go:build lab

package lab

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// publicNet is reserved, so it belongs to nobody, yet libp2p counts it as public.
const publicNet = "192.0.0."

// A world is a small internet: one switch, with public hosts and home routers on it.
type world struct {
	testing.TB
	backbone host
	last     int // of the public addresses given out
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	return worldFor(t)
}

func worldFor(tb testing.TB) *world {
	tb.Helper()
	return &world{tb, newSwitch(tb), 64}
}

func (w *world) nextAddress() string {
	w.last++
	return fmt.Sprint(publicNet, w.last)
}

func (w *world) publicHost() host { return newHost(w).plug(w.backbone, "eth0", w.nextAddress()+"/26") }

type relay struct {
	*process
	host
	addrs []string
}

// relay starts one on a public host. It joins no DHT but the world's own.
func (w *world) relay(args ...string) *relay {
	r := &relay{host: w.publicHost()}
	r.start(args...)
	return r
}

func (r *relay) start(args ...string) {
	r.process = r.cli(append([]string{"relay", "--network", "manual"}, args...)...)
	r.await(`]}`)
	var listening struct{ Addrs []string }
	check(r.host, json.Unmarshal([]byte(r.printed()), &listening))
	r.addrs = listening.Addrs
}

func (r *relay) ip() string { return strings.Split(r.addrs[0], "/")[2] }

// as gives the relay's addresses after a flag.
func (r *relay) as(flag string) (args []string) {
	for _, addr := range r.addrs {
		args = append(args, flag, addr)
	}
	return args
}

// A household is one device behind a home router.
type household struct {
	host
	router       host
	wan, gateway string
}

// The kinds of router, as the flags of their masquerading.
const (
	ordinary  = ""
	symmetric = "fully-random"
)

func (w *world) household(kind string) *household {
	h := &household{router: newHost(w), wan: w.nextAddress()}
	h.router.plug(w.backbone, "wan", h.wan+"/26")
	return h.furnish(w, kind)
}

func (h *household) furnish(w *world, kind string) *household {
	h.host = newHost(w)
	lan := fmt.Sprint("192.168.", w.last, ".")
	ip(w, "-n %s link add lan type veth peer name eth0 netns %s", h.router.namespace, h.namespace)
	h.gateway = lan + "1"
	h.router.address("lan", lan+"1/24")
	h.address("eth0", lan+"2/24")
	ip(w, "-n %s route add default via %s1", h.namespace, lan)
	ip(w, "netns exec %s sysctl -qw net.ipv4.ip_forward=1", h.router.namespace)
	// Unsolicited packets are dropped before they are tracked. A tracked one would take the port that a hole punch needs.
	h.router.nft(`table ip home {
		chain input { type filter hook input priority 0; iifname wan drop; }
		chain forward { type filter hook forward priority 0; iifname wan ct status dnat accept;
			iifname wan ct state != { established, related } drop; }
		chain mappings { type nat hook prerouting priority -100; }
		chain nat { type nat hook postrouting priority 100; oifname wan masquerade ` + kind + `; }
	}`)
	return h
}

func (h host) nft(rules string) {
	h.Helper()
	command(h, "ip", "netns", "exec", h.namespace, "nft",
		strings.ReplaceAll(strings.ReplaceAll(rules, "}\n", "};"), "\n", " "))
}

// block drops the packets that match, without a word to either end, until mend.
func (h host) block(match string) {
	h.nft(fmt.Sprintf(`table inet cut {
		chain in { type filter hook prerouting priority -300; iifname != lo %s drop; }
		chain out { type filter hook postrouting priority 300; oifname != lo %[1]s drop; }
	}`, match))
}

func (h host) mend() { h.nft("delete table inet cut") }

// watch tells whether no packet with one of the matches has left the household since.
func (h *household) watch(matches ...string) (quiet func() bool) {
	h.router.nft("table ip watch { chain forward { type filter hook forward priority -10; oifname wan " +
		strings.Join(matches, " counter; oifname wan ") + " counter; }\n}")
	return func() bool {
		return strings.Count(command(h, "ip", "netns", "exec", h.router.namespace, "nft", "list table ip watch"),
			"packets 0 ") == len(matches)
	}
}

// renumber gives the router another public address, as a provider does.
func (h *household) renumber(w *world) {
	ip(w, "-n %s address flush dev wan", h.router.namespace)
	h.wan = w.nextAddress()
	h.router.address("wan", h.wan+"/26")
}

// inside runs a function on a thread in the host's namespace. What it opens stays there.
func (h host) inside(f func() error) {
	h.Helper()
	result := make(chan error)
	go func() {
		// The thread is never unlocked, so it ends with this goroutine.
		runtime.LockOSThread()
		namespace, err := os.Open("/run/netns/" + h.namespace)
		if err == nil {
			defer namespace.Close()
			if err = unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET); err == nil {
				err = f()
			}
		}
		result <- err
	}()
	check(h, <-result)
}

func (h host) tap(device string) (file *os.File) {
	h.inside(func() error {
		fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
		request, _ := unix.NewIfreq(device)
		request.SetUint16(unix.IFF_TAP | unix.IFF_NO_PI)
		if err == nil {
			err = unix.IoctlIfreq(fd, unix.TUNSETIFF, request)
		}
		file = os.NewFile(uintptr(fd), device)
		return err
	})
	h.Cleanup(func() { file.Close() })
	return file
}

// farHousehold is on a line that delays and loses packets, each way. Not every kernel has netem, so the test carries
// them itself.
func (w *world) farHousehold(kind string, delay time.Duration, loss float64) *household {
	h := &household{router: newHost(w), wan: w.nextAddress()}
	near, far := h.router.tap("wan"), w.backbone.tap(h.router.namespace)
	ip(w, "-n %s link set %s up master bridge0", w.backbone.namespace, h.router.namespace)
	h.router.address("wan", h.wan+"/26")
	carry := func(from, to *os.File) {
		const ipv4 = 0x0800
		type packet struct {
			data []byte
			due  time.Time
		}
		line := make(chan packet, 10_000)
		defer close(line)
		go func() {
			for p := range line {
				time.Sleep(time.Until(p.due))
				_, _ = to.Write(p.data) // it is only one more loss
			}
		}()
		for {
			data := make([]byte, 2048)
			n, err := from.Read(data)
			switch {
			case err != nil:
				return
			case binary.BigEndian.Uint16(data[12:]) != ipv4:
				// A real router's neighbour is not at the far end of the line.
				_, _ = to.Write(data[:n])
			case rand.Float64() >= loss:
				line <- packet{data[:n], time.Now().Add(delay)}
			}
		}
	}
	go carry(near, far)
	go carry(far, near)
	return h.furnish(w, kind)
}
