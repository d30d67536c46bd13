package home

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"sync/atomic"
	"time"

	"rookery/p2p"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/netconf"
)

// Addresses let a home listen where it did before, and another profile on the machine find it.
type Addresses struct {
	disk.Versioned
	Ports p2p.Ports `json:"ports"`
	// InternetPorts are kept apart, since relays, opponents and the router go on calling them after a run has ended, and
	// a run in mode lan would answer.
	InternetPorts p2p.Ports `json:"internet_ports,omitzero"`
	// RelayPorts are those of the home as a relay, which its players go on calling.
	RelayPorts p2p.Ports `json:"relay_ports,omitzero"`
	Addrs      []string  `json:"addrs"`
	// Last is how the home was last online, which stands in for what a damaged match no longer says.
	Last *netconf.Config `json:"last,omitempty"`
}

// PortsFor gives the ports that a node takes, and in which it leaves those that it got.
func (a *Addresses) PortsFor(node p2p.Config) *p2p.Ports {
	if node.Mode == p2p.Internet || len(node.Relays) > 0 {
		return &a.InternetPorts
	}
	return &a.Ports
}

func addressPath(dir string) string { return filepath.Join(dir, "network.json") }

// ReadAddresses gives nothing for a damaged file, which holds only what the next start makes anew.
func ReadAddresses(dir string) (a Addresses) {
	if disk.ReadJSON(addressPath(dir), &a) != nil {
		return Addresses{}
	}
	if a.Addrs == nil && a.Last == nil && a.RelayPorts == (p2p.Ports{}) {
		// A relay of 0.1.0 stored its ports as a player's, and nothing else.
		a.RelayPorts, a.Ports = a.Ports, p2p.Ports{}
	}
	return a
}

// KeepAddresses writes only what has changed.
func (h *Home) KeepAddresses(a Addresses) error {
	a.Versioned = disk.Current
	if reflect.DeepEqual(a, ReadAddresses(h.Dir)) {
		return nil
	}
	return disk.WriteJSON(addressPath(h.Dir), a)
}

// onlineStep is also how long an absence is remembered after it ends, which gives claims the time to arrive.
const onlineStep = time.Hour

// An onlineMark knows when the home was last on the network. It keeps that as the date of a file.
type onlineMark struct {
	path   string
	online atomic.Pointer[time.Time]
}

func (a *onlineMark) recall(path string) {
	a.path = path
	a.online.Store(new(time.Time))
	if info, err := os.Stat(path); err == nil {
		a.online.Store(new(info.ModTime()))
	}
}

func (a *onlineMark) last() time.Time { return *a.online.Load() }

func (a *onlineMark) keep(ctx context.Context) {
	for {
		now := time.Now()
		_ = os.Chtimes(a.path, now, now) // the home then counts as away
		select {
		case <-ctx.Done():
			return
		case <-time.After(onlineStep):
			a.online.Store(&now)
		}
	}
}

// MarkOnline runs while the home is on the network.
func (h *Home) MarkOnline(ctx context.Context) { h.Matches.online.keep(ctx) }
