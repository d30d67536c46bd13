package tournament

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/p2p"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/online"
	"rookery/ui/internal/table"
)

// A Tournament is one that this home attends, with or without a place in it. Its methods are safe for concurrent use.
type Tournament struct {
	ID tourney.ID

	service   *Service
	chain     *chain
	visitor   *visitor
	organiser *Organiser
	code      atomic.Pointer[p2p.OpenCode] // nil unless this home has been in the chair
	ctx       context.Context
	stop      context.CancelFunc

	writing    sync.Mutex // of the part; taken after the chain's lock
	mu         sync.Mutex // taken last, and never held through a write
	entrant    *attend.Entrant
	part       part
	awaiting   int // calls of NextMatch
	succession succession
	reached    bool
	waits      bool // for the organiser's approval
	problem    error
}

// State is nil until the organiser has first been reached.
func (t *Tournament) State() *tourney.Tournament { return t.chain.state.Load() }

// Changed is closed at the next change of State or Link.
func (t *Tournament) Changed() <-chan struct{} { return t.service.changed.Next() }

// Organising reports that this home signs the chain.
func (t *Tournament) Organising() bool { return t.organiser.inChair() }

func (t *Tournament) isOfficer() bool {
	state := t.State()
	return t.Organising() || state != nil && state.IsOfficer(t.service.network.Home.Key())
}

// Organiser gives the controls, in the home that has them.
func (t *Tournament) Organiser() (*Organiser, error) {
	if !t.Organising() {
		return nil, errNotOrganiser
	}
	return t.organiser, nil
}

// Link says whether the organiser answered the last call, and what has last gone wrong, if anything.
func (t *Tournament) Link() (reached bool, problem error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.reached, t.problem
}

func (t *Tournament) update(change func()) {
	t.mu.Lock()
	change()
	t.mu.Unlock()
	t.service.changed.Fire()
}

func (t *Tournament) complain(problem error) {
	t.update(func() {
		if fmt.Sprint(t.problem) != problem.Error() {
			slog.Warn("tournament has a problem", "tournament", t.ID.Short(), "cause", problem)
		}
		t.problem = problem
	})
}

// Enter asks the organiser for a place, or for one's place back.
func (t *Tournament) Enter(player table.Player) { t.EnterAs(lockstep.Key{}, player) }

// EnterAs asks for the place of a player who has come from another device, or from none. A zero key is for one's own.
func (t *Tournament) EnterAs(place lockstep.Key, player table.Player) {
	t.update(func() { t.entrant.Claims = place })
	t.ask(attend.ToEnter, player)
}

// AwaitsApproval reports that the organiser has heard the wish to enter, and has yet to decide.
func (t *Tournament) AwaitsApproval() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.waits && t.entrant.Asking()
}

// ArenaLeft is for how long an arena will go on pairing. The state must have come.
func (t *Tournament) ArenaLeft() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.entrant.ArenaLeft(t.State(), time.Now())
}

// Withdraw gives the place up. A game that is not being played is lost.
func (t *Tournament) Withdraw() { t.ask(attend.ToWithdraw, table.Player{}) }

func (t *Tournament) ask(wish attend.Wish, player table.Player) {
	t.update(func() {
		t.entrant.Wish, t.part.Player, t.part.Plays, t.problem = wish, player.String(), wish == attend.ToEnter, nil
	})
	t.keepPart(t.State())
	t.visitor.poke.Fire()
}

// Leave stops following the tournament, which then does not reopen by itself. It does not withdraw the player.
func (t *Tournament) Leave() {
	t.stop()
	t.keepPart(t.State())
	t.service.current.CompareAndSwap(t, nil)
	t.service.changed.Fire()
}

// Asking reports that the organiser has yet to answer Enter or Withdraw.
func (t *Tournament) Asking() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.entrant.Asking()
}

// Plays reports that this home has asked for a place, and has not given it up.
func (t *Tournament) Plays() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.part.Plays
}

// TimeLeft is how long this player has to get ready for its game, or at the board to make a first move.
func (t *Tournament) TimeLeft() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.entrant.Left(time.Now())
}

// OwnGame is this player's game in the current round, if it has one.
func (t *Tournament) OwnGame() (tourney.Game, bool) {
	return t.State().GameAt(t.service.network.Home.Key())
}

// Overruled reports that a match no longer matters to the tournament, though it has not ended.
func (t *Tournament) Overruled(v lockstep.View) bool {
	state := t.State()
	if state == nil || v.Result.Over() {
		return false
	}
	g, belongs := state.GameOf(v.Terms)
	return t.ID.Made(v.Terms) && (!belongs || state.Over || g.Ruling.Score != tourney.Undecided)
}

// Live lists the matches of the current round that can be watched, by board.
func (t *Tournament) Live() (live []online.LiveMatch) {
	all := online.LiveMatches(t.service.network.Lobby.Peers())
	if state := t.State(); state != nil {
		for _, g := range state.Current().Games {
			for _, m := range all {
				if g.Open() && g.Devices == [2]lockstep.Key{m.Players[0].Key, m.Players[1].Key} {
					live = append(live, m)
				}
			}
		}
	}
	return live
}

func (t *Tournament) growing(before, next *tourney.Tournament, how growth) {
	t.service.storeNews(before, next, true)
	if self := t.service.network.Home.Key(); before != nil && before.Chair != self && next.Chair == self {
		t.organiser.beginTerm()
	}
	t.mu.Lock()
	t.entrant.Follow(before, next, time.Now())
	if before != nil && before.Chair != next.Chair {
		t.succession.answer = time.Now()
	}
	if how == replaced {
		t.entrant.Retell()
	}
	if how != appended {
		t.problem = nil
	}
	t.mu.Unlock()
	if before == nil || next.Over != before.Over || next.Deputy != before.Deputy {
		t.keepPart(next)
	}
}

func (t *Tournament) keepPart(state *tourney.Tournament) {
	if state == nil {
		return
	}
	t.writing.Lock()
	defer t.writing.Unlock()
	t.mu.Lock()
	n, p := t.service.network, t.part
	t.mu.Unlock()
	left := t.ctx.Err() != nil && n.Context.Err() == nil
	p.Versioned, p.Config, p.Organiser, p.Self = disk.Current, n.Config, &state.Organiser, new(n.Home.Key())
	p.Attending, p.Player = !state.Over && !left &&
		(p.Plays || state.IsOfficer(n.Home.Key())), cmp.Or(p.Player, table.Player{}.String())
	if err := disk.WriteJSON(t.chain.dir.partPath(), p); err != nil {
		t.complain(err)
	}
}
