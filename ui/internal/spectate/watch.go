package spectate

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"time"

	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/session"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/online"
	"rookery/ui/internal/table"
	"rookery/ui/internal/wait"
)

// A Match is one that is being watched. It comes from one of its players, and from the other when that fails.
type Match struct {
	table.Feed
	Game games.Entry

	stop    context.CancelFunc
	stopped chan struct{}
}

// Status says what, if anything, keeps the match from being seen as usual.
func (m *Match) Status(v lockstep.View) string { return describe.Status(v, p2p.SameVersion) }

// Close stops watching.
func (m *Match) Close() {
	m.stop()
	<-m.stopped
}

// A watcher is the goroutine behind a Match.
type watcher struct {
	node      *p2p.Node
	id        lockstep.MatchID
	match     *Match
	spectator *lockstep.Spectator
	had       map[lockstep.Key]uint32
	past      []lockstep.Event
	begun     chan struct{} // closed once the match has a view
}

// WatchAnywhere asks each player in the lobby for a match that may not be listed.
func (s *Service) WatchAnywhere(ctx context.Context, id lockstep.MatchID) (*Match, error) {
	var playing, others []lockstep.Key
	for _, p := range s.network.Lobby.Peers() {
		if p.Playing {
			playing = append(playing, p.Key)
		} else {
			others = append(others, p.Key)
		}
	}
	return s.watch(ctx, id, append(playing, others...)...)
}

// watch follows a match, and returns once it has verified all of it so far.
func (s *Service) watch(ctx context.Context, id lockstep.MatchID, players ...lockstep.Key) (*Match, error) {
	if len(players) == 0 {
		return nil, p2p.ErrNotPlaying
	}
	w := &watcher{
		node: s.network.Node, id: id, match: &Match{stopped: make(chan struct{})},
		spectator: lockstep.Spectate(games.Lookup, id),
		had:       map[lockstep.Key]uint32{}, begun: make(chan struct{}),
	}
	watching, stop := context.WithCancel(s.network.Context)
	failed := make(chan error, 1)
	w.match.stop = stop
	go func() {
		defer close(w.match.stopped)
		failed <- w.run(watching, players)
	}()
	var err error
	select {
	case <-w.begun:
	case <-ctx.Done():
		err = ctx.Err()
	case err = <-failed:
	}
	if err != nil {
		w.match.Close()
		return nil, message.Errorf("the match cannot be watched: %w", err)
	}
	return w.match, nil
}

// Watch follows a match from the lobby. Close it when done.
func (s *Service) Watch(ctx context.Context, m online.LiveMatch) (*Match, error) {
	// The spectators share themselves out between the players.
	first := rand.IntN(2)
	return s.watch(ctx, m.ID, m.Players[first].Key, m.Players[1-first].Key)
}

func (w *watcher) hasBegun() bool { return w.match.Game.Name != "" }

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
	terms := w.match.View().Terms
	for tries := 0; ctx.Err() == nil && !w.match.View().Result.Over(); tries++ {
		if tries%2 == 1 {
			w.show(session.Update{}, false)
			wait.Sleep(ctx, heartbeat/2)
		}
		player = terms.Opponent(player).Key
		_ = w.listen(ctx, player) // the view says that the link is down
	}
}

// listen ends with an error, which is io.EOF if the player has closed the match.
func (w *watcher) listen(ctx context.Context, player lockstep.Key) error {
	c, err := w.node.Call(ctx, player, nil, service)
	if err != nil {
		return err
	}
	defer c.Close()
	c.Patience = 3 * heartbeat
	if w.spectator.Record() == nil {
		clear(w.had)
	}
	err = p2p.Send(c, watchRequest{Match: w.id, Had: w.had[player]})
	for level := false; err == nil; {
		var g batch
		if g, err = p2p.Receive[batch](c, 3*batchSize); err != nil {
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
	if w.match.Game, err = games.Find(w.spectator.Record().View().Terms.Conditions.Game); err == nil {
		w.show(session.Update{Past: w.past}, true)
		close(w.begun)
	}
	return err
}

func (w *watcher) show(u session.Update, linked bool) {
	u.View = w.spectator.View(time.Now())
	u.View.Linked, u.View.Levelled = linked, true
	w.match.Publish(u)
}

// Link has only zero values: which player the match comes through is of no concern.
func (*Match) Link() table.Connection { return table.NoLink{} }
