package term

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"rookery/engine/games"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/online"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
)

type tourneyCommand struct {
	Host      tourneyHost      `cmd:"" help:"Run a tournament. After a restart, the same command goes on with it."`
	Join      tourneyJoin      `cmd:"" help:"Play in a tournament. After a restart, the same command goes on with it."`
	Watch     tourneyWatch     `cmd:"" help:"Follow a tournament's pairings and standings."`
	Withdraw  tourneyWithdraw  `cmd:"" help:"Leave the tournament that this home plays in."`
	Takeover  tourneyTakeover  `cmd:"" help:"Go on with a tournament as its organiser or deputy, from what its players hold."`
	List      tourneyList      `cmd:"" help:"List the tournaments that this home holds."`
	Standings tourneyStandings `cmd:"" help:"Verify a stored tournament, and show its standings."`
	Export    tourneyExport    `cmd:"" help:"Write a stored tournament's results as PGN, CSV, HTML or TRF."`
}

// audition keeps an engine out of a tournament that it could not play in.
func audition(ctx context.Context, player *table.Player, charter tourney.Charter) error {
	if player == nil {
		return nil
	}
	for _, conditions := range charter.Games() {
		if _, err := player.Audition(ctx, conditions.Game); err != nil {
			return err
		}
	}
	return nil
}

// tournamentFinder picks a tournament in the lobby.
type tournamentFinder struct {
	Tournament string   `arg:"" optional:"" help:"A tournament's code or invite, or its id from lobby, or that id's first characters. Defaults to the first that is found."`
	Rest       []string `arg:"" optional:"" sep:"none" help:"The rest of a code that was typed with spaces."`
	servingFlag
	networkFlags
}

func (f tournamentFinder) wants(id tourney.ID) bool {
	return strings.HasPrefix(id.String(), strings.ToLower(f.named()))
}

func (f tournamentFinder) attendFound(c *console, e entry) error {
	if code, err := f.code(); err != nil {
		return err
	} else if code != nil {
		return f.attendByCode(c, *code, e)
	}
	return f.online(c, func(ctx context.Context, network *services.Online) error {
		c.sayf("Looking for a tournament…")
		for lonely := time.After(online.LonelyAfter); ; {
			changed := network.Changed()
			for _, p := range network.Lobby.Peers() {
				if p.Poster != nil && f.wants(p.Poster.ID) && p.Poster.Charter.Check(games.Lookup) == nil {
					if err := cmp.Or(audition(ctx, e.player, p.Poster.Charter), f.serve(network)); err != nil {
						return err
					}
					t, err := network.Tournaments.Attend(p.Poster.ID, p.Key)
					if err != nil {
						return err
					}
					return c.attend(ctx, network, t, e)
				}
			}
			select {
			case <-changed:
			case <-lonely:
				c.sayf("None yet. The organiser must be on this network and in the same room; rookery-cli doctor checks the network.")
			case <-ctx.Done():
				return errors.New("interrupted before a tournament was found")
			}
		}
	})
}

type tourneyJoin struct {
	tournamentFinder
	Player *table.Player `help:"human, the default, bot:LEVEL or uci:PATH." placeholder:"P"`
	As     string        `help:"Go on in the place of a player who was at another device, or at none. The organiser is asked." placeholder:"PLAYER"`
	New    bool          `help:"Look for a tournament, even if this home is in an unfinished one."`
}

func (j tourneyJoin) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	if stored, found := tournament.Interrupted(library.Dir); found && !j.New && j.names(stored) {
		stored.Plays = true
		return j.resumeTournament(c, stored, entry{j.Player, j.As}, j.servingFlag, func(*tournament.Tournament) error {
			return nil
		})
	}
	return j.attendFound(c, entry{cmp.Or(j.Player, &table.Player{}), j.As})
}

// resumeTournament calls attended before it follows the tournament.
func (f networkFlags) resumeTournament(
	c *console, stored tournament.Stored, e entry, serving servingFlag, attended func(*tournament.Tournament) error,
) error {
	if stored.Plays {
		e.player = cmp.Or(e.player, &stored.Player)
	}
	f.Config = f.Recall(stored.Config)
	return f.online(c, func(ctx context.Context, network *services.Online) error {
		t, err := network.Tournaments.Attend(stored.ID, stored.Organiser)
		if err == nil {
			err = cmp.Or(attended(t), serving.serve(network))
		}
		if err != nil {
			return err
		}
		return c.attend(ctx, network, t, e)
	})
}

type tourneyWatch struct{ tournamentFinder }

func (w tourneyWatch) Run(c *console) error { return w.attendFound(c, entry{}) }

type tourneyWithdraw struct{ networkFlags }

func (w tourneyWithdraw) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	stored, found := tournament.Interrupted(library.Dir)
	if !found || !stored.Plays {
		return errors.New("this home is not playing in a tournament")
	}
	w.Config = w.Recall(stored.Config)
	return w.online(c, func(ctx context.Context, network *services.Online) error {
		t, err := network.Tournaments.Attend(stored.ID, stored.Organiser)
		if err != nil {
			return err
		}
		t.Withdraw()
		return c.awaitWithdrawal(ctx, t)
	})
}

func (c *console) awaitWithdrawal(ctx context.Context, t *tournament.Tournament) error {
	ctx, cancel := context.WithTimeout(ctx, online.LonelyAfter)
	defer cancel()
	for changed := t.Changed(); t.Asking(); changed = t.Changed() {
		select {
		case <-changed:
		case <-ctx.Done():
			return errors.New(
				"you have left the tournament, but its organiser was not reached, and will wait for you once more")
		}
	}
	c.sayf("You have withdrawn.")
	return nil
}
