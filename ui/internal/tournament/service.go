// Package tournament runs a tournament over the network, and keeps its chain in the home. The rules are in package
// tourney, and what the organiser and a player decide is in package attend.
package tournament

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"rookery/lockstep/rating"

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

// Records are the rated matches that the lobby shares.
type Records interface {
	// Recount is told when a tournament has brought the library more.
	Recount()
	Ratings() rating.Table
}

// A Service lets a home attend one tournament at a time.
type Service struct {
	network *online.Network
	records Records
	search  atomic.Pointer[search]
	page    atomic.Pointer[drawnPage]
	changed wait.Signal
	current atomic.Pointer[Tournament]
}

// Register starts the service.
func Register(n *online.Network, records Records) *Service {
	s := &Service{network: n, records: records}
	n.Node.Serve(service, s.serve)
	n.Node.ServePosters(func(token p2p.Token) *p2p.Poster {
		if t := s.Current(); t != nil && t.token() == token && t.isOfficer() {
			return t.poster()
		}
		return nil
	})
	n.Lobby.Silenced = func() bool {
		t := s.Current()
		return t != nil && t.State() != nil && t.State().Silent && !t.isOver()
	}
	n.OnNews = append(n.OnNews, func(match library.Summary) {
		if t := s.Current(); t != nil {
			t.visitor.noteMatch(match)
		}
	})
	n.Lobby.AddPresence(s.changed.Next, func(status *p2p.Status) {
		if t := s.Current(); t != nil && t.inviting() {
			status.Poster = t.poster()
		}
	})
	return s
}

func (s *Service) serve(c *p2p.Call) {
	v, err := p2p.Receive[attend.Visit](c, tourney.MaxEntry)
	switch t := s.Current(); {
	case err != nil:
	case t == nil || t.ID != v.Tournament:
		s.reclaim(c, v)
	case t.isOfficer() || !v.Follows(t.chain.snapshot()):
		t.mu.Lock()
		t.succession.visited = time.Now()
		t.mu.Unlock()
		t.organiser.serve(c, v)
	}
}

// ratingOf is 0 for a player who has no public rating in the game.
func (s *Service) ratingOf(game string, device lockstep.Key) tourney.Rating {
	if row := s.records.Ratings().Find(game, device); len(row.History) > 0 {
		return tourney.Rating(min(max(math.Round(row.Value), 1), float64(tourney.MaxRating)))
	}
	return 0
}

// Current is the one that is attended, or nil.
func (s *Service) Current() *Tournament { return s.current.Load() }

// Organise founds a tournament, and attends it.
func (s *Service) Organise(charter tourney.Charter, controls tourney.Controls) (*Tournament, error) {
	onStage := func(c *lockstep.Conditions) { c.Colour, c.Private, c.Position = lockstep.HostIsWhite, false, "" }
	onStage(&charter.Conditions)
	charter.Later = slices.Clone(charter.Later)
	for i := range charter.Later {
		onStage(&charter.Later[i])
	}
	charter.UnixMilli, charter.Scoring = time.Now().UnixMilli(), tourney.CurrentScoring
	entries := []tourney.Entry{tourney.Found(s.network.Home.Identity, charter)}
	state, err := extend(nil, entries[0])
	if err != nil {
		return nil, err
	}
	if controls != (tourney.Controls{}) {
		entries = append(entries, state.Sign(s.network.Home.Identity, tourney.Decision{Controls: &controls}))
	}
	if err := folderOf(s.network.Home.Dir, state.ID).write(0, entries...); err != nil {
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
	s.network.Go(t.organiser.run)
	s.network.Go(t.visitor.lookOut)
	s.network.Go(t.stayFindable)
	s.network.Go(t.keepRecords)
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
	if state == nil && err == nil && organiser == self {
		err = message.Errorf("that tournament was founded in another home of this identity")
	}
	damaged := errors.Is(err, errDamagedEntry)
	if err != nil && !damaged {
		return nil, err
	}
	t := &Tournament{ID: id, service: s, entrant: attend.NewEntrant(id, self), succession: succession{answer: time.Now()}}
	t.chain = &chain{
		id: id, contact: organiser, dir: dir, growing: t.growing, changed: &s.changed, entries: entries, damaged: damaged,
	}
	t.chain.state.Store(state)
	if state != nil {
		t.entrant.Follow(nil, state, time.Now())
	}
	_ = disk.ReadJSON(dir.partPath(), &t.part)
	t.ctx, t.stop = context.WithCancel(s.network.Context)
	t.visitor = &visitor{Tournament: t}
	t.organiser = &Organiser{
		ctx: t.ctx, home: s.network.Home, chain: t.chain, complain: t.complain, ratingOf: s.ratingOf,
		machine: attend.NewOrganiser(resumed, time.Now()),
	}
	if damaged && t.Organising() {
		t.problem = message.Errorf("%w; it comes back when a player is reached", err)
	}
	return t, nil
}
