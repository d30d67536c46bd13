package mailbox_test

import (
	"bufio"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/lockstep"
	"rookery/p2p/internal/mailbox"
	"rookery/p2p/internal/p2ptest"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// relayVariable makes the test's program a relay, with the database that it names.
const relayVariable = "ROOKERY_TEST_RELAY"

const perSender, perAddressee, letterSize = 10, 100, 350

// runRelay prints its address, and ends with its input.
func runRelay(path string) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	r, err := reach.StartRelay(reach.RelayConfig{
		Identity: p2ptest.NewIdentity(), Listen: []string{p2ptest.OverQUIC}, Alone: true, MailPath: path,
	})
	if err != nil {
		panic(err)
	}
	addrs, _ := r.Addrs()
	fmt.Println(addrs[0])
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// A depot is a full relay in a process of its own, which did not do the filling.
type depot struct {
	*testing.B
	info             peer.AddrInfo
	pid              int
	leaves, collects []time.Duration
}

func fill(b *testing.B, path string, addressees []ed25519.PrivateKey) {
	b.Helper()
	box := mailbox.New(path, mailbox.RelayBytes, anybody)
	defer box.Close()
	for n := 0; n < len(addressees)*perAddressee; {
		var sender lockstep.Key
		var r mailbox.Request
		rand.Read(sender[:])
		for ; len(r.Leave) < perSender; n++ {
			to, sealed := lockstep.KeyOf(addressees[n%len(addressees)]), make([]byte, letterSize-50+n%101)
			r.Leave = append(r.Leave, mailbox.Letter{Peer: to, Slot: slot(n), Sealed: sealed})
		}
		_, err := box.Answer(sender, r)
		check(b, err)
	}
}

func startDepot(b *testing.B, addressees []ed25519.PrivateKey) *depot {
	b.Helper()
	path := filepath.Join(b.TempDir(), "mail.db")
	fill(b, path, addressees)
	relay := exec.CommandContext(b.Context(), os.Args[0])
	relay.Env = append(os.Environ(), relayVariable+"="+path)
	_, err := relay.StdinPipe()
	check(b, err)
	out, err := relay.StdoutPipe()
	check(b, err)
	check(b, relay.Start())
	b.Cleanup(func() { _ = relay.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	check(b, err)
	info, err := peer.AddrInfoFromString(strings.TrimSpace(line))
	check(b, err)
	return &depot{B: b, info: *info, pid: relay.Process.Pid}
}

// exchange has a player leave itself a letter, fetch all that it has, and clear the new one.
func (d *depot) exchange(h *reach.Host) {
	check(d, h.Connect(d.Context(), d.info))
	dial := func(ctx context.Context) (*wire.Call, error) { return h.CallConnected(ctx, d.info.ID, mailbox.Service) }
	began, found := time.Now(), 0
	_, err := mailbox.Leave(d.Context(), dial, []mailbox.Mail{{Peer: h.Key, Sealed: make([]byte, letterSize)}})
	left := time.Now()
	check(d, err)
	check(d, mailbox.Collect(d.Context(), dial, func(m mailbox.Mail) bool {
		found++
		return m.Peer == h.Key
	}))
	d.leaves, d.collects = append(d.leaves, left.Sub(began)), append(d.collects, time.Since(left))
	if found != perAddressee+1 {
		d.Fatalf("%d letters", found)
	}
}

func (d *depot) report(name string, timed int) {
	for what, times := range map[string][]time.Duration{"leave": d.leaves[:timed], "collect": d.collects[:timed]} {
		slices.Sort(times)
		d.ReportMetric(float64(times[timed/2].Microseconds()), name+what+"-µs")
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.pid))
	check(d, err)
	var kibibytes float64
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(peak, &kibibytes)
	check(d, err)
	d.ReportMetric(kibibytes*1024/1e6, name+"peak-MB")
}

// BenchmarkFullMailbox times a relay with 100,000 letters in turn with one of a tenth. Every letter is fetched before
// the memory is read, so that all of the file's pages count.
func BenchmarkFullMailbox(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("it reads /proc")
	}
	const turns = 5
	addressees := make([]ed25519.PrivateKey, 100_000/perAddressee)
	for i := range addressees {
		addressees[i] = p2ptest.NewIdentity()
	}
	few := len(addressees) / 10
	full, tenth := startDepot(b, addressees), startDepot(b, addressees[:few])
	for i, identity := range addressees {
		h := p2ptest.StartHost(b, reach.Config{Identity: identity, Listen: []string{p2ptest.OverQUIC}})
		if i < few {
			for range turns {
				full.exchange(h)
				tenth.exchange(h)
			}
		} else {
			full.exchange(h)
		}
		check(b, h.Close())
	}
	full.report("", few*turns)
	tenth.report("tenth-", few*turns)
	b.ReportMetric(0, "ns/op")
}
