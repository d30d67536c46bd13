package postman

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/post"
)

// noteOwn keeps the mailboxes at which this home asks, which its letters name. A failure is made up for at the next.
func (p *Postman) noteOwn() {
	_ = p.Office().NoteMailboxes(p.network.Home.Key(), p.network.Node.Mailboxes())
}

// awaitMailbox gives a home that knows of none the time to find a relay through the DHT.
func (p *Postman) awaitMailbox(ctx context.Context) {
	if len(p.routes.own()) == 0 {
		_ = p.network.Node.AwaitRelay(ctx) // then there are only friends
		p.noteOwn()
	}
}

// leave goes to friends unless a relay of the addressee's own has taken the mail.
func (p *Postman) leave(ctx context.Context, e errand) bool {
	// They are written only once there is a mailbox to try.
	pieces := sync.OnceValue(func() []post.Piece { return p.Office().Outgoing(e.to, e.urge, lockstep.ByMailbox) })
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
func (p *Postman) leaveAt(ctx context.Context, boxes []p2p.Mailbox, write func() []post.Piece) (took []lockstep.Key) {
	if len(boxes) == 0 {
		return nil
	}
	pieces := write()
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
