package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"rookery/lockstep"
	"rookery/ui/internal/app"
)

type resumeCommand struct {
	Match string `arg:"" optional:"" help:"A match id from history, or its first characters. Defaults to the latest unfinished match."`
	playFlags
	Player *app.Player `help:"human, bot:LEVEL or uci:PATH. Defaults to whoever played before." placeholder:"P"`
}

func (r resumeCommand) Run(c *console) error {
	dir, err := app.HomeDir(c.home)
	if err != nil {
		return err
	}
	if joining, interrupted := app.Interrupted(dir); interrupted && r.Match == "" {
		r.recall(joining.Config())
		return r.playOnline(c, r.Player, func(ctx context.Context, network *app.Network) (lockstep.MatchID, error) {
			return network.Rejoin(ctx, joining)
		})
	}
	library := app.OpenLibrary(dir)
	if stored, interrupted := library.InterruptedTournament(); interrupted && r.Match == "" {
		return r.resumeTournament(c, stored, r.Player)
	}
	s, err := r.find(c, library)
	if s.Damaged() {
		s, err = mended(c, s)
	}
	if s.Damaged() {
		return r.fetchBack(c, library.Remains(s.ID), s.Problem)
	}
	if err != nil {
		return err
	}
	if s.Local() || s.Details.Imported {
		home, err := c.openHome()
		if err != nil {
			return err
		}
		defer home.Close()
		return c.playLocal(home, s.ID, r.Player)
	}
	r.recall(s.Config())
	return r.playOnline(c, r.Player,
		func(context.Context, *app.Network) (lockstep.MatchID, error) { return s.ID, nil })
}

// mended gives a damaged match as it is after the home has tried to mend it alone.
func mended(c *console, damaged app.Summary) (app.Summary, error) {
	home, err := c.openHome()
	if err != nil {
		return app.Summary{}, err
	}
	defer home.Close()
	if home.Mend(damaged.ID) {
		c.complain(fmt.Errorf("%w; it has been mended", damaged.Problem))
	}
	return home.Find(damaged.ID.String())
}

// canFetchBack keeps the program from going online on a guess: the match, the home or the player has to name a network.
func (r resumeCommand) canFetchBack(remains app.Summary) bool {
	return !remains.Local() && !remains.Details.Imported && (remains.Details.Network != "" || r.config().Mode != "")
}

// fetchBack gets a damaged match back from its opponent, and goes on with it.
func (r resumeCommand) fetchBack(c *console, remains app.Summary, damage error) error {
	if !r.canFetchBack(remains) {
		return damage
	}
	c.complain(fmt.Errorf("%w; asking the opponent for its copy", damage))
	r.recall(remains.Config())
	return r.playOnline(c, r.Player, func(ctx context.Context, network *app.Network) (lockstep.MatchID, error) {
		return network.Recover(ctx, remains.ID)
	})
}

// recall lets a match or a tournament go on over the network on which it began, unless the flags say otherwise.
func (f *networkFlags) recall(before app.NetworkConfig) {
	f.Name, f.Room = cmp.Or(f.Name, before.Name), cmp.Or(f.Room, before.Room)
	if f.Network = cmp.Or(f.config().Mode, before.Mode); f.Network != before.Mode {
		return
	}
	if len(f.Listen) == 0 {
		f.Listen = before.Listen
	}
	if len(f.Peer) == 0 {
		f.Peer = before.Peers
	}
	if len(f.Relay) == 0 {
		f.Relay = before.Relays
	}
	if len(f.Bootstrap) == 0 {
		f.Bootstrap = before.Bootstrap
	}
}

// find takes the latest match that is unfinished or was stopped at its very end, and failing that one whose end the opponent may lack.
func (r resumeCommand) find(c *console, library *app.Library) (app.Summary, error) {
	if r.Match != "" {
		return library.Find(r.Match)
	}
	unsettled, err := library.Unsettled()
	if err != nil {
		return app.Summary{}, err
	}
	if len(unsettled) > 0 && unsettled[0].Damaged() && (len(unsettled) == 1 || r.canFetchBack(library.Remains(unsettled[0].ID))) {
		return unsettled[0], unsettled[0].Problem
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
	return readable[max(0, slices.IndexFunc(readable, func(s app.Summary) bool { return !s.Result.Over() || !s.Details.PutAside }))], nil
}
