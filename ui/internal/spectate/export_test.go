package spectate

import (
	"context"

	"rookery/lockstep"
)

type (
	Request = watchRequest
	Batch   = batch
)

const Protocol, BatchSize = service, batchSize

func (s *Service) WatchThrough(ctx context.Context, id lockstep.MatchID, player lockstep.Key) (*Match, error) {
	return s.watch(ctx, id, player)
}
