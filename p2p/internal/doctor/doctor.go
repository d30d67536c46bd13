// Package doctor checks a network under a throw-away identity, and says what to do about it. It knows no lobby or match.
package doctor

import (
	"context"
	"crypto/ed25519"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"rookery/engine/message"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/reach"
	"rookery/p2p/internal/wire"
)

// A Verdict is how a check turned out.
type Verdict string

// The verdicts.
const (
	Works   Verdict = "ok"
	Limited Verdict = "limited" // play is possible, or may be
	Fails   Verdict = "failed"
	Skipped Verdict = "skipped"
)

// A Finding is the result of one check of the network.
type Finding struct {
	Check   string // multicast, relays, reachability or port_mapping; in a guest, tunnel
	Verdict Verdict
	Detail  string
	// DetailMessage is Detail, for a catalogue.
	DetailMessage message.Message
	Advice        string // a fixed text, or empty if there is nothing to do
}

func finding(v Verdict, detail message.Message, advice string) Finding {
	return Finding{Verdict: v, Detail: detail.String(), DetailMessage: detail, Advice: advice}
}

// A doctor is a host with an identity of its own, which takes no part in the lobby.
type doctor struct {
	host    *reach.Host
	room    string
	started time.Time
	prober  *reach.Prober // if relays are in use

	mu     sync.Mutex
	nearby []peer.AddrInfo
}

type check struct {
	name string
	run  func(context.Context) Finding
}

// Examine checks the network of a room, given by its tag, and reports each finding as it is made.
func Examine(ctx context.Context, config reach.Config, room string, report func(Finding)) error {
	_, identity, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	listen, err := address.Parse(config.Listen)
	if err != nil {
		return err
	}
	for i, addr := range listen {
		listen[i] = reach.AnyPort(addr)
	}
	config.Identity, config.ThrowAway, config.Listen, config.Ports = identity, true, address.Texts(listen), reach.Ports{}
	d := &doctor{room: room, started: time.Now()}
	if d.host, err = reach.New(config); err != nil {
		return err
	}
	defer func() { _ = d.host.Close() }() // it holds nothing that lasts
	if d.host.Relays.InUse() {
		if d.prober, err = reach.NewProber(d.host.Endpoint); err != nil {
			return err
		}
		defer d.prober.Close()
	}
	ServeClock(d.host)
	if err := d.host.Start(); err != nil {
		return err
	}
	checks := []check{{"tunnel", d.checkTunnel}}
	// The constant keeps these out of the page's download.
	if d.host.Tunnel == nil && runtime.GOOS != "js" {
		checks = []check{
			{"multicast", d.checkMulticast}, {"relays", d.checkRelays},
			{"port_mapping", d.checkMapping}, {"reachability", d.checkReachability},
		}
	}
	for _, check := range checks {
		if found := check.run(ctx); ctx.Err() == nil {
			found.Check = check.name
			slog.Info("network checked", "check", found.Check, "verdict",
				found.Verdict, "detail", address.Redact(found.Detail))
			report(found)
		}
	}
	return ctx.Err()
}

// The clock service answers with one value: the milliseconds since 1970.
const clockService wire.Service = "clock"

// ServeClock lets other doctors compare their clocks with this one.
func ServeClock(h *reach.Host) {
	h.Serve(clockService, func(c *wire.Call) { _ = wire.Send(c, time.Now().UnixMilli()) }) // the asker does without
}

// widestGap is the most by which a connected peer's clock differs from this one.
func widestGap(ctx context.Context, e *reach.Endpoint, peers []peer.AddrInfo) (gap time.Duration) {
	for _, p := range peers {
		c, err := e.CallConnected(ctx, p.ID, clockService)
		if err != nil {
			continue
		}
		if millis, err := wire.Receive[int64](c, 0); err == nil {
			gap = max(gap, time.Since(time.UnixMilli(millis)).Abs())
		}
		c.Close()
	}
	return gap
}
