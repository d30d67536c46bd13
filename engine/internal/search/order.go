package search

import (
	"math"
	"slices"
)

// A rank orders the moves of one position, the highest first.
type rank int32

const (
	hashMove    rank = 1 << 30 // the table's move
	goodCapture rank = 1 << 24 // plus its gain
	killer      rank = 1 << 20
	badCapture  rank = -1 << 24 // a forcing move that loses its exchange; plus its gain
)

// A ticket is a rank with its option's place in the list, so that the greatest is the first of the best.
type ticket int64

const (
	spent     ticket = math.MinInt64
	lastPlace        = 1<<16 - 1
)

func ticketFor(r rank, place int) ticket { return ticket(r)<<16 | ticket(lastPlace-place) }
func (t ticket) rank() rank              { return rank(t >> 16) }
func (t ticket) place() int              { return lastPlace - int(t&lastPlace) }

// A stage is how much of a position's moves has been listed. Most searches are cut off before the last.
type stage uint8

const (
	nothingListed stage = iota
	recalled
	forcingListed
	allListed
)

// A picker hands out one position's moves, the most promising first.
type picker[Move comparable] struct {
	stage      stage
	first      Code
	skipQuiets bool
	options    []Option[Move]
	tickets    []ticket
	given      []Move // before all were listed
}

// beginPicking lists all the moves at once, unless they can be listed in stages.
func (s *searcher[Move]) beginPicking(ply int, first Code) {
	p := &s.line[ply].picker
	p.stage, p.first, p.skipQuiets, p.tickets, p.given = nothingListed, first, false, p.tickets[:0], p.given[:0]
	if s.Recall == nil || s.line[ply].Threatened {
		s.list(ply, 0, allListed)
	}
}

// beginPickingForcing is for a position past the horizon.
func (s *searcher[Move]) beginPickingForcing(ply, qdepth int, first Code) {
	p := &s.line[ply].picker
	p.first, p.skipQuiets, p.given = first, false, p.given[:0]
	s.list(ply, qdepth, allListed)
}

func (s *searcher[Move]) list(ply, qdepth int, reached stage) {
	f := &s.line[ply]
	f.stage, f.options = reached, s.Options(ply, qdepth, f.options[:0])
	options := f.options
	tickets := slices.Grow(f.tickets[:0], len(options))[:len(options)]
	for i := range options {
		var r rank
		switch o := &options[i]; {
		case (o.Gain > 0 || o.Code == f.first) && slices.Contains(f.given, o.Move), f.skipQuiets && o.isQuiet():
			tickets[i] = spent
			continue
		case o.Code == f.first:
			r = hashMove
		case o.Gain > 0:
			r = goodCapture + maxHistory + 16*rank(o.Gain) + rank(*s.captureCount(&f.setting, o.Slot, o.Gain))/2
		case o.Code == f.killers[0]:
			r = killer + 1
		case o.Code == f.killers[1]:
			r = killer
		default:
			alone, afterReply, afterOwn := s.quietCounts(&f.setting, o.Slot, o.Danger)
			r = rank(*alone) + rank(*afterReply) + rank(*afterOwn)
			if o.Tactical {
				r += maxHistory / 4
			}
		}
		tickets[i] = ticketFor(r, i)
	}
	f.tickets = tickets
}

// dropQuiets has no more quiet moves handed out.
func (p *picker[Move]) dropQuiets() {
	p.skipQuiets = true
	for i := range p.tickets {
		if p.options[i].isQuiet() {
			p.tickets[i] = spent
		}
	}
}

// pick gives the next move, which holds until the next call, or nil. No list is sorted, and a capture's exchange is worked
// out only when its turn comes.
func (s *searcher[Move]) pick(ply int) (*Option[Move], rank) {
	p := &s.line[ply].picker
	for {
		best := spent
		for _, t := range p.tickets {
			best = max(best, t)
		}
		switch r := best.rank(); {
		case p.stage == nothingListed:
			p.stage = recalled
			if o, legal := s.recall(ply, p.first); legal {
				p.options, p.given = append(p.options[:0], o), append(p.given, o.Move)
				return &p.options[0], hashMove
			}
		case p.stage == recalled:
			s.list(ply, 1, forcingListed)
		case p.stage == forcingListed && (best == spent || r < goodCapture):
			s.list(ply, 0, allListed)
		case best == spent:
			return nil, 0
		case r >= goodCapture && r != hashMove && s.Exchange(ply, p.options[best.place()].Move) < 0:
			p.tickets[best.place()] = ticketFor(r+badCapture-goodCapture, best.place())
		default:
			o := &p.options[best.place()]
			p.tickets[best.place()] = spent
			if p.stage != allListed {
				p.given = append(p.given, o.Move)
			}
			return o, r
		}
	}
}

func (s *searcher[Move]) recall(ply int, code Code) (o Option[Move], legal bool) {
	if code == 0 {
		return o, false
	}
	return s.Recall(ply, code)
}

// recordCutoff notes that the last of the moves tried was good enough, and the others were not.
func (s *searcher[Move]) recordCutoff(ply, depth int) {
	f, bonus := &s.line[ply], int32(min(150*depth-50, 1400))
	best := &f.tried[len(f.tried)-1]
	if best.Gain == 0 && f.killers[0] != best.Code {
		f.killers = [2]Code{best.Code, f.killers[0]}
	}
	for i := range f.tried {
		o, reward := &f.tried[i], -bonus
		if o == best {
			reward = bonus
		}
		if o.Gain > 0 {
			s.captureCount(&f.setting, o.Slot, o.Gain).add(reward)
		} else if best.Gain == 0 {
			s.rewardQuiet(&f.setting, o.Slot, o.Danger, reward)
		}
	}
}
