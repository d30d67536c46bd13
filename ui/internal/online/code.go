package online

import (
	"slices"
	"time"

	"rookery/p2p"
	"rookery/ui/internal/wait"
)

// codeLasts bounds the time in which a code can be guessed. The invite that it stands for lasts as long as the offer.
const codeLasts = time.Hour

// NewCode makes a short code for the seat, which works until that is taken or withdrawn, or for an hour.
func (o *Offer) NewCode() *p2p.OpenCode {
	h := o.host
	open, _ := wait.While(h.ctx, h.changed.Next, func() bool { return slices.Contains(h.open(), o) }) // it ends by itself
	return h.Node.OfferCode(open, codeLasts, func() p2p.Destination { return p2p.Destination{Invite: o.Invite()} })
}
