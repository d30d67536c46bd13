// Package postman carries a home's letters: straight to a player who is online, and otherwise through a relay's mailbox
// or a common friend's. It keeps in touch with friends, and holds their mail. It does not know what a letter says.
package postman

import (
	"context"
	"log/slog"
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
	_, answered := p.answered.Load(player)
	return answered && p.network.Node.Connected(player) ||
		slices.ContainsFunc(p.network.Lobby.Peers(), func(peer p2p.Peer) bool { return peer.Key == player })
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

// noteOwn keeps the mailboxes at which this home asks, which its letters name. A failure is made up for at the next.
func (p *Postman) noteOwn() {
	_ = p.Office().NoteMailboxes(p.network.Home.Key(), p.network.Node.Mailboxes())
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

// deliver reports whether the letters have left.
func (p *Postman) deliver(ctx context.Context, e errand) bool {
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
	if !left {
		pieces := p.Office().Outgoing(e.to, e.urge, lockstep.ByMailbox)
		left = len(pieces) == 0 || p.leave(ctx, e, pieces)
		if left && len(pieces) > 0 {
			defer time.AfterFunc(lastChance, giveUp).Stop()
		}
	}
	<-called
	if !e.fetchOnly {
		p.mark(&p.stuck, e.to, !left && !reached)
	}
	return left || reached
}

// leave goes to friends unless a relay of the addressee's own has taken the mail.
func (p *Postman) leave(ctx context.Context, e errand, pieces []post.Piece) bool {
	theirs := p.routes.theirs(e.to)
	relays := p.routes.distinct(theirs[:min(len(theirs), 2)], p.routes.own())
	took := p.leaveAt(ctx, relays, pieces)
	if !slices.ContainsFunc(theirs, func(box p2p.Mailbox) bool { return slices.Contains(took, box.Key) }) {
		friends := slices.DeleteFunc(p.routes.friends(e.seekFriends), func(box p2p.Mailbox) bool { return box.Key == e.to })
		took = append(took, p.leaveAt(ctx, friends, pieces)...)
	}
	return len(took) > 0
}

// leaveAt lists the mailboxes that took every piece.
func (p *Postman) leaveAt(ctx context.Context, boxes []p2p.Mailbox, pieces []post.Piece) (took []lockstep.Key) {
	var mail []p2p.Mail
	for _, piece := range pieces {
		mail = append(mail, piece.Mail)
	}
	var mu sync.Mutex
	p.atEach(ctx, boxes, func(ctx context.Context, box p2p.Mailbox) {
		refused, err := p.network.Node.Leave(ctx, box, mail)
		mu.Lock()
		defer mu.Unlock()
		for i, why := range refused {
			if why == nil {
				why = pieces[i].Left(lockstep.ByMailbox)
			}
			if why != nil {
				err = why
			}
		}
		if err == nil {
			took = append(took, box.Key)
		}
		slog.Info("mail left", "mailbox", box.Key.Fingerprint(), "letters", len(mail), "taken", err == nil)
	})
	return took
}

// atEach visits mailboxes at once, and gives up on those that are not reached in time.
func (p *Postman) atEach(ctx context.Context, boxes []p2p.Mailbox, visit func(context.Context, p2p.Mailbox)) {
	var visits sync.WaitGroup
	for _, box := range boxes {
		visits.Go(func() {
			ctx, cancel := context.WithTimeout(ctx, callPatience)
			defer cancel()
			defer time.AfterFunc(p.patience(), func() {
				if !p.network.Node.Connected(box.Key) {
					cancel()
				}
			}).Stop()
			visit(ctx, box)
		})
	}
	visits.Wait()
}

// collect reads the mail at some mailboxes. What cannot be stored now stays there.
func (p *Postman) collect(ctx context.Context, boxes []p2p.Mailbox) {
	p.atEach(ctx, boxes, func(ctx context.Context, box p2p.Mailbox) {
		var replies []p2p.Mail
		// A mailbox that fails is asked again.
		_ = p.network.Node.Collect(ctx, box, func(m p2p.Mail) bool {
			r, err := p.Office().Read(m.Peer, m.Sealed, lockstep.ByMailbox, m.Held)
			if r.Reply != nil {
				replies = append(replies, *r.Reply)
			}
			slog.Info("mail read", "peer", m.Peer.Fingerprint(), "news", r.News, "refused", err != nil)
			return !post.IsPassing(err)
		})
		if replies != nil {
			_, _ = p.network.Node.Leave(ctx, box, replies) // the opponent's next reminder prompts them again
		}
	})
}

// everywhere lists the mailboxes at which some players may have left mail.
func (p *Postman) everywhere(players []lockstep.Key, seekFriends bool) []p2p.Mailbox {
	const most = 16
	lists := [][]p2p.Mailbox{p.routes.own()}
	for _, player := range players {
		lists = append(lists, p.routes.theirs(player))
	}
	relays := p.routes.distinct(lists...)
	return append(relays[:min(len(relays), most)], p.routes.friends(seekFriends)...)
}

// awaitMailbox gives a home that knows of none the time to find a relay through the DHT.
func (p *Postman) awaitMailbox(ctx context.Context) {
	if len(p.routes.own()) == 0 {
		_ = p.network.Node.AwaitRelay(ctx) // then there are only friends
		p.noteOwn()
	}
}

// Send tries for some seconds to hand on what there is for a player, and fetches what has come meanwhile.
func (p *Postman) Send(ctx context.Context, to lockstep.Key) {
	p.sync(ctx, []lockstep.Key{to}, post.Undelivered)
}

// Fetch only asks a player, and the mailboxes.
func (p *Postman) Fetch(ctx context.Context, from lockstep.Key) {
	p.awaitMailbox(ctx)
	var both sync.WaitGroup
	both.Go(func() { p.collect(ctx, p.everywhere([]lockstep.Key{from}, true)) })
	p.deliver(ctx, errand{to: from, urge: post.Everything, dial: true, fetchOnly: true})
	both.Wait()
}

// Sync exchanges every match by post with its opponent, or else with the mailboxes.
func (p *Postman) Sync(ctx context.Context) {
	p.sync(ctx, p.Office().Correspondents(), post.Everything)
}

func (p *Postman) sync(ctx context.Context, players []lockstep.Key, urge post.Urge) {
	const atOnce = 32
	defer p.rounds.pause()()
	p.awaitMailbox(ctx)
	var work sync.WaitGroup
	places := make(chan struct{}, atOnce)
	send := func(to lockstep.Key, e errand) {
		places <- struct{}{}
		work.Go(func() {
			defer func() { <-places }()
			e.to, e.seekFriends = to, true
			p.deliver(ctx, e)
		})
	}
	work.Go(func() { p.collect(ctx, p.everywhere(players, true)) })
	for _, player := range players {
		send(player, errand{urge: urge, dial: true})
	}
	work.Wait()
	// What has come needs its receipts and answers.
	for player := range p.Office().Addressees(post.News) {
		if !p.IsStuck(player) {
			send(player, errand{urge: post.News})
		}
	}
	work.Wait()
}

// flush gives a move that was made just before the program ends a moment to leave.
func (p *Postman) flush() {
	var work sync.WaitGroup
	for player := range p.Office().Addressees(post.News) {
		work.Go(func() { p.deliver(p.network.Patience, errand{to: player, urge: post.News}) })
	}
	work.Wait()
	p.network.Home.Library.SaveIndex()
}
