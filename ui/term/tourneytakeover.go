package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"rookery/p2p"

	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
)

type tourneyTakeover struct {
	Tournament string        `arg:"" optional:"" help:"Its id, or the first characters. A deputy needs it in a home that lacks the tournament."`
	Player     *table.Player `help:"Go on playing too, as human, bot:LEVEL or uci:PATH." placeholder:"P"`
	servingFlag
	networkFlags
}

func (o tourneyTakeover) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	if stored, found := tournament.Interrupted(library.Dir); found &&
		strings.HasPrefix(stored.ID.String(), strings.ToLower(o.Tournament)) {
		return o.resumeTournament(c, stored, entry{player: o.Player}, o.servingFlag, func(t *tournament.Tournament) error {
			if t.Organising() {
				return nil
			}
			return t.TakeOver()
		})
	}
	return o.reclaim(c, o.Tournament, o.Player, o.servingFlag, errors.New("this home is in no such tournament"))
}

// reclaim takes a tournament back from its players.
func (f networkFlags) reclaim(c *console, id string, player *table.Player, serving servingFlag, lacking error) error {
	return f.online(c, func(ctx context.Context, network *services.Online) error {
		// The players first have to give up their connections to the device that is gone.
		patience := 30 * time.Second
		if network.Config.Mode == p2p.Internet {
			patience = 2 * time.Minute
		}
		c.sayf("Waiting up to %v for the players of a tournament that you run…", patience)
		looking, stop := context.WithTimeout(ctx, patience)
		defer stop()
		t, err := network.Tournaments.Reclaim(looking, tournament.Claim{Asked: true, ID: id})
		if looking.Err() != nil && t == nil {
			return fmt.Errorf("%w, and no player has brought a tournament that you run", lacking)
		}
		if err := cmp.Or(err, serving.serve(network)); err != nil {
			return err
		}
		if own, _ := t.State().At(c.opened.Key()); !own.Withdrawn && isTerminal(c.in) {
			player = cmp.Or(player, &table.Player{})
		}
		return c.attend(ctx, network, t, entry{player: player})
	})
}
