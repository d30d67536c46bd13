package search

import "slices"

// A frame is the search's own part of one ply.
type frame[Move comparable] struct {
	Node
	setting
	picker[Move]
	static        Score // the corrected evaluation, or -infinite under a threat
	afterNullMove bool  // it was reached without a move
	excluded      Code  // the move without which it is being searched, or 0
	killers       [2]Code
	tried         []Option[Move]
	expected      []Move // the best line from here
}

// tableKey is not the key for repetitions, which do not care how stale a position is.
func (n *Node) tableKey() Key { return n.Key ^ Key(n.Staleness)*0x9e3779b97f4a7c15 }

// A searcher is one thread at work on one root.
type searcher[Move comparable] struct {
	Root[Move]
	*history
	table table
	level level
	seed  uint64                 // decides what a level overlooks
	stop  func(nodes int64) bool // may be nil
	// exhaustive turns off all that may change a result, and leaves alpha-beta and the order of the moves.
	exhaustive bool

	line    [MaxPly + 2]frame[Move]
	keys    []Key // of the past, and then of the line
	depth   int   // of the pass that is under way
	nodes   int64
	stopped bool
}

// begin turns to a root. Its lists keep their room from the last.
func (s *searcher[Move]) begin(root Root[Move]) {
	s.Root, s.nodes, s.stopped = root, 0, false
	s.keys = slices.Concat(root.Past, make([]Key, MaxPly+1))
	for ply := range s.line {
		s.line[ply].setting, s.line[ply].killers = setting{side: uint8(int(root.Mover)+ply) & 1}, [2]Code{}
	}
	s.line[0].Node, s.line[0].static = root.Inspect(0), root.Evaluate(0)
	s.keys[len(root.Past)] = s.line[0].Key
}

func (s *searcher[Move]) makeMove(ply int, o *Option[Move]) {
	s.Play(ply, o.Move)
	s.enter(ply+1, o.Slot%(Slots/4))
}

// passed is the slot of a turn without a move.
const passed Slot = Slots

// enter treats the first repetition as a draw: what is worth repeating once is worth repeating again.
func (s *searcher[Move]) enter(ply int, by Slot) {
	const pollEvery = 512
	s.nodes++
	if s.nodes >= s.level.nodes {
		s.stopped = true
	} else if s.nodes%pollEvery == 0 {
		s.poll()
	}
	f, now := &s.line[ply], len(s.Past)+ply
	f.after[0], s.line[ply+1].after[1] = placesAfter(f.side, by)
	f.Node, f.afterNullMove = s.Inspect(ply), by == passed
	s.keys[now] = f.Key
	for then := now - 4; then >= max(0, now-f.Reversible) && !f.Over; then -= 2 {
		f.Over = s.keys[then] == f.Key
	}
}

func (s *searcher[Move]) poll() { s.stopped = s.stopped || s.stop != nil && s.stop(s.nodes) }

// evaluate sets a position's static score. It gives that, or what an earlier search has shown instead.
func (s *searcher[Move]) evaluate(ply int, known entry) (estimate Score) {
	f := &s.line[ply]
	if f.Threatened {
		f.static = -infinite
		return f.static
	}
	if s.exhaustive {
		f.static = s.Evaluate(ply)
		return f.static
	}
	key := f.tableKey()
	held := &s.evaluations[key&Key(len(s.evaluations)-1)]
	if check := uint32(key>>32) | 1; held.check != check {
		*held = evaluation{check, s.Evaluate(ply)}
	}
	f.static = held.score + s.correction(f.side, &f.Node)
	if known.bound&lowerBound != 0 && known.score > f.static || known.bound&upperBound != 0 && known.score < f.static {
		return known.score
	}
	return f.static
}

// expect makes a move, and the line after it, the best line from a ply.
func (s *searcher[Move]) expect(ply int, m Move) {
	s.line[ply].expected = append(append(s.line[ply].expected[:0], m), s.line[ply+1].expected...)
}
