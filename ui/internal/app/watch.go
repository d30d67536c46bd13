package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/p2p"
)

// A watcher gets a match from one of its players, and from the other when that fails.
type watcher struct {
	network   *Network
	id        lockstep.MatchID
	table     *Table
	spectator *lockstep.Spectator
	had       map[lockstep.Key]uint32
	past      []lockstep.Event
	begun     chan struct{} // closed once the table has a view
}

// WatchAnywhere asks each player in the lobby for a match that may not be listed.
func (n *Network) WatchAnywhere(ctx context.Context, id lockstep.MatchID) (*Table, error) {
	var playing, others []lockstep.Key
	for _, p := range n.Peers() {
		if p.Playing {
			playing = append(playing, p.Key)
		} else {
			others = append(others, p.Key)
		}
	}
	return n.watch(ctx, id, append(playing, others...)...)
}

// watch follows a match, and returns once it has verified all of it so far.
func (n *Network) watch(ctx context.Context, id lockstep.MatchID, players ...lockstep.Key) (*Table, error) {
	if len(players) == 0 {
		return nil, p2p.ErrNotPlaying
	}
	w := &watcher{
		network: n, id: id, table: &Table{}, spectator: lockstep.Spectate(games.Lookup, id),
		had: map[lockstep.Key]uint32{}, begun: make(chan struct{}),
	}
	watching, stop := context.WithCancel(n.ctx)
	failed := make(chan error, 1)
	w.table.stop = stop
	w.table.workers.Go(func() { failed <- w.run(watching, players) })
	var err error
	select {
	case <-w.begun:
	case <-ctx.Done():
		err = ctx.Err()
	case err = <-failed:
	}
	if err != nil {
		w.table.Close()
		return nil, fmt.Errorf("the match cannot be watched: %w", err)
	}
	return w.table, nil
}

// Watch follows a match from the lobby. Close the table when done.
func (m LiveMatch) Watch(ctx context.Context, n *Network) (*Table, error) {
	// The spectators share themselves out between the players.
	first := rand.IntN(2)
	return n.watch(ctx, m.ID, m.Players[first].Key, m.Players[1-first].Key)
}

func (w *watcher) hasBegun() bool { return w.table.Game.Name != "" }

// run fails only if no player lets it begin.
func (w *watcher) run(ctx context.Context, players []lockstep.Key) error {
	var failure error
	for _, player := range players {
		err := w.listen(ctx, player)
		if w.hasBegun() {
			w.keepUp(ctx, player)
			return nil
		}
		if errors.Is(err, p2p.ErrPrivate) {
			failure = err
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}

func (w *watcher) keepUp(ctx context.Context, player lockstep.Key) {
	terms := w.table.View().Terms
	for tries := 0; ctx.Err() == nil && !w.table.View().Result.Over(); tries++ {
		if tries%2 == 1 {
			w.show(session.Update{}, false)
			pause(ctx, glimpseEvery/2)
		}
		player = terms.Players[seatOf(terms, player).Other()].Key
		_ = w.listen(ctx, player) // the view says that the link is down
	}
}

// listen ends with an error, which is io.EOF if the player has closed the match.
func (w *watcher) listen(ctx context.Context, player lockstep.Key) error {
	c, err := w.network.node.Call(ctx, player, nil, watchService)
	if err != nil {
		return err
	}
	defer c.Close()
	c.Patience = 3 * glimpseEvery
	if w.spectator.Record() == nil {
		clear(w.had)
	}
	err = p2p.Send(c, watchRequest{Match: w.id, Had: w.had[player]})
	for level := false; err == nil; {
		var g glimpse
		if g, err = p2p.Receive[glimpse](c, 3*glimpseSize); err != nil {
			break
		}
		events, err := w.take(c, g.Items)
		if !level && g.Level {
			w.spectator.SetTurnTimes(g.Times, time.Now())
		}
		switch news := len(g.Items) > 0 || !level; {
		case w.hasBegun() && news:
			w.show(session.Update{Events: events}, true)
		case !w.hasBegun():
			w.past = append(w.past, events...)
			if g.Level && err == nil {
				err = w.begin()
			}
		}
		level = level || g.Level
		if err != nil {
			return err
		} else if g.Last {
			return io.EOF
		}
	}
	return err
}

func (w *watcher) take(c *p2p.Call, items []lockstep.Item) (events []lockstep.Event, _ error) {
	for _, item := range items {
		news, err := w.spectator.Receive(item, time.Now())
		if err != nil {
			c.Offend()
			delete(w.had, c.Peer)
			return events, err
		}
		events = append(events, news...)
		w.had[c.Peer]++
	}
	return events, nil
}

func (w *watcher) begin() (err error) {
	if w.spectator.Record() == nil {
		return p2p.ErrNotPlaying
	}
	if w.table.Game, err = games.Find(w.spectator.Record().View().Terms.Conditions.Game); err == nil {
		w.show(session.Update{Past: w.past}, true)
		close(w.begun)
	}
	return err
}

func (w *watcher) show(u session.Update, linked bool) {
	u.View = w.spectator.View(time.Now())
	u.View.Linked, u.View.Levelled = linked, true
	w.table.notify(u)
}
