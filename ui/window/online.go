package window

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/sound"
)

// A connection is one run of the network. It starts in the background, so that local play never waits for it.
type connection struct {
	config  app.NetworkConfig
	since   time.Time
	stop    context.CancelFunc
	ready   chan struct{} // closed once network and err are set
	stopped chan struct{}
	network *app.Network
	err     error
}

// state gives nothing while the network is starting.
func (c *connection) state() (*app.Network, error) {
	select {
	case <-c.ready:
		return c.network, c.err
	default:
		return nil, nil
	}
}

// network is nil unless it is running.
func (s *shell) network() *app.Network {
	network, _ := s.connection.state()
	return network
}

// connect starts the network, once the one before has let go of its ports.
func (s *shell) connect(config app.NetworkConfig) {
	config.TakesChallenges = true
	ctx, stop := context.WithCancel(s.ctx)
	before := s.connection
	c := &connection{config: config, since: time.Now(), stop: stop, ready: make(chan struct{}), stopped: make(chan struct{})}
	s.connection, s.challenges = c, nil
	s.attend(nil)
	s.cancelSearch()
	s.after(ctx, app.LonelyAfter, s.refresh)
	s.workers.Go(func() {
		defer close(c.stopped)
		if before != nil {
			before.stop()
			<-before.stopped
		}
		if c.network, c.err = s.home.Connect(config); c.err != nil {
			c.err = fmt.Errorf("the network did not start: %w", c.err)
		}
		close(c.ready)
		if c.err != nil {
			s.postWhile(ctx, s.refresh)
			return
		}
		defer c.network.Close()
		s.postWhile(ctx, s.showPresence)
		s.resumeTournament(ctx, c.network)
		s.follow(ctx, c.network.Changed, calmly, func() { s.lobbyChanged(c.network) })
	})
}

func (s *shell) lobbyChanged(network *app.Network) {
	known := s.challenges
	s.challenges = network.Challenges()
	if s.match != nil && s.match.underWayOnline() {
		s.declineAll()
	}
	if slices.ContainsFunc(s.challenges, func(c *app.Challenge) bool { return !slices.Contains(known, c) }) {
		s.sound(sound.Notice)
	}
	s.tabs.count(len(network.Peers()))
	s.refresh()
}

func (s *shell) declineAll() {
	for _, c := range s.challenges {
		c.Answer(false)
	}
	s.challenges = nil
}

// A search is the one attempt in progress to get into an online match.
type search struct {
	words  string
	cancel context.CancelFunc
	invite string // set once an invite is ready to be shown
	reach  string // says where it works
}

// A finder ends with a stored match for a player here. It runs off the widgets' thread.
type finder func(context.Context, *app.Network, app.Player) (lockstep.MatchID, error)

// seek runs a finder in place of any other, and opens its match.
func (s *shell) seek(words string, find finder) *search {
	s.cancelSearch()
	ctx, cancel := context.WithCancel(s.ctx)
	attempt, c, player := &search{words: words, cancel: cancel}, s.connection, s.seat()
	s.search, s.problem = attempt, nil
	s.background(func() func() {
		defer cancel()
		table, err := c.find(ctx, find, player)
		return func() {
			if s.search == attempt {
				s.search = nil
			}
			var elsewhere needsInternetError
			s.refresh()
			switch {
			case errors.As(err, &elsewhere):
				s.askInternet("The host is not on this network, and the invite is for the internet.", elsewhere.retry)
			case err != nil:
				s.report(err)
			case s.match != nil && s.match.underWayOnline():
				// Two opponents sat down in the same instant. The second match waits on the Play screen.
				s.workers.Go(table.Close)
			default:
				s.showTable(table)
				s.sound(sound.Notice)
			}
		}
	})
	s.refresh()
	return attempt
}

func (c *connection) find(ctx context.Context, find finder, player app.Player) (*app.Table, error) {
	<-c.ready
	if c.err != nil {
		return nil, c.err
	}
	id, err := find(ctx, c.network, player)
	if err != nil {
		return nil, err
	}
	return c.network.Open(id, app.TableConfig{Player: &player})
}

func (s *shell) cancelSearch() {
	if s.search != nil {
		s.search.cancel()
		s.search = nil
	}
}

func (s *shell) pair(conditions lockstep.Conditions) {
	s.seek("Looking for an opponent: "+app.ConditionsWords(conditions), func(ctx context.Context, network *app.Network, player app.Player) (lockstep.MatchID, error) {
		return network.Pair(ctx, conditions, player)
	})
}

func (s *shell) invite(conditions lockstep.Conditions) {
	words := "Your invite is open: " + app.ConditionsWords(conditions)
	var attempt *search
	attempt = s.seek(words, func(ctx context.Context, network *app.Network, player app.Player) (lockstep.MatchID, error) {
		offer, err := network.Host(conditions, player)
		if err != nil {
			return lockstep.MatchID{}, err
		}
		reach := "This network only."
		if network.Mode() == p2p.Internet {
			s.postWhile(ctx, func() { s.progress(attempt, "Finding a relay…") })
			reach = "It works over the internet."
		}
		if err := network.AwaitReachable(ctx); err != nil {
			reach = sentence(err)
		}
		invite := offer.Invite().String()
		s.postWhile(ctx, func() {
			attempt.words, attempt.invite, attempt.reach = words, invite, reach
			s.refresh()
		})
		return offer.Wait(ctx)
	})
}

func (s *shell) join(host string, invite p2p.Invite, shown *lockstep.Conditions) {
	var attempt *search
	attempt = s.seek("Reaching "+host+"…", func(ctx context.Context, network *app.Network, player app.Player) (lockstep.MatchID, error) {
		began := time.Now()
		id, err := network.Join(ctx, invite, shown, player)
		// A seek of the lobby's is gone with its host, but a friend who sent an invite comes back.
		for shown == nil && errors.Is(err, p2p.ErrUnreached) {
			words := fmt.Sprintf("Still trying after %v. %s", time.Since(began).Round(time.Second), sentence(err))
			s.postWhile(ctx, func() { s.progress(attempt, words) })
			id, err = network.Join(ctx, invite, shown, player)
		}
		if errors.Is(err, p2p.ErrNeedsInternet) {
			err = needsInternetError{func() { s.join(host, invite, shown) }}
		}
		return id, err
	})
}

// A needsInternetError ends a search that can be tried again once the player has agreed to the internet.
type needsInternetError struct{ retry func() }

func (needsInternetError) Error() string { return p2p.ErrNeedsInternet.Error() }

func (s *shell) progress(attempt *search, words string) {
	attempt.words = words
	s.refresh()
}

func (s *shell) challenge(name string, key lockstep.Key, conditions lockstep.Conditions) {
	s.seek("Waiting for "+name+" to answer", func(ctx context.Context, network *app.Network, player app.Player) (lockstep.MatchID, error) {
		return network.Challenge(ctx, key, conditions, player)
	})
}
