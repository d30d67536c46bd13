package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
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
	List      tourneyList      `cmd:"" help:"List the tournaments that this home holds."`
	Standings tourneyStandings `cmd:"" help:"Verify a stored tournament, and show its standings."`
	Export    tourneyExport    `cmd:"" help:"Write a stored tournament's results as PGN or CSV."`
}

type tourneyHost struct {
	gameFlags
	Format  tourney.Format `default:"swiss" enum:"swiss,roundrobin" help:"swiss or roundrobin."`
	Rounds  int            `help:"How many rounds. By default, as many as the format needs." placeholder:"N"`
	Time    timeFlag       `default:"none" help:"Minutes plus seconds of increment, or none." placeholder:"3+2"`
	Players int            `help:"Start when so many have joined. Otherwise type start." placeholder:"N"`
	Rated   bool           `help:"Play rated matches."`
	Title   string         `help:"What the lobby calls it."`
	Wait    time.Duration  `default:"3m" help:"How long a game waits for a missing player, who then loses it." placeholder:"TIME"`
	Player  *table.Player  `help:"Play in it too, as human, bot:LEVEL or uci:PATH." placeholder:"P"`
	New     bool           `help:"Found a new tournament, even if one is unfinished."`
	networkFlags
}

func (h tourneyHost) Run(c *console) error {
	choice := home.Choice{
		Game: h.Game, Opponent: home.Nearby, Time: string(h.Time), Colour: "white", Rated: h.Rated, Options: h.Option,
	}
	conditions, err := choice.Conditions()
	if err != nil {
		return err
	}
	charter := tourney.Charter{
		Title: lockstep.PlainText(h.Title, tourney.MaxTitle+2), Conditions: conditions, Format: h.Format,
		Rounds: h.Rounds, Players: h.Players, Wait: lockstep.Millis(h.Wait.Milliseconds()),
	}
	if err := charter.Check(games.Lookup); err != nil {
		return usageError{err}
	}
	return h.online(c, func(ctx context.Context, network *services.Online) (err error) {
		if err := audition(ctx, h.Player, conditions); err != nil {
			return err
		}
		var t *tournament.Tournament
		switch stored, found := tournament.Interrupted(c.opened.Dir); {
		case !found || h.New || stored.Organiser != c.opened.Key():
			t, err = network.Tournaments.Organise(charter)
		case stored.Problem == nil && (stored.Charter.Format != h.Format || !stored.Charter.Conditions.Equal(conditions)):
			err = fmt.Errorf("this home is still running %s (%s): go on with rookery-cli resume, or add --new",
				describe.Tournament(stored.Charter), describe.Charter(stored.Charter))
		default:
			t, err = network.Tournaments.Attend(stored.ID, stored.Organiser)
		}
		if err != nil {
			return err
		}
		return c.attend(ctx, network, t, h.Player)
	})
}

// audition keeps an engine out of a tournament that it could not play in.
func audition(ctx context.Context, player *table.Player, conditions lockstep.Conditions) (err error) {
	if player != nil {
		_, err = player.Audition(ctx, conditions.Game)
	}
	return err
}

// tournamentFinder picks a tournament in the lobby.
type tournamentFinder struct {
	Tournament string   `arg:"" optional:"" help:"A tournament's code, or its id from lobby, or that id's first characters. Defaults to the first that is found."`
	Rest       []string `arg:"" optional:"" sep:"none" help:"The rest of a code that was typed with spaces."`
	networkFlags
}

func (f tournamentFinder) wants(id tourney.ID) bool {
	return strings.HasPrefix(id.String(), strings.ToLower(f.named()))
}

func (f tournamentFinder) attendFound(c *console, player *table.Player) error {
	if code, err := f.code(); err != nil {
		return err
	} else if code != nil {
		return f.attendByCode(c, *code, player)
	}
	return f.online(c, func(ctx context.Context, network *services.Online) error {
		c.sayf("Looking for a tournament…")
		for lonely := time.After(online.LonelyAfter); ; {
			changed := network.Changed()
			for _, p := range network.Lobby.Peers() {
				if p.Poster != nil && f.wants(p.Poster.ID) && p.Poster.Charter.Check(games.Lookup) == nil {
					if err := audition(ctx, player, p.Poster.Charter.Conditions); err != nil {
						return err
					}
					t, err := network.Tournaments.Attend(p.Poster.ID, p.Key)
					if err != nil {
						return err
					}
					return c.attend(ctx, network, t, player)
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
	New    bool          `help:"Look for a tournament, even if this home is in an unfinished one."`
}

func (j tourneyJoin) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	if stored, found := tournament.Interrupted(library.Dir); found && !j.New && j.names(stored) {
		stored.Plays = true
		return j.resumeTournament(c, stored, j.Player)
	}
	return j.attendFound(c, cmp.Or(j.Player, &table.Player{}))
}

func (f networkFlags) resumeTournament(c *console, stored tournament.Stored, player *table.Player) error {
	if stored.Plays {
		player = cmp.Or(player, &stored.Player)
	}
	f.Config = f.Recall(stored.Config)
	return f.online(c, func(ctx context.Context, network *services.Online) error {
		t, err := network.Tournaments.Attend(stored.ID, stored.Organiser)
		if err != nil {
			return err
		}
		return c.attend(ctx, network, t, player)
	})
}

type tourneyWatch struct{ tournamentFinder }

func (w tourneyWatch) Run(c *console) error { return w.attendFound(c, nil) }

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
