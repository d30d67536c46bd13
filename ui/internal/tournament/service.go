// Package tournament runs a tournament over the network, and keeps its chain in the home. The rules are in package
// tourney, and what the organiser and a player decide is in package attend.
package tournament

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/attend"
	"rookery/lockstep/tourney"
	"rookery/p2p"
	"rookery/ui/internal/disk"
	"rookery/ui/internal/library"
	"rookery/ui/internal/online"
	"rookery/ui/internal/wait"
)

const service p2p.Service = "tourney"

// A Service lets a home attend one tournament at a time.
type Service struct {
	network *online.Network
	recount func()
	changed wait.Signal
	current atomic.Pointer[Tournament]
}

// Register starts the service. It calls recount when a tournament has brought the library records.
func Register(n *online.Network, recount func()) *Service {
	s := &Service{network: n, recount: recount}
	n.Node.Serve(service, func(c *p2p.Call) {
		if t := s.Current(); t != nil && t.Organising() {
			t.organiser.serve(c)
		}
	})
	n.OnNews = append(n.OnNews, func(match library.Summary) {
		if t := s.Current(); t != nil {
			t.visitor.noteMatch(match)
		}
	})
	n.Lobby.AddPresence(s.changed.Next, func(status *p2p.Status) {
		if t := s.Current(); t != nil && t.Organising() && t.State() != nil && !t.isOver() {
			status.Poster = t.poster()
		}
	})
	return s
}

// Current is the one that is attended, or nil.
func (s *Service) Current() *Tournament { return s.current.Load() }

// Organise founds a tournament, and attends it.
func (s *Service) Organise(charter tourney.Charter) (*Tournament, error) {
	charter.Conditions.Colour, charter.Conditions.Private, charter.Conditions.Position = lockstep.HostIsWhite, false, ""
	charter.UnixMilli, charter.Scoring = time.Now().UnixMilli(), tourney.CurrentScoring
	first := tourney.Found(s.network.Home.Identity, charter)
	state, err := extend(nil, first)
	if err != nil {
		return nil, err
	}
	if err := folderOf(s.network.Home.Dir, state.ID).write(0, first); err != nil {
		return nil, err
	}
	return s.attend(state.ID, state.Organiser, false)
}

// Attend follows a tournament, from what this home holds of it. Any other is left.
func (s *Service) Attend(id tourney.ID, organiser lockstep.Key) (*Tournament, error) {
	return s.attend(id, organiser, true)
}

func (s *Service) attend(id tourney.ID, organiser lockstep.Key, resumed bool) (*Tournament, error) {
	if t := s.Current(); t != nil && t.ID == id {
		return t, nil
	}
	t, err := s.open(id, organiser, resumed)
	if err != nil {
		return nil, err
	}
	if other := s.Current(); other != nil {
		other.Leave()
	}
	t.offerCode()
	s.current.Store(t)
	t.keepPart(t.State())
	if t.Organising() {
		s.network.Go(t.organiser.run)
	}
	s.network.Go(t.stayFindable)
	s.network.Go(t.visitor.run)
	// What the organiser is told of the player follows from its tables.
	s.network.Go(func() { wait.Follow(t.ctx, s.network.Home.Matches.Changed, t.visitor.poke.Fire) })
	s.changed.Fire()
	return t, nil
}

// open takes what is damaged as missing. It comes again: to a player from the organiser, and to the organiser from the
// players.
func (s *Service) open(id tourney.ID, organiser lockstep.Key, resumed bool) (*Tournament, error) {
	self, dir := s.network.Home.Key(), folderOf(s.network.Home.Dir, id)
	state, entries, err := dir.read(math.MaxInt)
	switch {
	case state != nil:
		organiser = state.Organiser
	case err == nil && organiser == self:
		err = message.Errorf("that tournament was founded in another home of this identity")
	}
	damaged := errors.Is(err, errDamagedEntry)
	if err != nil && !damaged {
		return nil, err
	}
	t := &Tournament{ID: id, service: s, entrant: attend.NewEntrant(id, self)}
	t.chain = &chain{
		id: id, organiser: organiser, dir: dir, growing: t.growing, changed: &s.changed, entries: entries, damaged: damaged,
	}
	t.chain.state.Store(state)
	if state != nil {
		t.entrant.Follow(nil, state, time.Now())
	}
	_ = disk.ReadJSON(dir.partPath(), &t.part)
	t.ctx, t.stop = context.WithCancel(s.network.Context)
	t.visitor = &visitor{Tournament: t}
	if organiser == self {
		t.organiser = &Organiser{
			ctx: t.ctx, home: s.network.Home, chain: t.chain, complain: t.complain,
			machine: attend.NewOrganiser(resumed, time.Now()),
		}
		if damaged {
			t.problem = message.Errorf("%w; it comes back when a player is reached", err)
		}
	}
	return t, nil
}
