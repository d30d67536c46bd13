package online

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"rookery/lockstep"
	"rookery/p2p"
	"rookery/ui/internal/table"
)

const (
	// A random wait before each try keeps a roomful of players from all leaving their own seats at once.
	longestHesitation = 400 * time.Millisecond
	shunSeek          = 2 * time.Second
)

// Pair finds an opponent who wants the same match. It lists a seek and looks at others', but never holds its own
// open while it applies for another, so it cannot seat the player twice.
func (g *Guest) Pair(ctx context.Context, wanted lockstep.Conditions, player table.Player) (lockstep.MatchID, error) {
	g.lobby.setPairing(true)
	defer g.lobby.setPairing(false)
	own, refused := NewSeek(wanted), map[p2p.Token]time.Time{}
	for {
		offer, err := g.host.add(&Offer{Seek: own, listed: true, player: player})
		if err != nil {
			return lockstep.MatchID{}, err
		}
		var fitting []Seek
		for len(fitting) == 0 && ctx.Err() == nil {
			select {
			case id := <-offer.seated:
				return id, nil
			case <-ctx.Done():
			case <-time.After(rand.N(longestHesitation)):
			}
			fitting = slices.DeleteFunc(Seeks(g.lobby.Peers(), wanted.Game), func(s Seek) bool {
				return time.Since(refused[s.Token]) < shunSeek || !g.shouldTake(wanted, s)
			})
		}
		if id, seated := offer.close(); seated {
			return id, nil
		} else if ctx.Err() != nil {
			return id, context.Cause(ctx)
		}
		seek := fitting[rand.IntN(len(fitting))]
		if id, err := g.Join(ctx, seek.Invite(), &seek.Conditions, player); err == nil {
			return id, nil
		}
		refused[seek.Token] = time.Now()
	}
}

// shouldTake leaves it to the one with the higher key, if each of two players would take the other's seek.
func (g *Guest) shouldTake(wanted lockstep.Conditions, s Seek) bool {
	return suits(wanted, s.Conditions) &&
		(!s.Host.Pairing || !suits(s.Conditions, wanted) || g.Home.Key().Compare(s.Host.Key) > 0)
}

// suits reports that a seat gives its guest what that player would have hosted.
func suits(wanted, offered lockstep.Conditions) bool {
	sideFits := wanted.Colour == lockstep.RandomColour ||
		offered.Colour != lockstep.RandomColour && offered.Colour != wanted.Colour
	wanted.Colour = offered.Colour
	return sideFits && wanted.Equal(offered)
}
