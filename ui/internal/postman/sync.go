package postman

import (
	"context"
	"sync"

	"rookery/lockstep"
	"rookery/ui/internal/post"
)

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
