package search

// A rank orders the moves of one position, the highest first.
type rank int32

const (
	hashMove    rank = 1 << 30 // the table's move
	goodCapture rank = 1 << 24 // plus its gain
	killer      rank = 1 << 20
	badCapture  rank = -1 << 24 // a forcing move that loses its exchange; plus its gain

	// maxHistory bounds each table of a history.
	maxHistory = 1 << 13
)

// A history says how often each quiet move has been the best: at all, and after each earlier move.
type history struct {
	butterfly    [2][Slots]int16
	continuation []int16
}

func newHistory(nodes int64) history {
	if nodes < 50_000 {
		return history{continuation: make([]int16, 1<<13)}
	}
	return history{continuation: make([]int16, 1<<17)}
}

func (s *searcher[Move]) historyScores(ply int, slot Slot) [3]*int16 {
	h, f := &s.history, &s.line[ply]
	mask := uint32(len(h.continuation) - 1)
	return [3]*int16{
		&h.butterfly[ply&1][slot%Slots], &h.continuation[(f.continuations[0]+uint32(slot))&mask],
		&h.continuation[(f.continuations[1]+uint32(slot))&mask],
	}
}

// setContinuation gives the next ply its places in the history, after a move and after the one before it.
func (s *searcher[Move]) setContinuation(ply int, slot Slot) {
	place := uint32(slot)<<1 | uint32(ply&1) + 1
	s.line[ply+1].continuations[0], s.line[ply+2].continuations[1] = place*0x9e3779b1>>12, place*0x85ebca6b>>12
}

func (s *searcher[Move]) updateHistory(ply int, slot Slot, bonus int32) {
	for _, count := range s.historyScores(ply, slot) {
		*count += int16(bonus - int32(*count)*max(bonus, -bonus)/maxHistory)
	}
}

// recordCutoff notes that the last of the options tried was good enough, and the others were not.
func (s *searcher[Move]) recordCutoff(ply, depth int, tried []Option[Move]) {
	best, f, bonus := tried[len(tried)-1], &s.line[ply], int32(min(150*depth-50, 1400))
	if best.Gain > 0 {
		return
	}
	if f.killers[0] != best.Move {
		f.killers = [2]Move{best.Move, f.killers[0]}
	}
	s.updateHistory(ply, best.Slot, bonus)
	for _, o := range tried[:len(tried)-1] {
		if o.Gain == 0 {
			s.updateHistory(ply, o.Slot, -bonus)
		}
	}
}

// rankMoves lists a position's options, each with its rank.
func (s *searcher[Move]) rankMoves(ply, qdepth int, first Move) []Option[Move] {
	f := &s.line[ply]
	f.options = s.Options(ply, qdepth, f.options[:0])
	for i := range f.options {
		switch o := &f.options[i]; {
		case o.Move == first:
			o.rank = hashMove
		case o.Gain > 0:
			o.rank = goodCapture + rank(o.Gain)
		case o.Move == f.killers[0]:
			o.rank = killer + 1
		case o.Move == f.killers[1]:
			o.rank = killer
		default:
			historyScores := s.historyScores(ply, o.Slot)
			o.rank = rank(*historyScores[0]) + rank(*historyScores[1]) + rank(*historyScores[2])
			if o.Tactical {
				o.rank += maxHistory / 4
			}
		}
	}
	return f.options
}

// pickNext brings the best option to the front. Most lists are cut off early, so they are never sorted, nor their
// exchanges worked out.
func (s *searcher[Move]) pickNext(ply int, options []Option[Move]) Option[Move] {
	for {
		best, top := 0, options[0].rank
		for i := range options {
			if options[i].rank > top {
				best, top = i, options[i].rank
			}
		}
		if top < goodCapture || top == hashMove || s.Exchange(ply, options[best].Move) >= 0 {
			options[0], options[best] = options[best], options[0]
			return options[0]
		}
		options[best].rank += badCapture - goodCapture
	}
}
