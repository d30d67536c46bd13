package term

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/app"
)

type resumeCommand struct {
	Match string `arg:"" optional:"" help:"A match id from history, or its first characters. Defaults to the latest unfinished match."`
	networkFlags
	Player *app.Player `help:"human or bot:LEVEL. Defaults to whoever played before." placeholder:"P"`
}

func (r resumeCommand) Run(c *console) error {
	library, err := c.openLibrary()
	if err != nil {
		return err
	}
	s, err := r.find(c, library)
	if err != nil {
		return err
	}
	if s.Local() {
		home, err := c.openHome()
		if err != nil {
			return err
		}
		defer home.Close()
		return c.playLocal(home, s.ID)
	}
	// A match goes on over the network on which it began, unless the flags say otherwise.
	if r.Network == "" {
		r.Network = p2p.Mode(s.Details.Network)
	}
	if len(r.Listen) == 0 && r.Network == p2p.Mode(s.Details.Network) {
		r.Listen = s.Details.Listen
	}
	return r.playOnline(c, r.Player, func(context.Context, *app.Network) (lockstep.MatchID, error) { return s.ID, nil })
}

// find prefers a match that is unfinished to one that is over but whose end may not have reached the opponent.
func (r resumeCommand) find(c *console, library *app.Library) (app.Summary, error) {
	if r.Match != "" {
		return library.Find(r.Match)
	}
	unsettled, err := library.Unsettled()
	if err != nil {
		return app.Summary{}, err
	}
	var readable []app.Summary
	var damage []error
	for _, s := range unsettled {
		if s.Problem != nil {
			damage = append(damage, s.Problem)
		} else {
			readable = append(readable, s)
		}
	}
	if len(readable) == 0 {
		return app.Summary{}, cmp.Or(errors.Join(damage...), errors.New("this home has no unfinished match"))
	}
	for _, problem := range damage {
		c.complain(problem)
	}
	return readable[max(0, slices.IndexFunc(readable, func(s app.Summary) bool { return !s.Result.Over() }))], nil
}
