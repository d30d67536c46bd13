package online_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"

	"rookery/lockstep"
	"rookery/ui/internal/rig"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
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
	bare, homes := bareExchange(b), [2]*services.Online{rig.Online(b), rig.Online(b)}
	timed := rig.Casual
	timed.Time = lockstep.TimeControl{Base: 600_000}
	var tables [2]*table.Table
	var ours, baseline []time.Duration
	random := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		if tables[0] == nil || tables[0].View().Result.Over() {
			_, id := rig.Seat(b, homes[0], homes[1], timed)
			tables = [2]*table.Table{rig.Open(b, homes[0], id), rig.Open(b, homes[1], id)}
		}
		side := rig.Await(b, tables[0], func(lockstep.View) bool { return true }).Lanes[0].Ply.Step.Next.Turn().Side()
		ply := rig.Await(b, tables[side], func(v lockstep.View) bool { return v.Lanes[0].CanAct[side] }).Lanes[0].Ply
		legal := ply.Step.Next.Legal(side)
		action := legal[random.IntN(len(legal))]

		start := time.Now()
		rig.Check(b, tables[side].Do(side, lockstep.Act{Action: action}))
		rig.Await(b, tables[side.Other()], func(v lockstep.View) bool { return v.Lanes[0].Ply.Number > ply.Number })
		ours = append(ours, time.Since(start))

		start = time.Now()
		bare()
		baseline = append(baseline, time.Since(start))
		for _, tbl := range tables {
			tbl.Take()
			if tbl.View().Result.Over() {
				tbl.Close()
			}
		}
	}
	median := func(d []time.Duration) float64 { return slices.Sorted(slices.Values(d))[len(d)/2].Seconds() * 1e6 }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours), "µs")
	b.ReportMetric(median(baseline), "baseline-µs")
	b.ReportMetric(median(ours)/median(baseline), "ratio")
}
