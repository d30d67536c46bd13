package online_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"

	"rookery/ui/internal/rig"
)

// moveSize is about what a chess move takes, on the stream and on disk.
const moveSize = 200

// bareExchange gives the least that any store-then-send protocol must do: a synced append, a stream write, a synced append.
func bareExchange(b *testing.B) func() {
	b.Helper()
	var hosts [2]host.Host
	var files [2]*os.File
	for i := range hosts {
		var hostErr, fileErr error
		hosts[i], hostErr = libp2p.New(libp2p.ListenAddrStrings(rig.Loopback), libp2p.DisableRelay())
		files[i], fileErr = os.OpenFile(filepath.Join(b.TempDir(), "log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
		rig.Check(b, errors.Join(hostErr, fileErr))
		b.Cleanup(func() { _, _ = hosts[i].Close(), files[i].Close() })
	}
	appendTo := func(file *os.File, data []byte) error {
		_, err := file.Write(data)
		return errors.Join(err, file.Sync())
	}
	stored := make(chan error)
	hosts[1].SetStreamHandler("/bare", func(s network.Stream) {
		for data := make([]byte, moveSize); ; {
			if _, err := io.ReadFull(s, data); err != nil {
				return
			}
			stored <- appendTo(files[1], data)
		}
	})
	rig.Check(b, hosts[0].Connect(b.Context(), *host.InfoFromHost(hosts[1])))
	s, err := hosts[0].NewStream(b.Context(), hosts[1].ID(), "/bare")
	rig.Check(b, err)
	data := make([]byte, moveSize)
	return func() {
		rig.Check(b, appendTo(files[0], data))
		_, err := s.Write(data)
		rig.Check(b, errors.Join(err, <-stored))
	}
}

// BenchmarkActionToEvent times a move from one player's Do to the other's update, taking turns with the baseline.
func BenchmarkActionToEvent(b *testing.B) {
	bare, move := bareExchange(b), rig.MoveTimer(b, rig.Online(b), rig.Online(b))
	var ours, baseline []time.Duration
	for b.Loop() {
		ours = append(ours, move())
		start := time.Now()
		bare()
		baseline = append(baseline, time.Since(start))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rig.Median(ours), "µs")
	b.ReportMetric(rig.Median(baseline), "baseline-µs")
	b.ReportMetric(rig.Median(ours)/rig.Median(baseline), "ratio")
}
