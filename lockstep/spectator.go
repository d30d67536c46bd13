package lockstep

import (
	"time"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep/canon"
)

// ForSpectators reports whether a stored item may be shown to others. Secrets, sealed choices and chat may not.
func (i Item) ForSpectators() bool {
	_, public := i.public()
	return public
}

func (i Item) public() (envelope, bool) {
	it, err := canon.Decode[item](i)
	if err != nil || it.Message == nil {
		return envelope{}, false
	}
	if it.Message.Kind != kindNote {
		return *it.Message, true
	}
	n, err := canon.Decode[note](it.Message.Body)
	return *it.Message, err == nil && n.Kind != noteChat
}

// TurnTimes is how much of the running clock each lane's turn has taken so far. A spectator who comes late cannot tell.
func (v View) TurnTimes(now time.Time) []Millis {
	times := make([]Millis, len(v.Lanes))
	for lane, l := range v.Lanes {
		if l.Running != engine.Nobody {
			times[lane] = millis(l.Ply.Clocks[l.Running] - v.Clock(Lane(lane), l.Running, now))
		}
	}
	return times
}

// A Spectator replays a match as its players' items come, from either of them and in any overlap. It signs and stores
// nothing. It is not safe for concurrent use.
type Spectator struct {
	catalogue Catalogue
	id        MatchID
	hostTerms *envelope
	record    *Record
	turns     []turn // by lane
	result    Result // as last announced
}

// Spectate begins to watch a match.
func Spectate(catalogue Catalogue, id MatchID) *Spectator {
	return &Spectator{catalogue: catalogue, id: id, result: Result{Standing: Unfinished}}
}

// Receive verifies an item, and gives what it makes happen. One that gives an error has changed nothing.
func (s *Spectator) Receive(data Item, now time.Time) ([]Event, error) {
	it, err := canon.Read[item](data)
	switch {
	case err != nil:
		return nil, message.Errorf("the message is unreadable: %w", err)
	case it.Message == nil:
		return nil, message.Errorf("the message is not signed")
	case s.record == nil:
		return nil, s.open(*it.Message)
	}
	r := s.record
	if _, err := r.add(*it.Message); err != nil {
		return nil, err
	}
	for lane := range r.lanes {
		if lane == len(s.turns) {
			s.turns = append(s.turns, turn{})
		}
		if head := r.head(Lane(lane)); head != s.turns[lane].head {
			s.turns[lane] = turn{head: head, since: Instant{Wall: now}}
		}
	}
	events := r.events
	r.events = nil
	if result := r.Result(); result != s.result {
		s.result = result
		if result.Over() {
			events = append(events, Ended{result})
		}
	}
	return events, nil
}

func (s *Spectator) open(m envelope) error {
	if s.hostTerms == nil || m.Signer == Host {
		s.hostTerms = &m
		return nil
	}
	r, err := newRecord(s.catalogue, []envelope{*s.hostTerms, m})
	switch {
	case err != nil:
		return err
	case r.id != s.id:
		return message.Errorf("these are the terms of another match")
	}
	s.record = r
	return nil
}

// SetTurnTimes takes a player's TurnTimes. They are not signed, and change only the clocks that are shown.
func (s *Spectator) SetTurnTimes(times []Millis, now time.Time) {
	for lane, used := range times[:min(len(times), len(s.turns))] {
		if t := &s.turns[lane]; used > 0 {
			t.since.Wall = now.Add(-min(used, maxBase).Duration() - t.head.pause)
		}
	}
}

// Record is nil until both players' terms have come.
func (s *Spectator) Record() *Record { return s.record }

// View describes the match now. There must be a Record.
func (s *Spectator) View(now time.Time) View {
	v := s.record.View()
	v.at = now
	if v.Result.Over() {
		return v
	}
	for lane, t := range s.turns {
		l := &v.Lanes[lane]
		if l.Running = s.record.running(t.head); l.Running != engine.Nobody {
			free := t.head.pause - now.Sub(t.since.Wall)
			l.left[l.Running] += min(0, free)
			l.free = max(0, free)
		}
	}
	return v
}
