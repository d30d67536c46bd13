// Package postman carries a home's letters: straight to a player who is online, and otherwise through a relay's mailbox
// or a common friend's. It keeps in touch with friends, and holds their mail. It does not know what a letter says.
package postman

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/p2p"
	"rookery/ui/internal/online"
	"rookery/ui/internal/post"
	"rookery/ui/internal/wait"
)

const (
	// headStart is how long a player who is not near is dialled before mail is left for it, and lastChance how long after that.
	headStart, lastChance = 800 * time.Millisecond, 1500 * time.Millisecond
	// A player or a mailbox is tried for so long nearby, and so long through relays.
	nearPatience, farPatience = 3 * time.Second, 6 * time.Second
	// callPatience bounds all that is done with one who has been reached.
	callPatience = 2 * time.Minute
)

// A Postman is safe for concurrent use.
type Postman struct {
	network   *online.Network
	routes    routes
	rounds    *rounds
	listeners []func(session.Update)
	// answered holds the players who took the last call, and stuck those for whom nobody would take mail.
	answered, stuck sync.Map
}

// Register starts it.
func Register(n *online.Network, listeners []func(session.Update)) *Postman {
	p := &Postman{network: n, routes: routes{n}, listeners: listeners}
	p.rounds = newRounds(p)
	n.Node.Serve(service, p.serve)
	n.Node.HoldMail(filepath.Join(n.Home.Dir, "mail.db"),
		func(key lockstep.Key) bool { return n.Home.Settings.Get().IsFriend(key) })
	n.OnClosing = append(n.OnClosing, p.flush)
	n.Go(p.rounds.run)
	return p
}

// Office is the home's post, on this network.
func (p *Postman) Office() post.Office {
	return post.Office{Home: p.network.Home, Network: p.network.Config, Hear: func(u session.Update) {
		for _, hear := range p.listeners {
			hear(u)
		}
	}}
}

// IsOnline reports a player who is in the lobby, or has answered and is still connected.
func (p *Postman) IsOnline(player lockstep.Key) bool {
	return p.isInTouch(player) ||
		slices.ContainsFunc(p.network.Lobby.Peers(), func(peer p2p.Peer) bool { return peer.Key == player })
}

func (p *Postman) isInTouch(player lockstep.Key) bool {
	_, answered := p.answered.Load(player)
	return answered && p.network.Node.Connected(player)
}

// IsStuck reports that at the last try a player was away, and no mailbox took its mail.
func (p *Postman) IsStuck(player lockstep.Key) bool {
	_, stuck := p.stuck.Load(player)
	return stuck
}

func (p *Postman) mark(set *sync.Map, player lockstep.Key, in bool) {
	var was bool
	if in {
		_, was = set.LoadOrStore(player, true)
	} else {
		_, was = set.LoadAndDelete(player)
	}
	if was != in {
		p.network.News.Fire()
	}
}

func (p *Postman) met(player lockstep.Key) {
	p.mark(&p.answered, player, true)
	p.mark(&p.stuck, player, false)
}

func (p *Postman) patience() time.Duration {
	if p.network.Config.Mode == p2p.Internet {
		return farPatience
	}
	return nearPatience
}

// An errand is one try at getting letters to a player.
type errand struct {
	to   lockstep.Key
	urge post.Urge
	// dial looks for a player who is not near, and seekFriends for friends who are not.
	dial, seekFriends bool
	// fetchOnly leaves no mail.
	fetchOnly bool
}

// deliver tries the player, and then the mailboxes.
func (p *Postman) deliver(ctx context.Context, e errand) {
	ctx, cancel := context.WithTimeout(ctx, callPatience)
	defer cancel()
	p.noteOwn()
	var reached bool
	called, near := make(chan struct{}), p.routes.isNear(e.to)
	reach, giveUp := context.WithTimeout(ctx, p.patience())
	defer giveUp()
	go func() {
		defer close(called)
		if (near || e.dial) && !p.network.Home.Settings.Get().Blocks(e.to) {
			reached = p.call(ctx, reach, e.to, e.urge) == nil
			p.mark(&p.answered, e.to, reached)
		}
	}()
	wait.ForAtMost(ctx, called, headStart)
	if p.network.Node.Connected(e.to) {
		wait.ForAtMost(ctx, called, nearPatience)
	}
	left := e.fetchOnly
	select {
	case <-called:
		left = left || reached
	default:
	}
	left = left || p.Office().Addressees(e.urge)[e.to] == 0
	if !left && p.leave(ctx, e) {
		left = true
		defer time.AfterFunc(lastChance, giveUp).Stop()
	}
	<-called
	if !e.fetchOnly {
		p.mark(&p.stuck, e.to, !left && !reached)
	}
}
