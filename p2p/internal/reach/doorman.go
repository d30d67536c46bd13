//go:build !js

package reach

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	ma "github.com/multiformats/go-multiaddr"

	"rookery/p2p/internal/address"
	"rookery/p2p/internal/circle"
	"rookery/p2p/internal/pace"
	"rookery/p2p/internal/wire"
)

// maxDoorSize has nine bytes for each hash of both lists, and room for the rest.
const maxDoorSize = 2*9*circle.MaxDoor + 1<<10

// A doorman is a relay's ACL. It keeps out the rest of libp2p's network, which would fill the relay, and lets a call
// through only as its addressee's door says.
//
// libp2p answers PERMISSION_DENIED for the ACL, and only after that NO_RESERVATION. So the doorman itself refuses a call
// to somebody who is not there, by the same steps as any other.
type doorman struct {
	as    *Endpoint // set before the relay listens
	tasks *pace.Group
	posts sync.Map // a *post for each player who holds a place
}

// A post is one player's door, as it was last told.
type post struct {
	door  atomic.Pointer[circle.Door]
	leave context.CancelFunc
}

func (d *doorman) AllowConnect(from peer.ID, _ ma.Multiaddr, to peer.ID) bool {
	caller, err := address.KeyOf(from)
	if err != nil || !d.runsRookery(from) {
		return false
	}
	door := &circle.Door{}
	if p, there := d.posts.Load(to); there {
		door = p.(*post).door.Load()
	}
	return door.Admits(caller)
}

func (d *doorman) AllowReserve(id peer.ID, _ ma.Multiaddr) bool {
	if !d.runsRookery(id) {
		return false
	}
	ctx, leave := context.WithCancel(d.tasks.Context())
	p := &post{leave: leave}
	c, err := d.ask(ctx, id, p)
	if wire.IsOtherVersion(err) {
		// A version that has no door is open to all.
		p.door.Store(&circle.Door{Open: true})
	} else if err != nil {
		leave()
		return false
	}
	if old, renewed := d.posts.Swap(id, p); renewed {
		old.(*post).leave()
	}
	go d.keep(ctx, id, p, c)
	return true
}

func (d *doorman) ask(ctx context.Context, id peer.ID, p *post) (*wire.Call, error) {
	c, err := d.as.CallConnected(ctx, id, doorService)
	if err != nil {
		return nil, err
	}
	c.DropSilent = false // matches may be on the connection
	if err := p.hear(c); err != nil {
		c.Close()
		return nil, err
	}
	c.Patience = doorLasts
	return c, nil
}

func (p *post) hear(c *wire.Call) error {
	door, err := wire.Receive[circle.Door](c, maxDoorSize)
	if err == nil {
		p.door.Store(&door)
	}
	return err
}

// keep follows a door for as long as its player is connected, which is how long libp2p keeps the place.
func (d *doorman) keep(ctx context.Context, id peer.ID, p *post, c *wire.Call) {
	defer d.posts.CompareAndDelete(id, p)
	defer p.leave()
	for hasDoor := c != nil; ctx.Err() == nil && d.as.Connected(id); pace.Sleep(ctx, time.Second) {
		if c == nil && hasDoor {
			// The last call may have been on one of two connections.
			c, _ = d.ask(ctx, id, p) // it is asked again
		}
		if c != nil {
			p.follow(c)
			c = nil
		}
	}
}

// follow leaves the door shut, since its closing could no longer be heard of.
func (p *post) follow(c *wire.Call) {
	defer c.Close()
	for p.hear(c) == nil {
		continue
	}
	p.door.Store(&circle.Door{})
}

// runsRookery waits until the peer has introduced itself.
func (d *doorman) runsRookery(id peer.ID) bool {
	for _, c := range d.as.Network().ConnsToPeer(id) {
		<-identifier(d.as.host).IdentifyWait(c)
	}
	agent, _ := d.as.host.Peerstore().Get(id, "AgentVersion") // then it has not said
	return agent == userAgent
}
