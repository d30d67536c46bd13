// Package p2p gives the rest of the program one Node: who is around, seeks, challenges, invites, links to opponents,
// and calls on the services that the layers above register. It knows no rule, file or screen.
//
// Invites, their short codes, openings and challenges are here. All else is a front for the packages under internal.
package p2p

import (
	"context"
	"crypto/ed25519"
	"errors"
	"slices"
	"time"

	ma "github.com/multiformats/go-multiaddr"

	"rookery/lockstep"
	"rookery/p2p/internal/address"
	"rookery/p2p/internal/doctor"
	"rookery/p2p/internal/link"
	"rookery/p2p/internal/lobby"
	"rookery/p2p/internal/reach"
)

// Config is how a node starts.
type Config struct {
	Identity  ed25519.PrivateKey
	Mode      Mode
	Listen    []string // multiaddresses; empty for QUIC and TCP on every interface
	Ports     Ports    // tried first wherever the port is left open, so that old addresses go on working
	Peers     []string // multiaddresses, with /p2p/, to keep connected to
	Relays    []string // the same, of relays to wait at
	Bootstrap []string // the same, of the DHT's first peers; empty for the relays alone, or with none the public ones
	Contacts  Contacts // from the last run
	Room      Room
	// Tunnel makes the node a guest of the desktop at that http address. Only the identity and the room then count.
	Tunnel  string
	Handler Handler
}

func (c Config) host() reach.Config {
	return reach.Config{
		Identity: c.Identity, Mode: c.Mode, Listen: c.Listen, Ports: c.Ports,
		Peers: c.Peers, Relays: c.Relays, Bootstrap: c.Bootstrap, Contacts: c.Contacts, Tunnel: c.Tunnel,
	}
}

// A Handler is the program behind a node. It is called from the node's goroutines.
type Handler interface {
	// LobbyChanged says that Peers, Strangers or Chat has something new. It must not block.
	LobbyChanged()
	// Admit answers a guest who presents a token.
	Admit(Application) (Admission, error)
	// Challenged waits for the player's answer, or for the context, which ends when the challenge is withdrawn.
	Challenged(context.Context, Challenge) (accepted bool)
	// Wanted says that a peer asks for a match that has no link. The handler may open one before it returns.
	Wanted(from lockstep.Key, hello Hello)
	// LedgerDiffers says that a neighbour shares other rated records than this home does. It must not block.
	LedgerDiffers(lockstep.Key, Ledger)
}

// A Node is this home's presence on the network. Its methods are safe for concurrent use.
type Node struct {
	host  *reach.Host
	lobby *lobby.Lobby
	links *link.Links
	codes *codes
	room  Room
}

// Start listens, and begins to look for peers.
func Start(config Config) (*Node, error) {
	h, err := reach.New(config.host())
	if err != nil {
		return nil, err
	}
	l, err := lobby.Join(h, config.Identity, config.Room, config.Handler)
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	n := &Node{h, l, link.Serve(h, config.Handler.Wanted, l.HasLeft), serveCodes(h, l), config.Room}
	serveOpenings(h, config.Handler.Admit)
	serveChallenges(h, config.Handler.Challenged)
	doctor.ServeClock(h)
	if err := h.Start(); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	l.Discover()
	if h.Tunnel != nil {
		h.Tasks.Go(func() { n.followTunnel(config.Handler.LobbyChanged) })
	}
	return n, nil
}

func (n *Node) followTunnel(changed func()) {
	for {
		select {
		case <-n.host.Tasks.Context().Done():
			return
		case <-n.host.Tunnel.Changed():
		}
		if s := n.host.Tunnel.State(); s.Err == nil {
			n.lobby.Readdress()
			n.links.Wake(s.Gap)
		}
		changed()
	}
}

// DesktopsRoom gives the room of the desktop whose guest the node is, while it can be reached.
func (n *Node) DesktopsRoom() (_ Room, known bool) {
	if n.host.Tunnel == nil {
		return "", false
	}
	s := n.host.Tunnel.State()
	return Room(s.Room).Clean(), s.Err == nil
}

// Close leaves the network. Close each link first, so that its last frames are delivered.
func (n *Node) Close() error {
	n.lobby.Leave()
	return n.host.Close()
}

// Wake says that the program may have been frozen for some time, as phones do to one in the background. Its peers
// will have hung up meanwhile, so it dials afresh and does not wait for the old connections to time out.
func (n *Node) Wake(away time.Duration) { n.links.Wake(away) }

// Addrs lists the multiaddresses, with /p2p/, at which the node listens.
func (n *Node) Addrs() []string { return address.OfPeer(n.host.ID(), n.host.Addrs.Own()) }

// Ports gives the node's ports, to be kept for its next start.
func (n *Node) Ports() Ports { return n.host.Addrs.Ports() }

// Contacts has no peers unless the node is in a DHT.
func (n *Node) Contacts() Contacts {
	if n.host.Mode != Internet {
		return Contacts{}
	}
	return n.host.Directory.Contacts()
}

// CheckAddress reports a node that would listen on every network and is on none, or a guest whose tunnel is down.
func (n *Node) CheckAddress() error { return n.host.Addrs.Check() }

// AwaitRelay waits until an invite would work from other networks. It returns at once in a node that uses no relays.
func (n *Node) AwaitRelay(ctx context.Context) error { return n.host.Relays.Await(ctx, n.host.Addrs) }

// SetCircle holds until the next call. Before the first, nobody finds this node.
func (n *Node) SetCircle(c Circle) {
	n.host.Circle.Set(c)
	n.lobby.Readdress()
}

// Announce tells the lobby about this player, now and until the next call.
func (n *Node) Announce(status Status) { n.lobby.Announce(status) }

// SetLedger says what this home can share. Neighbours with another ledger hear of it through Handler.LedgerDiffers.
func (n *Node) SetLedger(ledger Ledger) { n.lobby.SetLedger(ledger) }

// Peers lists the other players in the lobby, by name.
func (n *Node) Peers() (peers []Peer) {
	for _, p := range n.lobby.Players() {
		peers = append(peers, Peer{p.Key, p.Status, p.Addrs})
	}
	return peers
}

// Strangers lists the connected neighbours who run another version.
func (n *Node) Strangers() []Stranger { return lobby.Strangers(n.host.Endpoint) }

// Say sends a line of chat to the lobby on this network.
func (n *Node) Say(name, text string) error { return n.lobby.Say(name, text) }

// Chat gives the latest lines of the lobby, this player's among them.
func (n *Node) Chat() []Line { return n.lobby.Chat() }

// Serve answers a service's calls, each on a goroutine of its own. A call is closed when the function returns.
func (n *Node) Serve(service Service, serve func(*Call)) { n.host.Serve(service, serve) }

// Call reaches a peer in the lobby, or at the given addresses. The call is cut when the context ends.
func (n *Node) Call(ctx context.Context, to lockstep.Key, addrs []string, service Service) (*Call, error) {
	known := func() []ma.Multiaddr { return n.InviteAt(to, Token{}, addrs).addrs }
	return n.host.Call(ctx, address.PeerOf(to), known, service)
}

// Invite makes an invite to this node.
func (n *Node) Invite(token Token) Invite {
	return Invite{Host: n.host.Key, Token: token, internet: n.host.Relays.InUse(), addrs: n.host.Addrs.Own()}
}

// InviteAt is the way to a seat whose token was agreed otherwise, at a host who is in the lobby or at the given addresses.
func (n *Node) InviteAt(host lockstep.Key, token Token, addrs []string) Invite {
	stored := address.StoredPeer(host, addrs).Addrs
	return Invite{Host: host, Token: token, addrs: slices.Concat(stored, n.lobby.AddrsOf(host))}
}

// Join takes the seat that an invite offers. The callback checks the host's terms and signs them.
func (n *Node) Join(
	ctx context.Context, invite Invite, player lockstep.Player, sign func(lockstep.Terms) (lockstep.Signature, error),
) (Agreement, error) {
	return guest{n.host, invite, player, sign}.join(ctx)
}

// Terms applies for a seat, and stops before signing, which uses nothing up.
func (n *Node) Terms(ctx context.Context, invite Invite, player lockstep.Player) (lockstep.Terms, error) {
	draft, err := guest{n.host, invite, player, nil}.join(ctx)
	return draft.Terms, err
}

// Challenge offers a seat to one peer and waits for the answer. A peer that accepts then joins with the token.
// The addresses are where the peer last was, if it has been played before.
func (n *Node) Challenge(ctx context.Context, to lockstep.Key, addrs []string, name string, seek Seek) error {
	c, err := n.Call(ctx, to, addrs, challengeService)
	if ctx.Err() == nil && err != nil && !errors.Is(err, ErrRefused) {
		return unansweredError{err}
	} else if err != nil {
		return err
	}
	defer c.Close()
	return challenge{name, seek}.send(ctx, c)
}

// Link starts the link for a match, given the opponent's last known addresses. A match has one link at a time.
// The callback, which must not block, says that Route has the round trip of a new stream, or that Mismatch has changed.
func (n *Node) Link(match lockstep.MatchID, opponent lockstep.Key, addrs []string, measured func()) *Link {
	return n.links.Open(match, opponent, addrs, measured)
}
