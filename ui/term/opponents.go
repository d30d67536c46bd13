package term

import (
	"context"
	"time"

	"rookery/lockstep"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/services"
)

type challengeCommand struct {
	Opponent string `arg:"" help:"A past opponent's name or fingerprint, from the opponents command."`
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
	past, err := library.FindOpponent(h.Opponent)
	if err != nil {
		return err
	}
	h.Config = h.Recall(netconf.OfMatch(past.Last.Details))
	return h.playOnline(c, &h.Player, func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
		c.sayf("Challenging %s: %s. Waiting…", past.Label(), describe.Conditions(conditions))
		return network.Challenges.Send(ctx, past.Key, conditions, h.Player)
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
