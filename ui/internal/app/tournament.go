package app

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/p2p"
)

// A Tournament is one that this home attends, as its organiser, a player, both or neither. Its methods are safe for concurrent use.
type Tournament struct {
	ID        tourney.ID
	organiser lockstep.Key
	network   *Network
	dir       tournamentDir
	state     atomic.Pointer[tourney.Tournament] // nil until the charter has come
	changed   Signal
	poke      Signal // the organiser should hear from this home
	ctx       context.Context
	stop      context.CancelFunc

	// writing orders the chain, and guards what only the organiser has.
	writing sync.Mutex
	chain   []tourney.Entry
	damaged bool // the folder holds files beyond the chain
	desk    desk

	mu       sync.Mutex
	part     part
	player   Player
	wish     wish
	ready    bool
	reached  bool
	deadline time.Time // for this player's game
	problem  error
	matches  map[lockstep.MatchID]lockstep.Result // this home's own, with the results that the organiser has had
}

// Organise founds a tournament, and attends it.
func (n *Network) Organise(charter tourney.Charter) (*Tournament, error) {
	charter.Conditions.Colour, charter.Conditions.Private, charter.Conditions.Position = lockstep.HostIsWhite, false, ""
	charter.UnixMilli, charter.Scoring = time.Now().UnixMilli(), tourney.CurrentScoring
	first := tourney.Found(n.home.identity, charter)
	state, err := extend(nil, first)
	if err != nil {
		return nil, err
	}
	if err := n.home.tournamentDir(state.ID).write(0, first); err != nil {
		return nil, err
	}
	return n.attend(state.ID, state.Organiser, false)
}

// Attend follows a tournament, from what this home holds of it. A home attends one at a time, so any other is left.
func (n *Network) Attend(id tourney.ID, organiser lockstep.Key) (*Tournament, error) {
	return n.attend(id, organiser, true)
}

func (n *Network) attend(id tourney.ID, organiser lockstep.Key, resumed bool) (*Tournament, error) {
	if t := n.Tournament(); t != nil && t.ID == id {
		return t, nil
	}
	t := &Tournament{ID: id, organiser: organiser, network: n, dir: n.home.tournamentDir(id), matches: map[lockstep.MatchID]lockstep.Result{}}
	// What is damaged comes again: to a player from the organiser, and to the organiser from the players.
	state, chain, err := t.dir.read(math.MaxInt)
	switch {
	case state != nil:
		t.organiser = state.Organiser
	case err == nil && t.Organising():
		err = errors.New("that tournament was founded in another home of this identity")
	}
	t.damaged = errors.Is(err, errDamagedEntry)
	if t.damaged && t.Organising() {
		t.problem = fmt.Errorf("%w; it comes back when a player is reached", err)
	} else if err != nil && !t.damaged {
		return nil, err
	}
	t.state.Store(state)
	t.chain, t.desk = chain, newDesk(resumed)
	if state != nil {
		t.deadline = time.Now().Add(state.Wait.Duration())
	}
	_ = readJSON(t.dir.partPath(), &t.part)
	_ = t.player.UnmarshalText([]byte(t.part.Player))
	t.ctx, t.stop = context.WithCancel(n.ctx)
	if other := n.Tournament(); other != nil {
		other.Leave()
	}
	n.locked(func() { n.tournament = t })
	t.keepPart()
	if t.Organising() {
		n.spawn(t.steward)
	}
	n.spawn(t.keepInTouch)
	n.Announce()
	return t, nil
}

// Tournament is the one that is attended, or nil.
func (n *Network) Tournament() *Tournament {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.tournament
}

// Leave stops following the tournament, which then does not reopen by itself. It does not withdraw the player.
func (t *Tournament) Leave() {
	t.stop()
	t.keepPart()
	n := t.network
	n.locked(func() {
		if n.tournament == t {
			n.tournament = nil
		}
	})
	n.Announce()
	t.changed.Fire()
}

// State is nil until the organiser has first been reached.
func (t *Tournament) State() *tourney.Tournament { return t.state.Load() }

// Changed is closed at the next change of State or Link.
func (t *Tournament) Changed() <-chan struct{} { return t.changed.Next() }

// Organising reports that this home signs the chain.
func (t *Tournament) Organising() bool { return t.organiser == t.network.home.Key() }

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
	t.changed.Fire()
}

func (t *Tournament) complain(problem error) { t.update(func() { t.problem = problem }) }

func (t *Tournament) extended(before *tourney.Tournament, e tourney.Entry) (*tourney.Tournament, error) {
	next, err := extend(before, e)
	if err == nil && (next.ID != t.ID || next.Organiser != t.organiser) {
		return nil, errors.New("it is of another tournament than the one that was announced")
	}
	return next, err
}

// append checks an entry and stores it, before anybody hears of it. It needs the writing lock.
func (t *Tournament) append(e tourney.Entry) error {
	next, err := t.extended(t.State(), e)
	if err == nil && t.damaged {
		err = t.dir.setAside(len(t.chain))
	}
	if err == nil {
		err = t.dir.write(len(t.chain), e)
	}
	if err != nil {
		return err
	}
	if t.damaged {
		t.complain(nil)
	}
	t.chain, t.damaged = append(t.chain, e), false
	t.publish(next)
	return nil
}

// publish needs the writing lock. The home's matches come first, since a program may end as soon as it sees the state.
func (t *Tournament) publish(next *tourney.Tournament) {
	before, own := t.State(), t.network.home.Key()
	t.storeNews(before, next)
	was, _ := gameOf(before, own)
	if g, _ := gameOf(next, own); g.Board != was.Board || g.Replays != was.Replays {
		t.update(func() { t.deadline = time.Now().Add(next.Wait.Duration()) })
	}
	t.state.Store(next)
	if before == nil || next.Over != before.Over {
		t.keepPart()
	}
	t.changed.Fire()
}

func (t *Tournament) keepPart() {
	state, c := t.State(), t.network.config
	if state == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	left := t.ctx.Err() != nil && t.network.ctx.Err() == nil
	t.part = part{versioned{fileVersion}, &t.organiser, !state.Over && !left && (t.part.Plays || t.Organising()), t.part.Plays, t.player.String(), c.Name, c.Mode, c.Room, c.Listen, c.Peers, c.Relays, c.Bootstrap}
	if err := writeJSON(t.dir.partPath(), t.part); err != nil {
		t.problem = err
	}
}

func (t *Tournament) poster() *p2p.Poster {
	if state := t.State(); t.Organising() && state != nil && !state.Over {
		return &p2p.Poster{ID: t.ID, Charter: state.Charter, Round: len(state.Played)}
	}
	return nil
}

// Live lists the matches of the current round that can be watched, by board.
func (t *Tournament) Live() (live []LiveMatch) {
	all := LiveMatches(t.network.Peers())
	if state := t.State(); state != nil {
		for _, g := range state.Current().Games {
			for _, m := range all {
				if g.Open() && g.Players == [2]lockstep.Key{m.Players[0].Key, m.Players[1].Key} {
					live = append(live, m)
				}
			}
		}
	}
	return live
}
