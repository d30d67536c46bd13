package rig

import (
	"bytes"
	"compress/gzip"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/services"
	"rookery/ui/internal/serving"
	"rookery/ui/internal/table"
)

// Page stands in for what make page builds.
func Page() fstest.MapFS {
	var program bytes.Buffer
	w := gzip.NewWriter(&program)
	_, _ = w.Write([]byte("\x00asm")) // a buffer takes all
	_ = w.Close()
	return fstest.MapFS{
		"index.html":    {Data: []byte(`<body data-room="${room}" data-size="${size}">${code}`)},
		"built/code.gz": {Data: program.Bytes()}, "built/memory.gz": {Data: program.Bytes()},
	}
}

// Serve lets guests join a network, and gives the page's address.
func Serve(tb testing.TB, n *services.Online) string {
	tb.Helper()
	n.Serving.Page = Page()
	Check(tb, n.Serving.Serve(serving.Options{Port: new(uint16)}))
	return n.Serving.Status().URL()
}

// Guest takes a home online through a tunnel, as a browser does.
func Guest(tb testing.TB, h *home.Home, url string) *services.Online {
	tb.Helper()
	n, err := services.Connect(h, netconf.Config{Tunnel: url + "/tunnel"})
	Check(tb, err)
	n.Challenges.Want()
	tb.Cleanup(n.Close)
	return n
}

// MoveTimer gives a function that plays a random move between two homes, and times it from one's Do to the other's update.
func MoveTimer(tb testing.TB, host, guest *services.Online) func() time.Duration {
	tb.Helper()
	timed := Casual
	timed.Time = lockstep.TimeControl{Base: 600_000}
	var tables [2]*table.Table
	random := rand.New(rand.NewPCG(1, 2))
	return func() time.Duration {
		if tables[0] == nil || tables[0].View().Result.Over() {
			_, id := Seat(tb, host, guest, timed)
			tables = [2]*table.Table{Open(tb, host, id), Open(tb, guest, id)}
		}
		side := Await(tb, tables[0], func(lockstep.View) bool { return true }).Lanes[0].Ply.Step.Next.Turn().Side()
		ply := Await(tb, tables[side], func(v lockstep.View) bool { return v.Lanes[0].CanAct[side] }).Lanes[0].Ply
		legal := ply.Step.Next.Legal(side)
		action := legal[random.IntN(len(legal))]

		start := time.Now()
		Check(tb, tables[side].Do(side, lockstep.Act{Action: action}))
		Await(tb, tables[side.Other()], func(v lockstep.View) bool { return v.Lanes[0].Ply.Number > ply.Number })
		taken := time.Since(start)
		for _, t := range tables {
			t.Take()
			if t.View().Result.Over() {
				t.Close()
			}
		}
		return taken
	}
}

// Median is in microseconds.
func Median(d []time.Duration) float64 {
	return slices.Sorted(slices.Values(d))[len(d)/2].Seconds() * 1e6
}
