package rig

import (
	"testing"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

// Loopback is where every network listens.
const Loopback = "/ip4/127.0.0.1/udp/0/quic-v1"

// Connect takes a home online until the end of the test.
func Connect(tb testing.TB, h *home.Home, peers ...string) *services.Online {
	tb.Helper()
	n, err := services.Connect(h, netconf.Config{Mode: p2p.Manual, Listen: []string{Loopback}, Peers: peers})
	Check(tb, err)
	n.Challenges.Want()
	tb.Cleanup(n.Close)
	return n
}

// Online is a new home that is connected.
func Online(tb testing.TB, peers ...string) *services.Online {
	tb.Helper()
	return Connect(tb, OpenHome(tb, tb.TempDir()), peers...)
}

// Gathering is some homes that all see each other, through the first.
func Gathering(t *testing.T, size int) []*services.Online {
	t.Helper()
	all := []*services.Online{Online(t)}
	for len(all) < size {
		all = append(all, Online(t, all[0].Node.Addrs()...))
	}
	for _, n := range all {
		Eventually(t, "everybody meets", func() bool { return len(n.Lobby.Peers()) == size-1 })
	}
	return all
}

// Open runs a stored match.
func Open(tb testing.TB, n *services.Online, id lockstep.MatchID) *table.Table {
	tb.Helper()
	tbl, err := n.Open(id, table.Options{})
	Check(tb, err)
	return tbl
}

// Seat stores a match in two homes.
func Seat(tb testing.TB, host, guest *services.Online, conditions lockstep.Conditions) (p2p.Invite, lockstep.MatchID) {
	tb.Helper()
	offer, err := host.Host.Offer(conditions, table.Player{})
	Check(tb, err)
	id, err := guest.Guest.Join(tb.Context(), offer.Invite(), nil, table.Player{})
	Check(tb, err)
	if hosted, err := offer.Wait(tb.Context()); err != nil || hosted != id {
		tb.Fatalf("the host has %v (%v)", hosted, err)
	}
	return offer.Invite(), id
}

// Finished is a match that Black, the guest, has won or drawn, with both tables still open.
func Finished(
	t *testing.T, host, guest *services.Online, conditions lockstep.Conditions, drawn bool,
) (white, black *table.Table) {
	t.Helper()
	_, id := Seat(t, host, guest, conditions)
	white, black = Open(t, host, id), Open(t, guest, id)
	Act(t, white, engine.White, "e2e4")
	Act(t, black, engine.Black, "e7e5")
	Await(t, white, func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.White] })
	if drawn {
		Check(t, white.Do(engine.White, lockstep.Propose{}))
		Await(t, black, func(v lockstep.View) bool { return len(v.Lanes[0].Offers) > 0 })
		Check(t, black.Do(engine.Black, lockstep.Propose{}))
	} else {
		Check(t, white.Do(engine.White, lockstep.Resign{}))
	}
	for _, tbl := range []*table.Table{white, black} {
		Await(t, tbl, func(v lockstep.View) bool { return v.Delivered })
	}
	return white, black
}

// Adjourned leaves both homes offline, with Black to move after three plies.
func Adjourned(t *testing.T, conditions lockstep.Conditions) (white, black *home.Home, id lockstep.MatchID) {
	t.Helper()
	host, guest := Online(t), Online(t)
	_, id = Seat(t, host, guest, conditions)
	tables := [2]*table.Table{Open(t, host, id), Open(t, guest, id)}
	for ply, action := range []engine.Action{"e2e4", "e7e5", "g1f3"} {
		Act(t, tables[ply%2], engine.Side(ply%2), action)
	}
	Await(t, tables[engine.Black], func(v lockstep.View) bool { return v.Lanes[0].CanAct[engine.Black] })
	host.Close()
	guest.Close()
	return host.Home, guest.Home, id
}
