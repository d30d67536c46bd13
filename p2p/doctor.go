package p2p

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/protocol/autonatv2"
	ma "github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"rookery/lockstep"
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
	Check   string // multicast, relays, reachability or port_mapping
	Verdict Verdict
	Detail  string
	Advice  string // empty if there is nothing to do
}

const (
	multicastPatience = 3 * time.Second
	mappingPatience   = 10 * time.Second
)

// A doctor is a node with an identity of its own, which takes no part in the lobby.
type doctor struct {
	*Node
	config  Config
	autonat *autonatv2.AutoNAT

	mu     sync.Mutex
	nearby []peer.AddrInfo
}

// bystander is a program that answers nobody.
type bystander struct{}

func (bystander) LobbyChanged()                      {}
func (bystander) LedgerDiffers(lockstep.Key, Ledger) {}
func (bystander) Admit(Application) (Admission, error) {
	return Admission{}, errors.New("nobody plays here")
}
func (bystander) Challenged(context.Context, Challenge) bool { return false }
func (bystander) Wanted(lockstep.Key, Hello)                 {}

// Examine checks the network as far as the config's mode reaches, and reports each finding as it is made.
// It uses neither the config's identity nor its ports, so it can run beside a node.
func Examine(ctx context.Context, config Config, report func(Finding)) error {
	_, identity, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	config.Identity, config.Ports, config.Handler, config.examining = identity, Ports{}, bystander{}, true
	listen, err := parseAddrs(config.Listen)
	if err != nil {
		return err
	}
	for i, addr := range listen {
		listen[i] = anyPort(addr)
	}
	config.Listen = addrTexts(listen)
	d := &doctor{config: config}
	if d.Node, err = start(config, d.prepare); err != nil {
		return err
	}
	defer func() { _ = d.Close() }() // it holds nothing that lasts
	if d.autonat != nil {
		defer d.autonat.Close()
	}
	for _, check := range []func(context.Context) Finding{d.checkMulticast, d.checkRelays, d.checkMapping, d.checkReachability} {
		if finding := check(ctx); ctx.Err() == nil {
			report(finding)
		}
	}
	return ctx.Err()
}

// prepare runs before the node has any connection.
func (d *doctor) prepare(n *Node) (err error) {
	if n.relays == nil {
		return nil
	}
	// AutoNAT wants a second host, to dial back those who ask it. Nobody does.
	_, identity, _ := ed25519.GenerateKey(nil)
	dialler, err := newEndpoint(identity, &gate{})
	if err != nil {
		return err
	}
	if d.autonat, err = autonatv2.New(dialler.host); err != nil {
		return errors.Join(err, dialler.host.Close())
	}
	return d.autonat.Start(n.host)
}

// hear passes over this machine's own programs, which are heard even where the network carries nothing.
func (d *doctor) hear(found peer.AddrInfo) {
	own := ownPrefixes()
	isHere := func(addr multiaddr) bool {
		ip, _ := ipOf(addr)
		return !ip.IsLoopback() && isOwn(ip, own)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.ContainsFunc(found.Addrs, isHere) && len(d.nearby) < maxRelayOffers {
		d.nearby = append(d.nearby, found)
	}
}

func (d *doctor) checkMulticast(ctx context.Context) Finding {
	const hotspot = "Guest Wi-Fi often does that. Use another network, or one phone's hotspot"
	finding := func(v Verdict, detail, advice string) Finding { return Finding{"multicast", v, detail, advice} }
	if d.config.Mode == Manual {
		return finding(Skipped, "Finding players nearby is turned off.", "")
	}
	stop, err := d.startMDNS(multicasting(), d.hear)
	if err != nil {
		return finding(Fails, "This device is on no network that carries multicast.", "Join a Wi-Fi or wired network. A VPN may be in the way.")
	}
	defer stop()
	if d.CheckAddress() != nil {
		return finding(Fails, "This device has no usable address: a link-local IPv6 one is not enough.", "Join a network whose router hands out addresses, or set an IPv4 address by hand.")
	}
	sleep(ctx, multicastPatience)
	d.mu.Lock()
	nearby := slices.Clone(d.nearby)
	d.mu.Unlock()
	var dials sync.WaitGroup
	for _, p := range nearby {
		dials.Go(func() { _ = d.dialNow(ctx, p, dialTimeout) })
	}
	dials.Wait()
	switch {
	case len(nearby) == 0:
		return finding(Limited, "No other device answered.",
			"If a friend has Rookery open on this network, it blocks multicast. "+hotspot+", or send an invite. A firewall must let in UDP port 5353. If the friend is on another network, use an internet invite.")
	case !slices.ContainsFunc(nearby, func(p peer.AddrInfo) bool { return d.connected(p.ID) }):
		return finding(Fails, "Other players are announced, but cannot be reached.",
			"The network or a firewall keeps devices apart. "+hotspot+", or play over the internet.")
	}
	if gap := d.widestGap(ctx, nearby); gap > lockstep.MaxSkew {
		return finding(Fails, fmt.Sprintf("Another player is reached, but its clock and this one are %.0f hours apart.", gap.Hours()), "Set the date and time on both devices.")
	}
	return finding(Works, "Other players on this network are found and reached.", "")
}

func (d *doctor) checkRelays(ctx context.Context) Finding {
	finding := func(v Verdict, detail, advice string) Finding { return Finding{"relays", v, detail, advice} }
	if d.relays == nil {
		return finding(Skipped, "The internet is not used in this mode.", "Turn on mode internet to play across networks, and check again.")
	}
	for time.Since(d.started) < relayPatience && len(d.ownRelays()) == 0 && sleep(ctx, redialPause) {
		continue
	}
	own := d.ownRelays()
	switch overUDP := slices.ContainsFunc(d.host.Network().Conns(), func(c network.Conn) bool { return isQUIC(c.RemoteMultiaddr()) && !isLocal(c.RemoteMultiaddr()) }); {
	case len(own) == 0 && (d.directory == nil || d.directory.size() == 0):
		return finding(Fails, "No relay or bootstrap peer answers.",
			"Check that this device is online: guest Wi-Fi may want you to sign in first, or allow only the web. If you named a relay, check its address.")
	case len(own) == 0:
		return finding(Fails, "The DHT answers, but no relay has taken this device.", "Try again in a minute, or run rookery-cli relay on a public machine and name it.")
	case !overUDP && slices.ContainsFunc(own[0].Addrs, isQUIC) && !isLocal(own[0].Addrs[0]):
		return finding(Limited, "A relay answers, but only over TCP.", "UDP seems to be blocked. Games work, and stay relayed.")
	}
	return finding(Works, fmt.Sprintf("Relays that hold a place for this device: %d.", len(own)), "")
}

func (d *doctor) checkMapping(ctx context.Context) Finding {
	finding := func(v Verdict, detail, advice string) Finding { return Finding{"port_mapping", v, detail, advice} }
	if d.mapper == nil {
		return finding(Skipped, "Ports are mapped only in mode internet.", "")
	}
	for time.Since(d.started) < mappingPatience && len(d.mapped()) == 0 && sleep(ctx, redialPause) {
		continue
	}
	switch mapped := d.mapped(); {
	case len(mapped) > 0:
		return finding(Works, fmt.Sprintf("The router forwards %v.", mapped[0]), "")
	case d.mapper.HasDiscoveredNAT():
		return finding(Limited, "The router answers, but gives no public port.", "It is probably behind another router. Hole punching or a relay is used instead.")
	}
	return finding(Limited, "No router offers to forward a port.", "Nothing needs doing, but turning UPnP on in the router makes direct games likelier.")
}

func (d *doctor) checkReachability(ctx context.Context) Finding {
	finding := func(v Verdict, detail, advice string) Finding { return Finding{"reachability", v, detail, advice} }
	if d.autonat == nil {
		return finding(Skipped, "The internet is not used in this mode.", "")
	}
	var requests []autonatv2.Request
	ports, observed := map[string]bool{}, d.puncher.observed()
	for _, addr := range observed {
		if port, err := addr.ValueForProtocol(ma.P_UDP); err == nil && isIPv4(addr) {
			ports[port] = true
		}
	}
	for _, addr := range slices.Concat(d.ownAddrs(), observed) {
		if manet.IsPublicAddr(addr) && !isCircuit(addr) && len(requests) < maxRelayOffers {
			requests = append(requests, autonatv2.Request{Addr: addr, SendDialData: true})
		}
	}
	if len(observed) == 0 {
		return finding(Fails, "Nobody on the internet could be asked.", "See the relays above.")
	}
	// A dial that gets through does so at once. One that does not is not worth the server's whole wait.
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	switch result, _ := d.autonat.GetReachability(ctx, requests); {
	case result.Reachability == network.ReachabilityPublic:
		return finding(Works, fmt.Sprintf("Others can dial this device, at %v.", result.Addr), "")
	case len(ports) == 1 && !ports[fmt.Sprint(d.Ports().QUIC)] && len(d.host.Network().Peers()) < 2:
		return finding(Limited, "The router changes the port, and one relay is too few to tell whether holes can be punched.", "Games work, but may stay relayed.")
	case len(ports) > 1:
		return finding(Limited, "The router gives each peer another port, so holes cannot be punched.", "Games work, and stay relayed unless the opponent can be dialled.")
	}
	return finding(Limited, "No dial from outside got through, as is usual behind a router.", "Nothing needs doing: games begin at a relay, and most then go direct.")
}
