// Package services puts a home on the network with all that both front ends use there. It is the one list of them,
// and has no logic of its own.
package services

import (
	"strings"

	"rookery/lockstep/session"
	"rookery/p2p"
	"rookery/ui/internal/courier"
	"rookery/ui/internal/describe"
	"rookery/ui/internal/exchange"
	"rookery/ui/internal/home"
	"rookery/ui/internal/netconf"
	"rookery/ui/internal/nextgame"
	"rookery/ui/internal/online"
	"rookery/ui/internal/postman"
	"rookery/ui/internal/serving"
	"rookery/ui/internal/spectate"
	"rookery/ui/internal/tournament"
	"rookery/ui/internal/words"
)

// Online is a home on the network, with every service.
type Online struct {
	*online.Network
	Records     *exchange.Exchange
	Courier     courier.Courier
	Postman     *postman.Postman
	Spectating  *spectate.Service
	Rematches   *nextgame.Service
	Tournaments *tournament.Service
	Serving     *serving.Service
}

// Connect goes online. What the config leaves empty comes from the settings. Each listener is told, on any goroutine,
// what every letter does to a match.
func Connect(h *home.Home, config netconf.Config, listeners ...func(session.Update)) (*Online, error) {
	o := &Online{}
	_, err := online.Connect(h, config, func(n *online.Network) {
		o.Network, o.Records, o.Courier = n, exchange.Register(n), courier.Register(n)
		o.Spectating, o.Rematches = spectate.Register(n), nextgame.Register(n)
		o.Tournaments = tournament.Register(n, o.Records)
		o.Postman = postman.Register(n, listeners)
		o.Serving = serving.Register(n, o.Tournaments.Results)
		n.OnClosed = o.Serving.Close
	})
	if err != nil {
		return nil, err
	}
	return o, nil
}

// Describe says what a player in the lobby is doing, and what else this one should know of it.
func (o *Online) Describe(p p2p.Peer) string {
	facts := []string{describe.Peer(p)}
	if count := o.Records.Disputes(p.Key); count > 0 {
		facts = append(facts, words.Count(count, "%d dispute with you", "%d disputes with you"))
	}
	if settings := o.Home.Settings.Get(); settings.Blocks(p.Key) {
		facts = append(facts, words.Say("blocked"))
	} else if settings.Mutes(p.Key) {
		facts = append(facts, words.Say("muted"))
	}
	return strings.Join(facts, ", ")
}
