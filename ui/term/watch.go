package term

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/online"
	"rookery/ui/internal/services"
	"rookery/ui/internal/spectate"
	"rookery/ui/internal/table"
)

// desertedAfter is how long a spectator waits for either player to come back.
const desertedAfter = 90 * time.Second

type watchCommand struct {
	Match string `arg:"" optional:"" help:"A match id from lobby, or its first characters. Defaults to the first live match found."`
	gameFilter
	networkFlags
}

func (w watchCommand) Run(c *console) error {
	w.Match = strings.ToLower(strings.TrimSpace(w.Match))
	if strings.Trim(w.Match, "0123456789abcdef") != "" {
		return fmt.Errorf("%.70q is not a match id: rookery-cli lobby lists them", w.Match)
	}
	if err := w.resolve(); err != nil {
		return err
	}
	return w.online(c, func(ctx context.Context, network *services.Online) error {
		emit(c, listeningJSON{"listening", list(network.Node.Addrs())})
		c.sayf("Looking for a live match…")
		match, err := w.find(ctx, c, network)
		if err != nil && ctx.Err() != nil {
			return errors.New("interrupted before a match was found")
		} else if err != nil {
			return err
		}
		defer match.Close()
		return c.spectate(ctx, match)
	})
}

func (w watchCommand) find(ctx context.Context, c *console, network *services.Online) (*spectate.Match, error) {
	var failure error
	lonely := time.After(online.LonelyAfter)
	for ctx.Err() == nil {
		changed, peers := network.Changed(), network.Lobby.Peers()
		for _, m := range online.LiveMatches(peers) {
			if strings.HasPrefix(m.ID.String(), w.Match) && w.shows(m.Conditions) {
				match, err := network.Spectating.Watch(ctx, m)
				failure = err
				if err == nil {
					return match, nil
				}
			}
		}
		// A whole id can be asked for, so that a match which has just ended is found, and a private one says so.
		if id, _ := hex.DecodeString(w.Match); len(id) == len(lockstep.MatchID{}) && len(peers) > 0 {
			match, err := network.Spectating.WatchAnywhere(ctx, lockstep.MatchID(id))
			failure = err
			if err == nil || errors.Is(err, p2p.ErrPrivate) {
				return match, err
			}
		}
		select {
		case <-changed:
		case <-time.After(time.Second):
		case <-ctx.Done():
		case <-lonely:
			if w.Match != "" {
				return nil, errors.Join(fmt.Errorf("nobody here is playing a match %q: it may be over or private",
					w.Match), failure)
			}
			c.sayf("None yet. The first that starts will be shown.")
		}
	}
	return nil, ctx.Err()
}

func (c *console) spectate(ctx context.Context, match *spectate.Match) error {
	n := c.newNarrator(match, match.Game, table.Seats{})
	var deserted <-chan time.Time
	for c.failure == nil {
		changed := match.Changed()
		n.catchUp()
		n.redraw()
		if n.view.Result.Over() {
			n.finish()
			return nil
		}
		if n.view.Linked {
			deserted = nil
		} else if deserted == nil {
			deserted = time.After(desertedAfter)
		}
		select {
		case <-changed:
		case <-deserted:
			return errors.New("both players have gone, and the match is unfinished")
		case <-ctx.Done():
			return nil
		}
	}
	return nil
}
