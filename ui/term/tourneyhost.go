package term

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"rookery/ui/internal/serving"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
)

type tourneyHost struct {
	gameFlags
	Format  tourney.Format `default:"swiss" enum:"swiss,arena,knockout,roundrobin,doubleroundrobin" help:"swiss, arena, knockout, roundrobin or doubleroundrobin."`
	Minutes int            `help:"How long an arena lasts. Defaults to 30." placeholder:"N"`
	Then    []string       `help:"Games that follow the first in turn, with their usual options." placeholder:"GAME"`
	Rounds  int            `help:"How many rounds. By default, as many as the format needs." placeholder:"N"`
	Time    timeFlag       `default:"none" help:"Minutes plus seconds of increment, or none." placeholder:"3+2"`
	Players int            `help:"Start when so many have joined. Otherwise type start." placeholder:"N"`
	Rated   bool           `help:"Play rated matches."`
	Title   string         `help:"What the lobby calls it."`
	Wait    time.Duration  `default:"3m" help:"How long a game waits for a missing player, who then loses it." placeholder:"TIME"`
	Player  *table.Player  `help:"Play in it too, as human, bot:LEVEL or uci:PATH." placeholder:"P"`
	OnPress bool           `help:"Begin each round only when start is typed."`
	Approve bool           `help:"Let a player in only when admit is typed."`
	New     bool           `help:"Found a new tournament, even if one is unfinished."`
	servingFlag
	networkFlags
}

func (h tourneyHost) charter() (tourney.Charter, error) {
	charter := tourney.Charter{
		Title: lockstep.PlainText(h.Title, tourney.MaxTitle+2), Format: h.Format,
		Rounds: h.Rounds, Minutes: h.Minutes, Players: h.Players, Wait: lockstep.Millis(h.Wait.Milliseconds()),
	}
	if h.Format == tourney.Arena {
		charter.Minutes = cmp.Or(h.Minutes, tournament.UsualMinutes)
	}
	choice := home.Choice{
		Game: h.Game, Opponent: home.Nearby, Time: string(h.Time), Colour: "white", Rated: h.Rated, Options: h.Option,
	}
	var err error
	if charter.Conditions, charter.Later, err = tournament.Programme(choice, h.Then); err != nil {
		return charter, err
	}
	if err := charter.Check(games.Lookup); err != nil {
		return charter, usageError{err}
	}
	return charter, nil
}

func (h tourneyHost) Run(c *console) error {
	charter, err := h.charter()
	if err != nil {
		return err
	}
	return h.online(c, func(ctx context.Context, network *services.Online) (err error) {
		if err := cmp.Or(audition(ctx, h.Player, charter), h.serve(network)); err != nil {
			return err
		}
		var t *tournament.Tournament
		switch stored, found := tournament.Interrupted(c.opened.Dir); {
		case !found || h.New || stored.Organiser != c.opened.Key():
			t, err = network.Tournaments.Organise(charter, tourney.Controls{OnPress: h.OnPress, Approval: h.Approve})
		case stored.Problem == nil && (stored.Charter.Format != h.Format || !stored.Charter.Conditions.Equal(charter.Conditions)):
			err = fmt.Errorf("this home is still running %s (%s): go on with rookery-cli resume, or add --new",
				describe.Tournament(stored.Charter), describe.Charter(stored.Charter))
		default:
			if t, err = network.Tournaments.Attend(stored.ID, stored.Organiser); err == nil {
				t.GoOn()
			}
		}
		if err != nil {
			return err
		}
		return c.attend(ctx, network, t, entry{player: h.Player})
	})
}

type servingFlag struct {
	Serve bool `help:"Let phones join from a browser, and serve them a tournament's pairings and standings."`
}

func (f servingFlag) serve(network *services.Online) error {
	if !f.Serve {
		return nil
	}
	return network.Serving.Serve(serving.Options{})
}
