package tournament

import (
	"context"
	"crypto/sha256"
	"math"
	"strings"
	"sync"

	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/p2p"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/wait"
)

// A Claim says which tournament a home would take back.
type Claim struct {
	// Asked is false where the player has not said to look. Then nobody on another network is told where this home is,
	// and no tournament is taken that the player has left in it.
	Asked bool
	// ID is the start of an id. Without it only one that this identity founded is taken, as anybody can name a deputy.
	ID string
}

func (c Claim) covers(t *tourney.Tournament, self lockstep.Key) bool {
	return strings.HasPrefix(t.ID.String(), strings.ToLower(c.ID)) && (c.ID != "" || t.Organiser == self)
}

// A search waits for the players of a tournament that this identity ran elsewhere. They go on calling its key.
type search struct {
	Claim
	found chan tourney.ID
	busy  sync.Mutex
}

// lostToken is where an officer who has nothing but the identity is listed, for as long as it is asked to look.
func lostToken(officer lockstep.Key) p2p.Token {
	sum := sha256.Sum256(append([]byte("rookery/1/lost/"), officer[:]...))
	return p2p.Token(sum[:])
}

// Reclaim waits until a player brings a tournament of which this identity is an officer, and goes on with that.
func (s *Service) Reclaim(ctx context.Context, claim Claim) (*Tournament, error) {
	sought := &search{Claim: claim, found: make(chan tourney.ID, 1)}
	defer s.search.CompareAndSwap(sought, s.search.Swap(sought))
	if claim.Asked {
		defer s.network.Node.Expect(p2p.Expectation{Token: new(lostToken(s.network.Home.Key()))})()
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case id := <-sought.found:
		t, err := s.Attend(id, s.network.Home.Key())
		if err == nil {
			t.GoOn()
		}
		return t, err
	}
}

// reclaim answers a visit about a tournament that is not attended.
func (s *Service) reclaim(c *p2p.Call, v attend.Visit) {
	sought, self := s.search.Load(), s.network.Home.Key()
	if t := s.Current(); sought == nil || v.Length == 0 || t != nil && !t.isOver() || !sought.busy.TryLock() {
		return
	}
	defer sought.busy.Unlock()
	dir := folderOf(s.network.Home.Dir, v.Tournament)
	var p part
	if disk.ReadJSON(dir.partPath(), &p) == nil && !sought.Asked && (p.Self == nil || *p.Self == self) {
		return
	}
	wanted := func(t *tourney.Tournament) bool { return sought.covers(t, self) }
	state, entries, err := dir.read(math.MaxInt)
	held := &chain{
		id: v.Tournament, dir: dir, entries: entries, damaged: err != nil,
		growing: func(_, _ *tourney.Tournament, _ growth) {}, changed: new(wait.Signal),
	}
	held.state.Store(state)
	if !v.Follows(entries) {
		_ = held.settle(c, wanted) // the visitor calls again
	}
	if state = held.state.Load(); state != nil && wanted(state) && state.IsOfficer(self) && !state.Over &&
		len(sought.found) == 0 {
		sought.found <- state.ID
	}
}
