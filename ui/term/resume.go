package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
	"rookery/ui/internal/tournament"
)

type resumeCommand struct {
	Match string `arg:"" optional:"" help:"A match id from history, or its first characters. Defaults to the latest unfinished match."`
	playFlags
	Player *table.Player `help:"human, bot:LEVEL or uci:PATH. Defaults to whoever played before." placeholder:"P"`
}

func (r resumeCommand) Run(c *console) error {
	dir, err := home.Locate(c.home)
	if err != nil {
		return err
	}
	if joining, interrupted := home.InterruptedJoining(dir); interrupted && r.Match == "" {
		r.Config = r.Recall(joining.Config)
		return r.playOnline(c, r.Player, func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
			return network.Guest.Rejoin(ctx, joining)
		})
	}
	library := home.OpenLibrary(dir)
	if stored, interrupted := tournament.Interrupted(library.Dir); interrupted && r.Match == "" {
		return r.resumeTournament(c, stored, r.Player)
	}
	s, err := r.find(c, library)
	if s.Damaged() {
		s, err = mended(c, s)
	}
	if s.Damaged() {
		return r.fetchBack(c, home.Remains(library, s.ID), s.Problem)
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
	r.Config = r.Recall(netconf.OfMatch(s.Details))
	return r.playOnline(c, r.Player,
		func(context.Context, *services.Online) (lockstep.MatchID, error) { return s.ID, nil })
}

// mended gives a damaged match as it is after the home has tried to mend it alone.
func mended(c *console, damaged library.Summary) (library.Summary, error) {
	home, err := c.openHome()
	if err != nil {
		return library.Summary{}, err
	}
	defer home.Close()
	if home.Matches.Mend(damaged.ID) {
		c.complain(fmt.Errorf("%w; it has been mended", damaged.Problem))
	}
	return home.Library.Find(damaged.ID.String())
}

// canFetchBack keeps the program from going online on a guess: the match, the home or the player has to name a network.
func (r resumeCommand) canFetchBack(remains library.Summary) bool {
	return !remains.Local() && !remains.Details.Imported && (remains.Details.Network != "" || r.AsFlags().Mode != "")
}

// fetchBack gets a damaged match back from its opponent, and goes on with it.
func (r resumeCommand) fetchBack(c *console, remains library.Summary, damage error) error {
	if !r.canFetchBack(remains) {
		return damage
	}
	c.complain(fmt.Errorf("%w; asking the opponent for its copy", damage))
	r.Config = r.Recall(netconf.OfMatch(remains.Details))
	return r.playOnline(c, r.Player, func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
		return network.Courier.Recover(ctx, remains.ID)
	})
}

// find takes the latest match that is unfinished or was stopped at its very end, and failing that one whose end the opponent may lack.
func (r resumeCommand) find(c *console, lib *library.Library) (library.Summary, error) {
	if r.Match != "" {
		return lib.Find(r.Match)
	}
	unsettled, err := lib.Unsettled()
	if err != nil {
		return library.Summary{}, err
	}
	if len(unsettled) > 0 && unsettled[0].Damaged() && (len(unsettled) == 1 || r.canFetchBack(home.Remains(lib, unsettled[0].ID))) {
		return unsettled[0], unsettled[0].Problem
	}
	var readable []library.Summary
	var damage []error
	for _, s := range unsettled {
		if s.Problem != nil {
			damage = append(damage, s.Problem)
		} else {
			readable = append(readable, s)
		}
	}
	if len(readable) == 0 {
		return library.Summary{}, cmp.Or(errors.Join(damage...), errors.New("this home has no unfinished match"))
	}
	for _, problem := range damage {
		c.complain(problem)
	}
	return readable[max(0, slices.IndexFunc(readable, func(s library.Summary) bool { return !s.Result.Over() || !s.Details.PutAside }))], nil
}
