package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"rookery/ui/internal/tournament"

	"rookery/lockstep"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/resume"
	"rookery/ui/internal/services"
	"rookery/ui/internal/table"
)

var errNoMatch = errors.New("this home has no unfinished match")

type resumeCommand struct {
	Match string `arg:"" optional:"" help:"A match id from history, or its first characters. Defaults to the latest unfinished match."`
	playFlags
	servingFlag
	Player *table.Player `help:"human, bot:LEVEL or uci:PATH. Defaults to whoever played before." placeholder:"P"`
}

func (r resumeCommand) Run(c *console) error {
	lib, err := c.openLibrary()
	if err != nil {
		return err
	}
	var s library.Summary
	if r.Match != "" {
		s, err = lib.Find(r.Match)
		return r.goOn(c, lib, s, err)
	}
	switch work, err := resume.Find(lib); {
	case work.Joining != nil:
		r.Config = r.Recall(work.Joining.Config)
		return r.playOnline(c, r.Player, func(ctx context.Context, network *services.Online) (lockstep.MatchID, error) {
			return network.Guest.Rejoin(ctx, *work.Joining)
		})
	case work.Tournament != nil:
		return r.resumeTournament(c, *work.Tournament, entry{player: r.Player}, r.servingFlag,
			func(t *tournament.Tournament) error {
				t.GoOn()
				return nil
			})
	case err != nil:
		return err
	case resume.OnlyIdentity(lib):
		return r.reclaim(c, "", r.Player, r.servingFlag, errNoMatch)
	default:
		s, err = r.latest(c, work)
		return r.goOn(c, lib, s, err)
	}
}

// goOn is given a match as it was found, which may be damaged.
func (r resumeCommand) goOn(c *console, lib *library.Library, s library.Summary, err error) error {
	if s.Damaged() {
		s, err = mended(c, s)
	}
	if s.Damaged() {
		return r.fetchBack(c, home.Remains(lib, s.ID), s.Problem)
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

// latest tells of the damaged matches that it passes over.
func (r resumeCommand) latest(c *console, work resume.Work) (library.Summary, error) {
	s, found := work.Asked(r.canFetchBack)
	var damage []error
	for _, other := range work.Matches {
		if other.Problem != nil && s.Problem == nil {
			damage = append(damage, other.Problem)
		}
	}
	if !found {
		return s, cmp.Or(errors.Join(damage...), errNoMatch)
	}
	for _, problem := range damage {
		c.complain(problem)
	}
	return s, s.Problem
}
