package courier

import (
	"context"

	"rookery/lockstep"
)

func (c Courier) AskFor(ctx context.Context, id lockstep.MatchID, peer lockstep.Key, addrs []string) error {
	return c.askFor(ctx, id, peer, addrs)
}
