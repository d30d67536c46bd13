package term

import (
	"context"
	"reflect"
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/app"
)

type lobbyCommand struct {
	networkFlags
	For time.Duration `help:"Stop after this long, such as 5s. By default it runs until interrupted." placeholder:"TIME"`
}

type lobbyJSON struct {
	Event   string       `json:"event"`
	Players []playerJSON `json:"players"`
	Seeks   []seekJSON   `json:"seeks"`
}

type playerJSON struct {
	Player  string `json:"player"`
	Name    string `json:"name"`
	Playing bool   `json:"playing"`
}

type seekJSON struct {
	Player  string         `json:"player"`
	Name    string         `json:"name"`
	Game    string         `json:"game"`
	Options engine.Options `json:"options,omitempty"`
	Time    string         `json:"time"`
	Rated   bool           `json:"rated"`
	Invite  string         `json:"invite"`
}

func (l lobbyCommand) Run(c *console) error {
	return l.online(c, func(ctx context.Context, network *app.Network) error {
		if l.For > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, l.For)
			defer cancel()
		}
		emit(c, listeningJSON{"listening", list(network.Addrs())})
		c.sayf("Watching the lobby. Ctrl-C ends it.")
		lonely := time.After(app.LonelyAfter)
		var shown []p2p.Peer
		for c.failure == nil {
			changed := network.Changed()
			if peers := network.Peers(); !reflect.DeepEqual(peers, shown) {
				shown = peers
				showLobby(c, peers)
			}
			select {
			case <-changed:
			case <-lonely:
				if len(shown) == 0 {
					c.sayf("Nobody found. Guest Wi-Fi may keep devices apart; rookery-cli doctor checks the network.")
				}
			case <-ctx.Done():
				return nil
			}
		}
		return nil
	})
}

func showLobby(c *console, peers []p2p.Peer) {
	out := lobbyJSON{"lobby", []playerJSON{}, []seekJSON{}}
	c.sayf("\nPlayers at %s: %d", time.Now().Format(time.TimeOnly), len(peers))
	for _, p := range peers {
		out.Players = append(out.Players, playerJSON{p.Key.String(), p.Name, p.Playing})
		c.sayf("  %s (%s)", p.Label(), app.PeerWords(p))
		for _, seek := range p.Seeks {
			offered := seek.Conditions
			if err := app.Playable(offered); err != nil {
				c.sayf("    offers a match that cannot be played here: %s", lockstep.PlainText(err.Error(), lockstep.MaxChat))
				continue
			}
			c.sayf("    offers %s", app.OfferWords(offered))
			out.Seeks = append(out.Seeks, seekJSON{
				p.Key.String(), p.Name, offered.Game, offered.Options, offered.Time.String(), offered.Rated, p.Invite(seek).String(),
			})
		}
	}
	emit(c, out)
}
