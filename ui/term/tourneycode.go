package term

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"rookery/engine/games"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
)

func (f tournamentFinder) named() string {
	return strings.TrimSpace(f.Tournament + " " + strings.Join(f.Rest, " "))
}

// code is nil if the tournament is named by its id, or not at all. No code is all hexadecimal.
func (f tournamentFinder) code() (*p2p.Invitation, error) {
	if strings.Trim(strings.ToLower(f.named()), "0123456789abcdef") == "" {
		return nil, nil
	}
	invitation, err := p2p.ParseInvitation(f.named())
	return &invitation, err
}

// names reports a stored tournament whose id was given, or the code by which it was entered.
func (f tournamentFinder) names(stored tournament.Stored) bool {
	code, err := f.code()
	return f.wants(stored.ID) || err == nil && code != nil && stored.Code != "" && code.Code() == stored.Code
}

// attendByCode plays in the tournament that a code leads to, or with no player follows it.
func (f tournamentFinder) attendByCode(c *console, code p2p.Invitation, e entry) error {
	return f.orOverInternet(c, func() error {
		return f.online(c, func(ctx context.Context, network *services.Online) error {
			c.sayf("Reaching the organiser…")
			to, err := network.Node.Follow(ctx, code)
			if err == nil {
				err = cmp.Or(c.checkPoster(ctx, to.Poster, e.player), f.serve(network))
			}
			if err != nil && ctx.Err() != nil {
				return errors.New("interrupted before a tournament was found")
			}
			if err != nil {
				return err
			}
			t, err := network.Tournaments.Attend(to.Poster.ID, to.Invite.Host)
			if err != nil {
				return err
			}
			t.EnteredBy(code)
			return c.attend(ctx, network, t, e)
		})
	})
}

func (c *console) checkPoster(ctx context.Context, poster *p2p.Poster, player *table.Player) error {
	if poster == nil {
		return errors.New("that is for a match, not a tournament: give it to rookery-cli join")
	}
	if err := poster.Charter.Check(games.Lookup); err != nil {
		return err
	}
	if player != nil && !c.allows(ctx, describe.Tournament(poster.Charter)+": "+describe.Charter(poster.Charter)+". Enter it?") {
		return errDeclined
	}
	return audition(ctx, player, poster.Charter)
}
