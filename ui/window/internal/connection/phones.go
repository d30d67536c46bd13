package connection

import (
	"rookery/ui/internal/serving"
)

// IsGuest reports a window in a browser, whose network is that of the desktop that served it.
func (c *Connection) IsGuest() bool { return c.run.config.Tunnel != "" }

// FollowDesktop moves a guest into the room that its desktop has moved to.
func (c *Connection) FollowDesktop() {
	network, config := c.Network(), c.Config()
	if network == nil {
		return
	}
	if room, known := network.Node.DesktopsRoom(); known && room != config.Room.Clean() {
		config.Room = room
		c.Start(config)
	}
}

// Phones says whether they can join.
func (c *Connection) Phones() serving.Status {
	network, err := c.State()
	if network == nil {
		return serving.Status{Problem: err}
	}
	return network.Serving.Status()
}

// LetPhonesJoin turns that on or off, in the background.
func (c *Connection) LetPhonesJoin(on bool, report func(error)) {
	started := c.Awaited()
	c.switches.InOrder(func() func() {
		network, err := started()
		switch {
		case err != nil:
		case on:
			err = network.Serving.TurnOn()
		default:
			err = network.Serving.TurnOff()
		}
		return func() { report(err) }
	})
}
