package search

import (
	"slices"

	"rookery/engine"
)

// This file finds short wins by trying every move, as pruning can hide one that begins with a quiet sacrifice.

// prove brings to the front the candidate that wins soonest, if any does within some plies.
func (s *searcher[Move]) prove(candidates []candidate[Move], plies int) bool {
	for within := 1; within <= plies; within += 2 {
		for i := range candidates {
			if c := &candidates[i]; s.winsBy(0, c.Move, within) {
				c.line = slices.Clone(s.line[0].expected)
				c.score, c.depth, c.bound = engine.Won-Score(len(c.line)), len(c.line), exact
				toFront(candidates, i)
				return true
			}
		}
	}
	return false
}

// winsBy reports that a move wins within some plies, itself included, against any defence. It leaves the longest as the
// expected line.
func (s *searcher[Move]) winsBy(ply int, m Move, plies int) bool {
	s.Play(ply, m)
	f, after := &s.line[ply+1], s.Inspect(ply+1)
	f.expected = f.expected[:0]
	if after.Over && after.Ending >= 0 || !after.Over && (plies < 2 || !s.loses(ply+1, plies-1)) {
		return false
	}
	s.expect(ply, m)
	return true
}

// loses tries first the defence that last held.
func (s *searcher[Move]) loses(ply, plies int) bool {
	s.poll()
	if s.stopped {
		return false
	}
	f := &s.line[ply]
	f.options = s.Options(ply, 0, f.options[:0])
	toFront(f.options, max(0, slices.IndexFunc(f.options, func(o Option[Move]) bool { return o.Code == f.killers[0] })))
	for _, defence := range f.options {
		s.Play(ply, defence.Move)
		if !s.wins(ply+1, plies-1) {
			f.killers[0] = defence.Code
			return false
		}
		if len(s.line[ply+1].expected) >= len(f.expected) {
			s.expect(ply, defence.Move)
		}
	}
	return true
}

func (s *searcher[Move]) wins(ply, plies int) bool {
	f := &s.line[ply]
	f.expected = f.expected[:0]
	if n := s.Inspect(ply); n.Over {
		return n.Ending > 0
	}
	f.options = s.Options(ply, 0, f.options[:0])
	for within := 1; within <= plies; within += 2 {
		if slices.ContainsFunc(f.options, func(o Option[Move]) bool { return s.winsBy(ply, o.Move, within) }) {
			return true
		}
	}
	return false
}
