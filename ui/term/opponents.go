package term

import (
	"context"
	"errors"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/services"
)

type challengeCommand struct {
	Opponent string `arg:"" help:"A friend's or a past opponent's name or fingerprint."`
	termsFlags
	playFlags
}

func (h challengeCommand) Run(c *console) error {
	conditions, err := h.conditions()
	if err != nil {
		return err
	}
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	settings, err := home.ReadSettings(library.Dir)
	if err != nil {
		return err
	}
	player, err := findPlayer(settings, library, h.Opponent)
	if err != nil {
		return err
	}
	past, _ := library.FindOpponent(player.Key.String()) // a friend may never have been played
	h.Config = h.Recall(netconf.OfMatch(past.Last.Details))
	return h.playOnline(c, &h.Player, func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
		c.sayf("Challenging %s: %s. Waiting…", player.Label(), describe.Conditions(conditions))
		id, err := network.Challenges.Send(ctx, player.Key, conditions, h.Player)
		if errors.Is(err, p2p.ErrUnanswered) && settings.IsFriend(player.Key) && !h.Player.Computer {
			err = c.leaveChallenge(ctx, network, player, conditions)
		}
		return id, err
	})
}

type opponentsCommand struct{}

func (opponentsCommand) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	opponents, err := library.Opponents()
	for _, past := range opponents {
		date := past.Last.Terms.Date()
		c.sayf("%s, last played on %s", past.Label(), date.Format(time.DateOnly))
		emit(c, struct {
			Player string `json:"player"`
			Name   string `json:"name"`
			Date   string `json:"date"`
		}{past.Key.String(), lockstep.PlainText(past.Name, lockstep.MaxName), date.UTC().Format(time.RFC3339)})
	}
	if len(opponents) == 0 && err == nil {
		c.sayf("This home has not played anybody online.")
	}
	return err
}
