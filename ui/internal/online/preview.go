package online

import (
	"context"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/home"
	"rookery/ui/internal/person"
	"rookery/ui/internal/table"
)

// A Preview is what a guest is told before it sits down.
type Preview struct {
	Host       person.Known
	Computer   bool // will play the host's seat
	Conditions lockstep.Conditions
	// Taken says that this home has the seat already, so that there is nothing to ask.
	Taken bool
}

// Preview asks a host for its terms, and leaves the seat open. Join then signs only those conditions.
func (g *Guest) Preview(ctx context.Context, invite p2p.Invite, player table.Player) (Preview, error) {
	h := g.Home
	if s, used := h.Library.WithToken(home.BoundToken(invite.Host, invite.Token)); used && invite.Host != h.Key() {
		return previewOf(s.Terms, true), nil
	}
	secret := h.SecretFor(invite.Host, invite.Token)
	terms, err := g.Node.Terms(ctx, invite, home.Party(h.Key(), g.Name(), secret, player))
	if err != nil {
		return Preview{}, err
	}
	return previewOf(terms, false), terms.Check(games.Lookup, time.Now())
}

func previewOf(terms lockstep.Terms, taken bool) Preview {
	host := terms.Players[lockstep.Host]
	host.Name = lockstep.PlainText(host.Name, lockstep.MaxName)
	return Preview{person.Of(host), host.Computer, terms.Conditions, taken}
}
