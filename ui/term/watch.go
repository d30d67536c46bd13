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
	"rookery/ui/internal/app"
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
	return w.online(c, func(ctx context.Context, network *app.Network) error {
		emit(c, listeningJSON{"listening", list(network.Addrs())})
		c.sayf("Looking for a live match…")
		table, err := w.find(ctx, c, network)
		if err != nil && ctx.Err() != nil {
			return errors.New("interrupted before a match was found")
		} else if err != nil {
			return err
		}
		defer table.Close()
		return c.spectate(ctx, table)
	})
}

func (w watchCommand) find(ctx context.Context, c *console, network *app.Network) (*app.Table, error) {
	var failure error
	lonely := time.After(app.LonelyAfter)
	for ctx.Err() == nil {
		changed, peers := network.Changed(), network.Peers()
		for _, m := range app.LiveMatches(peers) {
			if strings.HasPrefix(m.ID.String(), w.Match) && w.shows(m.Conditions) {
				table, err := m.Watch(ctx, network)
				failure = err
				if err == nil {
					return table, nil
				}
			}
		}
		// A whole id can be asked for, so that a match which has just ended is found, and a private one says so.
		if id, _ := hex.DecodeString(w.Match); len(id) == len(lockstep.MatchID{}) && len(peers) > 0 {
			table, err := network.WatchAnywhere(ctx, lockstep.MatchID(id))
			failure = err
			if err == nil || errors.Is(err, p2p.ErrPrivate) {
				return table, err
			}
		}
		select {
		case <-changed:
		case <-time.After(time.Second):
		case <-ctx.Done():
		case <-lonely:
			if w.Match != "" {
				return nil, errors.Join(fmt.Errorf("nobody here is playing a match %q: it may be over or private", w.Match), failure)
			}
			c.sayf("None yet. The first that starts will be shown.")
		}
	}
	return nil, ctx.Err()
}

func (c *console) spectate(ctx context.Context, table *app.Table) error {
	n := c.newNarrator(table)
	var deserted <-chan time.Time
	for c.failure == nil {
		changed := table.Changed()
		n.catchUp()
		if n.finish() {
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
