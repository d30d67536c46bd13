// Package p2ptest starts hosts on loopback for the tests of the packages beside it. No program imports it.
package p2ptest

import (
	"crypto/ed25519"
	"log/slog"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"go.uber.org/goleak"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/reach"
)

// The addresses on which tests listen.
const (
	OverQUIC = "/ip4/127.0.0.1/udp/0/quic-v1"
	OverTCP  = "/ip4/127.0.0.1/tcp/0"
)

// Patience is how long a test waits for anything.
const Patience = 30 * time.Second

// Main runs a package's tests without logs, and fails if they leave a goroutine behind.
func Main(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

// NewIdentity makes a throw-away one.
func NewIdentity() ed25519.PrivateKey {
	_, identity, _ := ed25519.GenerateKey(nil)
	return identity
}

// StartHost starts a host in mode Manual, by default on loopback, once each of prepare has seen it.
func StartHost(tb testing.TB, config reach.Config, prepare ...func(*reach.Host)) *reach.Host {
	tb.Helper()
	if config.Identity == nil {
		config.Identity = NewIdentity()
	}
	if config.Listen == nil {
		config.Listen = []string{OverQUIC, OverTCP}
	}
	config.Mode = reach.Manual
	h, err := reach.New(config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = h.Close() })
	for _, step := range prepare {
		step(h)
	}
	if err := h.Start(); err != nil {
		tb.Fatal(err)
	}
	return h
}

// Info is the way to a host.
func Info(h *reach.Host) peer.AddrInfo { return peer.AddrInfo{ID: h.ID(), Addrs: h.Addrs.Own()} }

// AsPeer names a host as Config.Peers does.
func AsPeer(h *reach.Host) []string { return address.OfPeer(h.ID(), h.Addrs.Own()) }

// Eventually waits for something to hold.
func Eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("never: %s", what)
		}
	}
}
