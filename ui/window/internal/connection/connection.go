// Package connection runs the window's network in the background, so that local play never waits for it,
// and turns the internet on for one match. It knows no screen, and nothing of what the network is used for.
package connection

import (
	"cmp"
	"time"

	"rookery/engine/message"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/online"
	"rookery/ui/internal/services"
	"rookery/ui/window/internal/thread"
)

// Hooks tell the owner of a connection what becomes of it.
type Hooks struct {
	// Restarting is called before another network takes the place of this one.
	Restarting func()
	// Started is called in the background. The thread stops when the network does.
	Started func(*thread.Thread, *services.Online)
	// Changed is called whenever what State gives, or anything in the lobby, may have changed.
	Changed func()
}

// A Connection is the network, through its restarts.
type Connection struct {
	home     *home.Home
	thread   *thread.Thread
	switches *thread.Thread // these wait for the network to start
	hooks    Hooks
	run      *run
}

// A run is one life of the network.
type run struct {
	config  netconf.Config
	since   time.Time
	thread  *thread.Thread
	ready   chan struct{} // closed once network and err are set
	stopped chan struct{}
	network *services.Online
	err     error
}

// New makes a connection that has yet to be started.
func New(h *home.Home, t *thread.Thread, hooks Hooks) *Connection {
	none := &run{thread: t.Child(), stopped: make(chan struct{})}
	close(none.stopped)
	return &Connection{home: h, thread: t, switches: t.Apart(), hooks: hooks, run: none}
}

// Start starts the network, once the one before has let go of its ports.
func (c *Connection) Start(config netconf.Config) {
	before, t := c.run, c.thread.Child()
	r := &run{config: config, since: time.Now(), thread: t, ready: make(chan struct{}), stopped: make(chan struct{})}
	c.run = r
	c.hooks.Restarting()
	t.After(online.LonelyAfter, c.hooks.Changed)
	// Whatever is still being written through the network before comes first.
	t.Background(func() func() {
		defer close(r.stopped)
		before.thread.Stop()
		<-before.stopped
		r.network, r.err = services.Connect(c.home, config)
		if r.err != nil {
			r.err = message.Errorf("the network did not start: %w", r.err)
		}
		close(r.ready)
		if r.err != nil {
			return c.hooks.Changed
		}
		defer r.network.Close()
		r.network.Challenges.Want()
		c.hooks.Started(t, r.network)
		t.Follow(r.network.Changed, thread.Calmly, c.hooks.Changed)
		return nil
	})
}

// startIn starts the network again in another mode.
func (c *Connection) startIn(mode p2p.Mode) {
	config := c.Config()
	config.Mode = mode
	c.Start(config)
}

// State gives nothing while the network is starting.
func (c *Connection) State() (*services.Online, error) {
	select {
	case <-c.run.ready:
		return c.run.network, c.run.err
	default:
		return nil, nil
	}
}

// Network is nil unless it is running.
func (c *Connection) Network() *services.Online {
	network, _ := c.State()
	return network
}

// Awaited gives a function that waits, in the background, until the present network has started.
func (c *Connection) Awaited() func() (*services.Online, error) {
	r := c.run
	return func() (*services.Online, error) {
		<-r.ready
		return r.network, r.err
	}
}

// Config is what the network was started with.
func (c *Connection) Config() netconf.Config { return c.run.config }

// Fresh reports that it is too soon to say that nobody is there.
func (c *Connection) Fresh() bool { return time.Since(c.run.since) < online.LonelyAfter }

// Mode is the one in use.
func (c *Connection) Mode() p2p.Mode { return cmp.Or(c.run.config.Mode, c.home.Settings.Get().Mode) }

// Room is the one in use.
func (c *Connection) Room() p2p.Room {
	return cmp.Or(c.run.config.Room, c.home.Settings.Get().Room).Clean()
}
