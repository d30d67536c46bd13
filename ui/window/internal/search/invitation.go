package search

import (
	"context"
	"errors"
	"fmt"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/online"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/words"
	"rookery/ui/window/internal/notice"
)

// Follow goes where a code or an invite leads: to a tournament, or to a seat, once the player has accepted its terms.
func (s *Search) Follow(invitation p2p.Invitation) {
	a := &Attempt{words: words.Say("Reaching the host…")}
	s.run(a, func(ctx context.Context, network *services.Online, player table.Player) (id lockstep.MatchID, _ error) {
		to, err := network.Node.Follow(ctx, invitation)
		switch {
		case err != nil:
		case to.Poster != nil:
			err = tournamentError{to}
		default:
			id, err = s.sitDown(a, network.Guest, to.Invite, player)
		}
		if errors.Is(err, p2p.ErrNeedsInternet) {
			err = needsInternetError{func() { s.Follow(invitation) }}
		}
		return id, err
	})
}

// Scanned takes the seat whose QR code a phone has read from the host's screen, where the terms are written too.
func (s *Search) Scanned(invite p2p.Invite) {
	a := &Attempt{words: words.Say("Reaching the host…")}
	s.run(a, func(ctx context.Context, network *services.Online, player table.Player) (lockstep.MatchID, error) {
		return persist(s, a, func() (lockstep.MatchID, error) { return network.Guest.Join(ctx, invite, nil, player) })
	})
}

// A tournamentError ends a search that has found a tournament, and so no match.
type tournamentError struct{ p2p.Destination }

func (tournamentError) Error() string { return words.Say("The code is a tournament's.") }

// sitDown runs in the background.
func (s *Search) sitDown(a *Attempt, guest *online.Guest, invite p2p.Invite, player table.Player) (lockstep.MatchID, error) {
	ctx := a.thread.Context()
	p, err := persist(s, a, func() (online.Preview, error) { return guest.Preview(ctx, invite, player) })
	if err == nil && !p.Taken {
		err = s.ask(a, p)
	}
	if err != nil {
		return lockstep.MatchID{}, err
	}
	return persist(s, a, func() (lockstep.MatchID, error) { return guest.Join(ctx, invite, &p.Conditions, player) })
}

// persist goes on trying a host who is not reached: a friend who sent an invite comes back.
func persist[T any](s *Search, a *Attempt, try func() (T, error)) (T, error) {
	for began := time.Now(); ; {
		result, err := try()
		if !errors.Is(err, p2p.ErrUnreached) {
			return result, err
		}
		s.progress(a, words.Say("Still trying after %v. %s", time.Since(began).Round(time.Second), notice.Sentence(err)), "", "")
	}
}

// ask waits until the player accepts the terms, or the attempt is given up.
func (s *Search) ask(a *Attempt, p online.Preview) error {
	accepted := make(chan struct{})
	accept := func() {
		if a.question != nil {
			a.question, a.words = nil, words.Say("Reaching the host…")
			close(accepted)
			s.Changed()
		}
	}
	a.thread.Post(func() {
		a.question = &notice.Notice{
			Title:   words.Say("%s invites you", s.People.Among().Name(p.Host)),
			Detail:  describe.Terms(p.Conditions, p.Computer),
			Offer:   notice.Offer{Subject: fmt.Sprintf("%p", a), Accept: accept},
			Actions: []notice.Action{notice.Plain(words.Say("Decline"), s.giveUp)},
		}
		s.Changed()
	})
	select {
	case <-accepted:
		return nil
	case <-a.thread.Context().Done():
		return a.thread.Context().Err()
	}
}

// showCode has the attempt show a code until that expires. It is called in the background.
func (s *Search) showCode(a *Attempt, code *p2p.OpenCode) {
	a.thread.Post(func() { a.Code = code.String() })
	a.thread.Go(func() {
		select {
		case <-a.thread.Context().Done():
		case <-code.Expired():
			a.thread.Post(func() {
				a.Code = ""
				s.Changed()
			})
		}
	})
}
