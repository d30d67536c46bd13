package postman

import (
	"context"

	"rookery/lockstep"
	"rookery/ui/internal/post"
	"rookery/ui/internal/table"
)

// ChallengeBack answers a challenge with a clock that was left for the player. Such a match needs both there, so the
// challenger is asked in turn.
func (p *Postman) ChallengeBack(ctx context.Context, c post.Challenge, player table.Player) (lockstep.MatchID, error) {
	back := c.Conditions
	if back.Colour != lockstep.RandomColour {
		back.Colour = lockstep.HostIsWhite + lockstep.HostIsBlack - back.Colour
	}
	id, err := p.network.Challenges.Send(ctx, c.Key, back, player)
	if err == nil {
		_ = p.Office().Close(c) // it can still be declined
	}
	return id, err
}
