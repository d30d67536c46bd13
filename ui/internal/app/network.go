package app

import (
	"cmp"
	"context"
	"path/filepath"
	"reflect"
	"sync"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
)

// LonelyAfter is how long an empty lobby is watched before the player is told what may be wrong.
const LonelyAfter = 8 * time.Second

const (
	// lastPatience is all that a closing program waits for opponents, spectators and the lobby together.
	lastPatience = 1500 * time.Millisecond
	// exitWithin leaves the process time to end within 3 seconds.
	exitWithin = 2700 * time.Millisecond
)

// WindDown runs a program's last steps, and gives up on them if they take too long. Everything is stored as it
// happens, so what they leave undone is only courtesy.
func WindDown(steps func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		steps()
	}()
	select {
	case <-done:
	case <-time.After(exitWithin):
	}
}

// A Network is a home that is online. Its methods are safe for concurrent use.
type Network struct {
	home    *Home
	config  NetworkConfig
	node    *p2p.Node
	started chan struct{} // closed once node is set
	changed Signal
	sharing sharing

	ctx      context.Context
	cancel   context.CancelFunc
	workers  sync.WaitGroup
	spawning sync.RWMutex
	// patience ends shortly after the first call of hurry.
	patience context.Context
	hurry    func()

	mu              sync.Mutex
	offers          []*Offer
	challenges      []*Challenge
	takesChallenges bool
	rematches       map[lockstep.MatchID]*Rematch
	tournament      *Tournament // nil unless one is attended
	away, pairing   bool
}

// addressFile lets a home listen where it did before, and another profile on the machine find it.
type addressFile struct {
	versioned
	Ports p2p.Ports `json:"ports"`
	Addrs []string  `json:"addrs"`
	// Last is how the home was last online, which stands in for what a damaged match no longer says.
	Last *lastNetwork `json:"last,omitempty"`
}

type lastNetwork struct {
	Mode      p2p.Mode `json:"network"`
	Listen    []string `json:"listen,omitempty"`
	Relays    []string `json:"relays,omitempty"`
	Bootstrap []string `json:"bootstrap,omitempty"`
	Room      p2p.Room `json:"room,omitempty"`
}

func addressPath(dir string) string { return filepath.Join(dir, "network.json") }

// readAddresses gives nothing for a damaged file, which holds only what the next start makes anew.
func readAddresses(dir string) (file addressFile) {
	if readJSON(addressPath(dir), &file) != nil {
		return addressFile{}
	}
	return file
}

// Connect goes online.
func (h *Home) Connect(config NetworkConfig) (*Network, error) {
	config.Mode, config.Room = cmp.Or(config.Mode, h.Settings().Network), cmp.Or(config.Room, h.Settings().Room).Clean()
	node := config.node(h.Settings())
	if config.Mode != p2p.Manual {
		// mDNS does not run on a machine with no network, where two windows must still meet.
		for _, dir := range h.siblings {
			node.Peers = append(node.Peers, readAddresses(dir).Addrs...)
		}
	}
	n := &Network{
		home: h, config: config, takesChallenges: config.TakesChallenges, started: make(chan struct{}),
		rematches: map[lockstep.MatchID]*Rematch{},
	}
	n.ctx, n.cancel = context.WithCancel(context.Background())
	var losePatience context.CancelFunc
	n.patience, losePatience = context.WithCancel(context.Background())
	n.hurry = sync.OnceFunc(func() { time.AfterFunc(lastPatience, losePatience) })
	defer close(n.started)
	before := readAddresses(h.Dir)
	var err error
	node.Identity, node.Ports, node.Handler = h.identity, before.Ports, handler{n}
	node.Contacts = h.readContacts()
	if n.node, err = p2p.Start(node); err != nil {
		n.cancel()
		return nil, err
	}
	n.node.Serve(watchService, n.serveSpectator)
	n.node.Serve(rematchService, n.serveRematch)
	n.node.Serve(recordsService, n.serveRecords)
	n.node.Serve(tourneyService, n.serveVisit)
	n.node.Serve(recoverService, n.serveRecovery)
	last := &lastNetwork{config.Mode, config.Listen, config.Relays, config.Bootstrap, config.Room}
	if now := (addressFile{versioned{fileVersion}, n.node.Ports(), n.node.Addrs(), last}); !reflect.DeepEqual(now, before) {
		_ = writeJSON(addressPath(h.Dir), now) // without it the ports change, and the opponent learns the new ones
	}
	n.Announce()
	h.tables.onChange(n.merged)
	n.workers.Go(n.greetArrivals)
	n.workers.Go(n.share)
	if config.Mode == p2p.Internet {
		n.workers.Go(n.stayFindable)
	}
	n.workers.Go(func() { h.online.keep(n.ctx) })
	return n, nil
}

// Hurry says that the program is about to end, so that nothing waits long for other peers from here on.
func (n *Network) Hurry() { n.hurry() }

// Close closes every table and leaves the network.
func (n *Network) Close() {
	n.Hurry()
	n.awaitSpread()
	n.spawning.Lock()
	n.cancel()
	n.spawning.Unlock()
	// This waits for any table that is being opened, and none is opened after it.
	n.home.tables.onChange(nil)
	for _, t := range n.home.tables.all() {
		n.workers.Go(t.Close)
	}
	n.workers.Wait()
	n.storeContacts()
	_ = n.node.Close() // nothing is left to lose
}

// Wake redials at once, after a phone has had the program in the background.
func (n *Network) Wake(away time.Duration) { n.node.Wake(away) }

// Mode is how far the network reaches.
func (n *Network) Mode() p2p.Mode { return n.config.Mode }

// Addrs lists where this home listens, in the form that --peer takes.
func (n *Network) Addrs() []string { return n.node.Addrs() }

// AwaitReachable waits until an invite would work as far as the mode is meant to reach, or says why it will not.
func (n *Network) AwaitReachable(ctx context.Context) error {
	if err := n.node.CheckAddress(); err != nil {
		return err
	}
	return n.node.AwaitRelay(ctx)
}

// Room is where in the lobby this home is.
func (n *Network) Room() p2p.Room { return n.config.Room }

// Changed is closed at the next change to the lobby, the challenges or the ratings. Ask for it first, so that none is missed.
func (n *Network) Changed() <-chan struct{} { return n.changed.Next() }

// Playable reports why this program cannot take a seek or a challenge.
func Playable(c lockstep.Conditions) error { return c.Check(games.Lookup) }

func (n *Network) name() string {
	return cmp.Or(lockstep.PlainText(n.config.Name, lockstep.MaxName), n.home.Name())
}

// Open runs a stored match. A table that is already open for it is closed first.
func (n *Network) Open(id lockstep.MatchID, config TableConfig) (*Table, error) {
	n.home.tables.opening.Lock()
	defer n.home.tables.opening.Unlock()
	if old := n.table(id); old != nil {
		old.Close()
	}
	return n.openLocked(id, config)
}

func (n *Network) table(id lockstep.MatchID) *Table { return n.home.tables.find(id) }

func (n *Network) openLocked(id lockstep.MatchID, config TableConfig) (*Table, error) {
	if err := n.ctx.Err(); err != nil {
		return nil, err
	}
	t, err := n.home.open(id, config, n)
	if err != nil {
		return nil, err
	}
	n.home.tables.add(id, t)
	n.Announce()
	return t, nil
}

func (n *Network) forget(id lockstep.MatchID) {
	n.home.tables.remove(id)
	n.Announce()
}

// spawn runs work that Close waits for, unless the network has closed.
func (n *Network) spawn(work func()) bool {
	n.spawning.RLock()
	defer n.spawning.RUnlock()
	if n.ctx.Err() == nil {
		n.workers.Go(work)
	}
	return n.ctx.Err() == nil
}

func (n *Network) locked(f func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	f()
}

// handler is the network as its node sees it.
type handler struct{ *Network }

func (h handler) LobbyChanged() { h.changed.Fire() }

const (
	watchService   p2p.Service = "watch"
	rematchService p2p.Service = "rematch"
	recordsService p2p.Service = "records"
	tourneyService p2p.Service = "tourney"
	recoverService p2p.Service = "recover"
)

// running waits until Connect has returned, because a peer can call before then.
func (h handler) running() bool {
	<-h.started
	return h.ctx.Err() == nil
}
