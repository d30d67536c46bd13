package term

import (
	"time"

	"rookery/engine"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/p2p"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/online"
	"rookery/ui/internal/person"
	"rookery/ui/internal/services"
)

// inFull names every player with a fingerprint, which commands take.
var inFull person.Namer

type lobbyJSON struct {
	Event       string         `json:"event"`
	Players     []playerJSON   `json:"players"`
	Seeks       []seekJSON     `json:"seeks"`
	Matches     []liveJSON     `json:"matches"`
	Tournaments []posterJSON   `json:"tournaments"`
	Strangers   []strangerJSON `json:"other_versions,omitempty"`
}

type strangerJSON struct {
	Player lockstep.Key `json:"player"`
	State  string       `json:"state"`
}

type playerJSON struct {
	person.Known
	State    string `json:"state"`
	Playing  bool   `json:"playing"`
	Disputes int    `json:"disputes,omitempty"`
}

type conditionsJSON struct {
	Game    string         `json:"game"`
	Options engine.Options `json:"options,omitempty"`
	Time    string         `json:"time"`
	Rated   bool           `json:"rated"`
}

func conditionsOf(c lockstep.Conditions) conditionsJSON {
	return conditionsJSON{c.Game, c.Options, c.Time.String(), c.Rated}
}

type seekJSON struct {
	person.Known
	conditionsJSON
	Invite   string `json:"invite"`
	Computer bool   `json:"computer,omitempty"`
}

type liveJSON struct {
	Match string `json:"match"`
	White string `json:"white"`
	Black string `json:"black"`
	conditionsJSON
}

type posterJSON struct {
	Tournament string         `json:"tournament"`
	Organiser  lockstep.Key   `json:"organiser"`
	Title      string         `json:"title"`
	Format     tourney.Format `json:"format"`
	conditionsJSON
}

func posterOf(id tourney.ID, organiser lockstep.Key, c tourney.Charter) posterJSON {
	return posterJSON{id.String(), organiser, describe.Tournament(c), c.Format, conditionsOf(c.Conditions)}
}

func (l lobbyCommand) show(c *console, network *services.Online, peers []p2p.Peer) {
	out := lobbyJSON{"lobby", []playerJSON{}, []seekJSON{}, []liveJSON{}, []posterJSON{}, nil}
	c.sayf("\nPlayers at %s: %d", time.Now().Format(time.TimeOnly), len(peers))
	for _, p := range peers {
		out.Players = append(out.Players,
			playerJSON{online.Identify(p), describe.Peer(p), p.Playing, network.Records.Disputes(p.Key)})
		c.sayf("  %s (%s)", p.Label(), network.Describe(p))
		for _, seek := range online.Seeks([]p2p.Peer{p}, l.Game) {
			if err := online.Playable(seek.Conditions); err != nil {
				c.sayf("    offers a match that cannot be played here: %s",
					lockstep.PlainText(err.Error(), lockstep.MaxChat))
				continue
			}
			c.sayf("    offers %s", describe.Seat(seek.Conditions, seek.Computer))
			out.Seeks = append(out.Seeks,
				seekJSON{online.Identify(p), conditionsOf(seek.Conditions), seek.Invite().String(), seek.Computer})
		}
		if poster := p.Poster; poster != nil && l.shows(poster.Charter.Conditions) {
			c.sayf("    runs %s (%s): %s", describe.Tournament(poster.Charter),
				poster.ID.Short(), describe.Charter(poster.Charter))
			out.Tournaments = append(out.Tournaments, posterOf(poster.ID, p.Key, poster.Charter))
		}
	}
	for _, s := range network.Node.Strangers() {
		out.Strangers = append(out.Strangers,
			strangerJSON{s.Key, map[p2p.Mismatch]string{p2p.Older: "needs_update", p2p.Newer: "newer"}[s.Mismatch]})
		c.sayf("  %s (%s)", lockstep.Label("A player", s.Key), describe.Stranger(s.Mismatch))
	}
	for _, m := range online.LiveMatches(peers) {
		if l.shows(m.Conditions) {
			c.sayf("  Live, as match %s: %s, %s", m.ID.Short(), m.Title(inFull), describe.Conditions(m.Conditions))
			out.Matches = append(out.Matches, liveJSON{
				m.ID.String(), m.Players[engine.White].Name, m.Players[engine.Black].Name, conditionsOf(m.Conditions),
			})
		}
	}
	emit(c, out)
}
