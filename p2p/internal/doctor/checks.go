package doctor

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/reach"
)

const (
	multicastPatience = 3 * time.Second
	mappingPatience   = 10 * time.Second
	maxNearby         = 8
)

// hear passes over this machine's own programs, which are heard even where the network carries nothing.
func (d *doctor) hear(found peer.AddrInfo) {
	own := address.OwnPrefixes()
	isHere := func(addr ma.Multiaddr) bool {
		ip, _ := address.IPOf(addr)
		return !ip.IsLoopback() && address.IsOwn(ip, own)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.ContainsFunc(found.Addrs, isHere) && len(d.nearby) < maxNearby {
		d.nearby = append(d.nearby, found)
	}
}

func (d *doctor) checkMulticast(ctx context.Context) Finding {
	if d.host.Mode == reach.Manual {
		return finding(Skipped, message.New("Finding players nearby is turned off."), "")
	}
	stop, err := reach.NewMDNS(d.host, d.room, d.hear).Start(address.Multicasting())
	if err != nil {
		return finding(Fails, message.New("This device is on no network that carries multicast."),
			message.Fixed("Join a Wi-Fi or wired network. A VPN may be in the way."))
	}
	defer stop()
	if d.host.Addrs.Check() != nil {
		return finding(Fails, message.New("This device has no usable address: a link-local IPv6 one is not enough."),
			message.Fixed("Join a network whose router hands out addresses, or set an IPv4 address by hand."))
	}
	pace.Sleep(ctx, multicastPatience)
	d.mu.Lock()
	nearby := slices.Clone(d.nearby)
	d.mu.Unlock()
	var dials sync.WaitGroup
	for _, p := range nearby {
		dials.Go(func() { _ = d.host.DialNow(ctx, p, reach.DialTimeout) })
	}
	dials.Wait()
	switch {
	case len(nearby) == 0:
		return finding(Limited, message.New("No other device answered."),
			message.Fixed(
				"If a friend has Rookery open on this network, it blocks multicast. Guest Wi-Fi often does that. Use another network, or one phone's hotspot, or send an invite. A firewall must let in UDP port 5353. If the friend is on another network, use an internet invite."))
	case !slices.ContainsFunc(nearby, func(p peer.AddrInfo) bool { return d.host.Connected(p.ID) }):
		return finding(Fails, message.New("Other players are announced, but cannot be reached."),
			message.Fixed(
				"The network or a firewall keeps devices apart. Guest Wi-Fi often does that. Use another network, or one phone's hotspot, or play over the internet."))
	}
	if gap := widestGap(ctx, d.host.Endpoint, nearby); gap > lockstep.MaxSkew {
		return finding(Fails,
			message.New("Another player is reached, but its clock and this one are %.0f hours apart.", gap.Hours()),
			message.Fixed("Set the date and time on both devices."))
	}
	return finding(Works, message.New("Other players on this network are found and reached."), "")
}

func (d *doctor) checkRelays(ctx context.Context) Finding {
	if !d.host.Relays.InUse() {
		return finding(Skipped, message.New("The internet is not used in this mode."),
			message.Fixed("Turn on mode internet to play across networks, and check again."))
	}
	for time.Since(d.started) < reach.RelayPatience && len(d.host.Relays.Held()) == 0 && pace.Sleep(ctx, reach.RedialPause) {
		continue
	}
	own := d.host.Relays.Held()
	overUDP := slices.ContainsFunc(d.host.Network().Conns(), func(c network.Conn) bool {
		return address.IsQUIC(c.RemoteMultiaddr()) && !address.IsLocal(c.RemoteMultiaddr())
	})
	switch {
	case len(own) == 0 && (d.host.Mode != reach.Internet || d.host.Directory.Size() == 0):
		return finding(Fails, message.New("No relay or bootstrap peer answers."),
			message.Fixed(
				"Check that this device is online: guest Wi-Fi may want you to sign in first, or allow only the web. If you named a relay, check its address."))
	case len(own) == 0:
		return finding(Fails, message.New("The DHT answers, but no relay has taken this device."),
			message.Fixed("Try again in a minute, or run rookery-cli relay on a public machine and name it."))
	case !overUDP && slices.ContainsFunc(own[0].Addrs, address.IsQUIC) && !address.IsLocal(own[0].Addrs[0]):
		return finding(Limited, message.New("A relay answers, but only over TCP."),
			message.Fixed("UDP seems to be blocked. Games work, and stay relayed."))
	}
	return finding(Works, message.New("Relays that hold a place for this device: %d.", len(own)), "")
}

func (d *doctor) checkMapping(ctx context.Context) Finding {
	if d.host.Mode != reach.Internet {
		return finding(Skipped, message.New("Ports are mapped only in mode internet."), "")
	}
	for time.Since(d.started) < mappingPatience && len(d.host.Addrs.Mapped()) == 0 && pace.Sleep(ctx, reach.RedialPause) {
		continue
	}
	switch mapped := d.host.Addrs.Mapped(); {
	case len(mapped) > 0:
		return finding(Works, message.New("The router forwards %v.", mapped[0]), "")
	case d.host.Addrs.HasRouter():
		return finding(Limited, message.New("The router answers, but gives no public port."),
			message.Fixed("It is probably behind another router. Hole punching or a relay is used instead."))
	}
	return finding(Limited, message.New("No router offers to forward a port."),
		message.Fixed("Nothing needs doing, but turning UPnP on in the router makes direct games likelier."))
}

func (d *doctor) checkReachability(ctx context.Context) Finding {
	if !d.host.Relays.InUse() {
		return finding(Skipped, message.New("The internet is not used in this mode."), "")
	}
	ports, observed := map[string]bool{}, d.prober.Observed()
	for _, addr := range observed {
		if port, err := addr.ValueForProtocol(ma.P_UDP); err == nil && address.IsIPv4(addr) {
			ports[port] = true
		}
	}
	if len(observed) == 0 {
		return finding(Fails, message.New("Nobody on the internet could be asked."),
			message.Fixed("See the relays above."))
	}
	switch at, reached := d.prober.DialBack(ctx, slices.Concat(d.host.Addrs.Own(), observed)); {
	case reached:
		return finding(Works, message.New("Others can dial this device, at %v.", at), "")
	case len(ports) == 1 && !ports[fmt.Sprint(d.host.Addrs.Ports().QUIC)] && len(d.host.Network().Peers()) < 2:
		return finding(Limited,
			message.New("The router changes the port, and one relay is too few to tell whether holes can be punched."),
			message.Fixed("Games work, but may stay relayed."))
	case len(ports) > 1:
		return finding(Limited, message.New("The router gives each peer another port, so holes cannot be punched."),
			message.Fixed("Games work, and stay relayed unless the opponent can be dialled."))
	}
	return finding(Limited, message.New("No dial from outside got through, as is usual behind a router."),
		message.Fixed("Nothing needs doing: games begin at a relay, and most then go direct."))
}

func (d *doctor) checkTunnel(ctx context.Context) Finding {
	const patience = 5 * time.Second
	desktop := func() peer.AddrInfo { return peer.AddrInfo{ID: address.PeerOf(d.host.Tunnel.State().Desktop)} }
	for time.Since(d.started) < patience && !d.host.Connected(desktop().ID) && pace.Sleep(ctx, reach.RedialPause/4) {
		continue
	}
	switch err := d.host.Addrs.Check(); {
	case err != nil:
		return finding(Fails, message.New("No connection: %v.", err),
			message.Fixed("A phone may leave a Wi-Fi that has no internet, unless it is told to stay."))
	case !d.host.Connected(desktop().ID):
		return finding(Fails,
			message.New("The computer that served this page answers, but no game can be played through it."),
			message.Fixed("Check that both clocks are right to within an hour."))
	}
	return finding(Works, message.New("This page is in the lobby of the computer that served it."), "")
}
