// Package attendance follows one tournament on whichever screen the player is, and reminds the player of a game that
// has been drawn. It knows no screen.
package attendance

import (
	"bytes"
	"context"
	"errors"

	"rookery/ui/window/internal/people"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/home"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/search"
	"rookery/ui/window/internal/sound"
	"rookery/ui/window/internal/thread"
)

// Attendance is the window's part in a tournament.
type Attendance struct {
	Home       *home.Home
	Thread     *thread.Thread
	Connection *connection.Connection
	Search     *search.Search
	People     *people.Book
	Sound      sound.Speaker
	Report     func(error)
	Changed    func()
	// Opened is called when the player's choice of a tournament is ready to be shown.
	Opened func()
	// OnBoard gives the terms of the online match that is on the screen, if one is.
	OnBoard func() (lockstep.Terms, bool)

	current *attended
	visited tourney.ID // the last that a code led to, or that was taken back
}

type attended struct {
	*tournament.Tournament
	thread    *thread.Thread
	announced string               // the pairing of the player's game that was last sounded
	read      tourney.Announcement // that the player has put away
	readiness *search.Attempt
}

// Tournament is the one that is attended, or nil.
func (a *Attendance) Tournament() *tournament.Tournament {
	if a.current == nil {
		return nil
	}
	return a.current.Tournament
}

// Drop stops following the tournament.
func (a *Attendance) Drop() {
	if a.current == nil {
		return
	}
	a.current.thread.Stop()
	if a.IsReady() {
		a.Search.Cancel()
	}
	a.current = nil
}

func (a *Attendance) follow(t *tournament.Tournament) {
	a.Drop()
	c := &attended{Tournament: t, thread: a.Thread.Child()}
	a.current = c
	a.countDown()
	c.thread.Go(func() {
		c.thread.Follow(t.Changed, thread.Calmly, func() {
			g, paired := t.OwnGame()
			if paired && g.Open() && string(t.State().Seat(g)) != c.announced {
				c.announced = string(t.State().Seat(g))
				a.Sound.Play(sound.Notice)
			}
			a.Changed()
		})
	})
}

// Resume goes back to the one that was under way when the network last stopped. It runs in the background.
func (a *Attendance) Resume(run *thread.Thread, network *services.Online) {
	network.Go(func() { a.reclaim(network.Context, run, network, tournament.Claim{}) })
	stored, found := tournament.Interrupted(a.Home.Dir)
	if !found {
		return
	}
	t, err := network.Tournaments.Attend(stored.ID, stored.Organiser)
	if err == nil && stored.Plays {
		t.Enter(table.Player{})
	}
	run.Post(func() {
		a.Report(err)
		if err == nil {
			a.follow(t)
		}
	})
}

// Open attends what open gives, in the place of any other.
func (a *Attendance) Open(open func(*services.Online) (*tournament.Tournament, error), plays bool) {
	network, err := a.Connection.State()
	if network == nil {
		a.Report(errors.Join(message.Errorf("tournaments need the network"), err))
		return
	}
	player := a.Search.Player()
	a.Thread.Background(func() func() {
		t, err := open(network)
		if err != nil {
			return func() { a.Report(err) }
		}
		if plays {
			t.Enter(player)
		}
		return func() {
			a.follow(t)
			if plays {
				a.Ready()
			}
			a.Opened()
		}
	})
}

// Enter asks for a place, and says that the player is ready. The place is a player's, or with a zero key one's own.
func (a *Attendance) Enter(place lockstep.Key) {
	c, player := a.current, a.Search.Player()
	c.thread.InOrder(func() func() {
		c.EnterAs(place, player)
		return a.Ready
	})
}

// Pause takes Ready back.
func (a *Attendance) Pause() {
	if a.IsReady() {
		a.Search.Cancel()
		a.Changed()
	}
}

// InArena reports an arena that is still pairing.
func (a *Attendance) InArena() bool {
	if a.current == nil || a.current.State() == nil {
		return false
	}
	return a.current.State().Format == tourney.Arena && !a.current.State().Over && a.current.ArenaLeft() > 0
}

// Ready has the next game start as soon as it is drawn and the opponent is ready too.
func (a *Attendance) Ready() {
	if a.current == nil || a.IsReady() {
		return
	}
	waiting := words.Say("You are ready. Your next game starts by itself.")
	c := a.current
	c.readiness = a.Search.Run(
		waiting, func(ctx context.Context, _ *services.Online, _ table.Player) (lockstep.MatchID, error) {
			id, err := c.NextMatch(ctx)
			if errors.Is(err, attend.ErrOver) || errors.Is(err, attend.ErrWithdrawn) {
				// The tournament's screen says so.
				err = context.Canceled
			}
			return id, err
		})
}

// IsReady reports that the player has said Ready, and waits for the game.
func (a *Attendance) IsReady() bool {
	return a.current != nil && a.current.readiness != nil && a.current.readiness == a.Search.Current()
}

// IsDue reports that the player has a game to play.
func (a *Attendance) IsDue() bool {
	if a.current == nil {
		return false
	}
	g, paired := a.current.OwnGame()
	return paired && g.Online() && !a.current.State().Over && a.current.Plays()
}

// Busy reports that a tournament under way needs this home, so that no other can be opened.
func (a *Attendance) Busy() bool {
	c := a.current
	return c != nil && c.State() != nil && !c.State().Over && (c.Organising() || c.Plays())
}

// Has reports that a match is one of the tournament's games.
func (a *Attendance) Has(terms lockstep.Terms) bool {
	if a.current == nil || a.current.State() == nil {
		return false
	}
	_, belongs := a.current.State().GameOf(terms)
	return belongs
}

// HasNextRound reports that the player may have another game to play.
func (a *Attendance) HasNextRound() bool {
	state := a.current.State()
	own, _ := state.At(a.Home.Key())
	if state.Format == tourney.Knockout {
		return !state.Over && !state.KnockedOut(own.Key)
	}
	return !state.Over && (len(state.Played) < state.Planned() || a.IsDue() || a.InArena())
}

// Overruled reports that the organiser has settled a game that is still under way.
func (a *Attendance) Overruled(v lockstep.View) bool {
	return a.current != nil && a.current.Overruled(v)
}

// DueOnBoard reports that the screen shows the very match that the tournament waits for.
func (a *Attendance) DueOnBoard() bool {
	terms, shown := a.OnBoard()
	if a.current == nil || !shown {
		return false
	}
	g, paired := a.current.OwnGame()
	return paired && g.Open() && bytes.Equal(a.current.State().Pairing(g), terms.Pairing)
}
