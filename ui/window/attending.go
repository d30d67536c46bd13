package window

import (
	"context"
	"errors"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/app"
	"rookery/ui/window/internal/look"
	"rookery/ui/window/internal/sound"
)

// attending is the tournament that the window follows, on whichever screen it is.
type attending struct {
	*app.Tournament
	stop      context.CancelFunc
	announced string // the pairing of the player's game that was last sounded
	readiness *search
	countdown *look.Text // in the summons under the tabs
}

// isDue reports that the player has a game to play.
func (a *attending) isDue() bool {
	g, paired := a.OwnGame()
	return paired && g.Open() && !a.State().Over && a.Plays()
}

// attend follows a tournament in the place of any other, or none.
func (s *shell) attend(t *app.Tournament) {
	if a := s.attending; a != nil {
		a.stop()
		if s.search == a.readiness {
			s.cancelSearch()
		}
	}
	s.attending = nil
	if t == nil {
		return
	}
	ctx, stop := context.WithCancel(s.ctx)
	a := &attending{Tournament: t, stop: stop, countdown: look.Strong("")}
	s.attending = a
	s.tickSummons(ctx)
	s.workers.Go(func() {
		s.follow(ctx, t.Changed, calmly, func() {
			if g, _ := t.OwnGame(); a.isDue() && string(a.State().Pairing(g)) != a.announced {
				a.announced = string(a.State().Pairing(g))
				s.sound(sound.Notice)
			}
			s.refresh()
		})
	})
}

// resumeTournament goes back to the one that was under way when the network last stopped. It runs off the widgets' thread.
func (s *shell) resumeTournament(ctx context.Context, network *app.Network) {
	stored, found := s.home.InterruptedTournament()
	if !found {
		return
	}
	t, err := network.Attend(stored.ID, stored.Organiser)
	if err == nil && stored.Plays {
		t.Enter(app.Player{})
	}
	s.postWhile(ctx, func() {
		s.report(err)
		if err == nil {
			s.attend(t)
		}
	})
}

// switchTo attends what open gives, and shows it.
func (s *shell) switchTo(open func(*app.Network) (*app.Tournament, error), plays bool) {
	network, err := s.connection.state()
	if network == nil {
		s.report(errors.Join(errors.New("tournaments need the network"), err))
		return
	}
	s.background(func() func() {
		t, err := open(network)
		return func() {
			s.report(err)
			if err != nil {
				return
			}
			s.attend(t)
			if plays {
				s.enter()
			}
			if s.match == nil {
				s.show(tourneyTab)
			}
		}
	})
}

// busyAttending reports that a tournament under way needs this home, so that no other can be opened.
func (s *shell) busyAttending() bool {
	a := s.attending
	return a != nil && a.State() != nil && !a.State().Over && (a.Organising() || a.Plays())
}

func (s *shell) enter() {
	s.attending.Enter(s.seat())
	s.ready()
}

// ready has the next game start as soon as it is drawn and the opponent is ready too.
func (s *shell) ready() {
	a := s.attending
	a.readiness = s.seek("You are ready. Your next game starts by itself.", func(ctx context.Context, _ *app.Network, _ app.Player) (lockstep.MatchID, error) {
		id, err := a.NextMatch(ctx)
		if errors.Is(err, app.ErrTournamentOver) || errors.Is(err, app.ErrWithdrawn) {
			// The tournament's screen says so.
			err = context.Canceled
		}
		return id, err
	})
}

func (s *shell) posterItems(peers []p2p.Peer) (items []item) {
	for _, p := range peers {
		if p.Poster == nil {
			continue
		}
		poster := *p.Poster
		open := func(plays bool) func() {
			return func() {
				s.switchTo(func(n *app.Network) (*app.Tournament, error) { return n.Attend(poster.ID, p.Key) }, plays)
			}
		}
		words, err := app.CharterWords(poster.Charter)+" · run by "+p.Label(), poster.Charter.Check(games.Lookup)
		actions := []action{primary("Join", open(true)).onlyIf(err == nil && !s.busyAttending()), plain("View", open(false)).onlyIf(err == nil && !s.busyAttending())}
		if err != nil {
			words = sentence(err)
		} else if s.attending != nil && s.attending.ID == poster.ID {
			actions = []action{plain("Open", func() { s.show(tourneyTab) })}
		}
		items = append(items, rowItem(poster.ID.String(), app.TournamentTitle(poster.Charter), words, actions...))
	}
	return new(section).of("Tournaments", items[:min(len(items), listPage)], nil)
}
