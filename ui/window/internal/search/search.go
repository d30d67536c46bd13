// Package search gets the player into an online match: by a seek, an invite or a challenge, one attempt at a time.
// It knows no screen, and hands over the table once it is open.
package search

import (
	"cmp"
	"context"
	"errors"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/person"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/connection"
	"rookery/ui/window/internal/notice"
	"rookery/ui/window/internal/people"
	"rookery/ui/window/internal/thread"
)

// A Finder ends with a stored match for a player here. It runs in the background.
type Finder func(context.Context, *services.Online, table.Player) (lockstep.MatchID, error)

// An Attempt is one search.
type Attempt struct {
	Invite string // set once an invite is ready to be shown
	Code   string // stands for it, until it expires
	Reach  string // says where it works

	words    string
	question *notice.Notice // the terms, while they wait for an answer
	thread   *thread.Thread
}

// A Search holds the attempt in progress.
type Search struct {
	Thread     *thread.Thread
	Connection *connection.Connection
	Internet   *connection.Internet
	People     *people.Book
	Player     func() table.Player // who takes the seat
	Report     func(error)
	Dismiss    func() // the last error, which a new attempt makes stale
	Changed    func()
	Found      func(*table.Table)
	// Left is told of a challenge that has gone by post.
	Left func()
	// FoundTournament is told of the one that a code leads to.
	FoundTournament func(p2p.Destination)

	current *Attempt
}

// Current is nil unless an opponent is being sought.
func (s *Search) Current() *Attempt { return s.current }

// Cancel gives the attempt up.
func (s *Search) Cancel() {
	if s.current != nil {
		s.current.thread.Stop()
		s.current = nil
	}
}

// Notice tells of the attempt in progress.
func (s *Search) Notice() (notice.Notice, bool) {
	if s.current == nil {
		return notice.Notice{}, false
	}
	if s.current.question != nil {
		return *s.current.question, true
	}
	return notice.Notice{Detail: s.current.words, Actions: []notice.Action{notice.Plain(words.Say("Cancel"), s.giveUp)}}, true
}

func (s *Search) giveUp() {
	s.Cancel()
	s.Changed()
}

// Run runs a finder in the place of any other, and opens its match.
func (s *Search) Run(text string, find Finder) *Attempt {
	return s.run(&Attempt{words: text}, find)
}

func (s *Search) run(a *Attempt, find Finder) *Attempt {
	s.Cancel()
	s.current, a.thread = a, s.Thread.Child()
	s.Dismiss()
	started, player := s.Connection.Awaited(), s.Player()
	open := func() (*table.Table, error) {
		network, err := started()
		if err != nil {
			return nil, err
		}
		id, err := find(a.thread.Context(), network, player)
		if err != nil {
			return nil, err
		}
		return network.Open(id, table.Options{Player: &player})
	}
	s.Thread.Background(func() func() {
		defer a.thread.Stop()
		table, err := open()
		return func() { s.end(a, table, err) }
	})
	s.Changed()
	return a
}

func (s *Search) end(a *Attempt, opened *table.Table, err error) {
	if s.current == a {
		s.current = nil
	}
	s.Changed()
	elsewhere, needsInternet := errors.AsType[needsInternetError](err)
	tournament, isTournament := errors.AsType[tournamentError](err)
	switch {
	case errors.Is(err, errLeft):
		s.Left()
	case isTournament:
		s.FoundTournament(tournament.Destination)
	case needsInternet:
		s.Internet.Ask(words.Say("The host is not on this network, and the invite is for the internet."), elsewhere.retry)
	case err != nil:
		s.Report(err)
	default:
		s.Found(opened)
	}
}

// progress is called in the background.
func (s *Search) progress(a *Attempt, text, invite, reach string) {
	a.thread.Post(func() {
		a.words, a.Invite, a.Reach = text, invite, reach
		s.Changed()
	})
}

// Open goes on with a stored match.
func (s *Search) Open(id lockstep.MatchID) {
	s.Run(words.Say("Opening the match…"),
		func(context.Context, *services.Online, table.Player) (lockstep.MatchID, error) { return id, nil })
}

// Pair looks for anybody in the lobby.
func (s *Search) Pair(conditions lockstep.Conditions) {
	text := words.Say("Looking for an opponent: %s", describe.Conditions(conditions))
	s.Run(text, func(ctx context.Context, network *services.Online, player table.Player) (lockstep.MatchID, error) {
		return network.Guest.Pair(ctx, conditions, player)
	})
}

// Challenge asks one player. A friend finds it later if nobody answers now, and a slow game waits for no answer.
func (s *Search) Challenge(name string, key lockstep.Key, conditions lockstep.Conditions) {
	text := words.Say("Waiting for %s to answer", name)
	s.Run(text, func(ctx context.Context, network *services.Online, player table.Player) (id lockstep.MatchID, err error) {
		settings := network.Home.Settings.Get()
		byPost := settings.IsFriend(key) && !player.Computer
		if !byPost || !conditions.Time.Slow() {
			id, err = network.Challenges.Send(ctx, key, conditions, player)
			if !byPost || !errors.Is(err, p2p.ErrUnanswered) {
				return id, err
			}
		}
		return id, cmp.Or(network.Postman.Office().Challenge(settings.Called(person.Known{Key: key}), conditions), errLeft)
	})
}

// errLeft ends a search whose challenge has gone by post.
var errLeft = message.Errorf("the challenge has gone by post")

// Invite opens a seat for a friend.
func (s *Search) Invite(conditions lockstep.Conditions) {
	text := words.Say("Your invite is open: %s", describe.Conditions(conditions))
	a := &Attempt{words: text}
	s.run(a, func(ctx context.Context, network *services.Online, player table.Player) (lockstep.MatchID, error) {
		offer, err := network.Host.Offer(conditions, player)
		if err != nil {
			return lockstep.MatchID{}, err
		}
		reach := words.Say("This network only.")
		if network.Config.Mode == p2p.Internet {
			s.progress(a, words.Say("Finding a relay…"), "", "")
			reach = words.Say("It works over the internet.")
		}
		if err := network.AwaitReachable(ctx); err != nil {
			reach = notice.Sentence(err)
		}
		s.showCode(a, offer.NewCode())
		s.progress(a, text, offer.Invite().String(), reach)
		return offer.Wait(ctx)
	})
}

// Join takes a seat whose conditions the player has been shown. The host is its label.
func (s *Search) Join(host string, invitation p2p.Invite, shown *lockstep.Conditions) {
	a := &Attempt{words: words.Say("Reaching %s…", host)}
	s.run(a, func(ctx context.Context, network *services.Online, player table.Player) (lockstep.MatchID, error) {
		id, err := network.Guest.Join(ctx, invitation, shown, player)
		if errors.Is(err, p2p.ErrNeedsInternet) {
			err = needsInternetError{func() { s.Join(host, invitation, shown) }}
		}
		return id, err
	})
}

// A needsInternetError ends a search that can be tried again once the player has agreed to the internet.
type needsInternetError struct{ retry func() }

func (needsInternetError) Error() string { return p2p.ErrNeedsInternet.Error() }
