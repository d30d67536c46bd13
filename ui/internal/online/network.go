// Package online takes a home onto the network: the lobby, offers, joining, pairing and challenges. The services above
// it register themselves, and it knows none of them.
package online

import (
	"cmp"
	"context"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/archive"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/table"
	"rookery/ui/internal/wait"
)

// LonelyAfter is how long an empty lobby is watched before the player is told what may be wrong.
const LonelyAfter = 8 * time.Second

// A Network is a home that is online. Its methods are safe for concurrent use.
type Network struct {
	self
	*lifetime
	Lobby      *Lobby
	Host       *Host
	Guest      *Guest
	Challenges *Challenges
	// News fires at each change to the lobby, the challenges, the records or the ratings.
	News wait.Signal

	// The services set these while they register. None may block for long.
	OnWanted func(from lockstep.Key, hello p2p.Hello)
	OnLedger func(lockstep.Key, p2p.Ledger)
	OnNews   []func(library.Summary)
	// OnClosing runs before anything else stops.
	OnClosing []func()
	// OnClosed runs when only the node is left.
	OnClosed func()

	started chan struct{} // closed once they have
}

// self is who this home is on the network.
type self struct {
	Home   *home.Home
	Config netconf.Config // as it was given, but with its mode and room settled
	Node   *p2p.Node
}

// Name is the one that others see.
func (s self) Name() string {
	return cmp.Or(lockstep.PlainText(s.Config.Name, lockstep.MaxName), s.Home.Settings.Get().PlayerName())
}

func (s self) details(host lockstep.Key, token p2p.Token, opponent []string) archive.Details {
	d := archive.Details{Token: home.BoundToken(host, token), Opponent: opponent}
	s.Config.NoteIn(&d)
	return d
}

// Connect goes online. No peer is answered, and nothing announced, until the services have registered.
func Connect(h *home.Home, config netconf.Config, register func(*Network)) (*Network, error) {
	node := config.Node(h.Settings.Get().Config)
	config.Mode, config.Room = node.Mode, node.Room
	if config.Mode != p2p.Manual {
		// mDNS does not run on a machine with no network, where two windows must still meet.
		for _, dir := range h.Siblings {
			node.Peers = append(node.Peers, home.ReadAddresses(dir).Addrs...)
		}
	}
	n := &Network{self: self{Home: h, Config: config}, lifetime: newLifetime(), started: make(chan struct{})}
	defer close(n.started)
	node.Identity, node.Handler = h.Identity, handler{n}
	kept := home.ReadAddresses(h.Dir)
	ports := kept.PortsFor(node)
	node.Ports, node.Contacts = *ports, readContacts(h.Dir)
	var err error
	if n.Node, err = p2p.Start(node); err != nil {
		n.cancel()
		return nil, err
	}
	*ports, kept.Addrs, kept.Last = n.Node.Ports(), n.Node.Addrs(), new(config.ForMatch())
	// Without the file the ports change, and the opponent learns the new ones.
	_ = h.KeepAddresses(kept)
	n.Lobby = newLobby(n.self)
	n.Host = newHost(n.Context, n.self, n.Lobby)
	n.Guest = &Guest{n.self, n.Lobby, n.Host}
	n.Challenges = &Challenges{self: n.self, host: n.Host, changed: &n.News}
	register(n)
	h.Matches.OnNews(n.spreadNews)
	stayFindable(n)
	n.Lobby.begin(n.lifetime)
	n.Go(func() { h.MarkOnline(n.Context) })
	return n, nil
}

func (n *Network) spreadNews(s library.Summary) {
	for _, hear := range n.OnNews {
		hear(s)
	}
	n.News.Fire()
}

// Close closes every online table and leaves the network.
func (n *Network) Close() {
	n.closeOnce.Do(func() {
		n.Hurry()
		for _, finish := range n.OnClosing {
			finish()
		}
		n.end()
		// This waits for any table that is being opened, and none is opened after it.
		n.Home.Matches.OnNews(func(library.Summary) {})
		for _, t := range n.Home.Matches.Online() {
			n.workers.Go(t.Close)
		}
		n.workers.Wait()
		if n.OnClosed != nil {
			n.OnClosed()
		}
		storeContacts(n.self)
		_ = n.Node.Close() // nothing is left to lose
	})
}

// Changed is closed at the next News. Ask for it first, so that none is missed.
func (n *Network) Changed() <-chan struct{} { return n.News.Next() }

// AwaitReachable waits until an invite would work as far as the mode is meant to reach, or says why it will not.
func (n *Network) AwaitReachable(ctx context.Context) error {
	if err := n.Node.CheckAddress(); err != nil {
		return err
	}
	return n.Node.AwaitRelay(ctx)
}

// Open runs a stored match. A table that is already open for it is closed first.
func (n *Network) Open(id lockstep.MatchID, options table.Options) (*table.Table, error) {
	return n.Home.Matches.Open(id, table.Config{
		Options: options, Dial: n.dial, Hurried: n.Patience.Done(), Silenced: n.Lobby.Silenced,
	})
}

// Deliver opens a closed match for as long as it takes to merge the two records.
func (n *Network) Deliver(id lockstep.MatchID) {
	t, err := n.Home.Matches.Open(id, table.Config{Courier: true, Dial: n.dial, Hurried: n.Patience.Done()})
	if err == nil {
		n.Go(t.Close) // if the network is closing, that closes it
	}
}

func (n *Network) dial(terms lockstep.Terms, details archive.Details, changed func()) (table.Link, error) {
	if err := n.Context.Err(); err != nil {
		return nil, err
	}
	addrs := details.Opponent
	if netconf.OfMatch(details).Mode == p2p.Internet && n.Config.Mode == p2p.LAN {
		// The player gave none of them, and has since turned the internet off.
		addrs = p2p.OnlyLocal(addrs)
	}
	return n.Node.Link(terms.ID(), terms.Opponent(n.Home.Key()).Key, addrs, changed), nil
}

// handler is the network as its node sees it.
type handler struct{ *Network }

// running waits until Connect has returned, because a peer can call before then.
func (h handler) running() bool {
	<-h.started
	return h.Context.Err() == nil
}

func (h handler) LobbyChanged() { h.News.Fire() }

func (h handler) Admit(a p2p.Application) (p2p.Admission, error) {
	if !h.running() {
		return p2p.Admission{}, p2p.ErrSeatGone
	}
	return h.Host.admit(a)
}

func (h handler) Challenged(ctx context.Context, c p2p.Challenge) bool {
	return h.running() && h.Challenges.hold(ctx, c)
}

func (h handler) Wanted(from lockstep.Key, hello p2p.Hello) {
	if h.running() && h.OnWanted != nil {
		h.OnWanted(from, hello)
	}
}

func (h handler) LedgerDiffers(peer lockstep.Key, ledger p2p.Ledger) {
	if h.running() && h.OnLedger != nil {
		h.OnLedger(peer, ledger)
	}
}
