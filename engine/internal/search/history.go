package search

// maxHistory bounds each count of a history.
const maxHistory = 1 << 13

// A count says how often a move has been the best, or the reverse.
type count int16

// add moves it less the nearer it is to its bound, so that the recent past matters most.
func (c *count) add(bonus int32) { *c += count(bonus - int32(*c)*max(bonus, -bonus)/maxHistory) }

// A history is what one thread has learnt of moves, and of its evaluation.
type history struct {
	quiets       [2][dangers][Slots]count
	captures     [2][Slots]count
	continuation []count // of quiet moves, after each earlier move
	// corrections say how far the evaluation has been off in the positions with a trait.
	corrections [2][3][traits]count
	evaluations []evaluation
}

const traits = 1 << 13

// An evaluation is remembered, as that is quicker than making it again.
type evaluation struct {
	check uint32
	score Score
}

func newHistory(nodes int64) *history {
	if nodes < 50_000 {
		return &history{continuation: make([]count, 1<<13), evaluations: make([]evaluation, 1<<12)}
	}
	return &history{continuation: make([]count, 1<<18), evaluations: make([]evaluation, 1<<15)}
}

// A place is where the counts of the moves after some move begin, in a history's continuation.
type place uint32

// placesAfter gives a side's move its places: for the reply, and for its own next move.
func placesAfter(side uint8, slot Slot) (reply, next place) {
	move := place(slot)<<1 | place(side) + 1
	return move * 0x9e3779b1 >> 12, move * 0x85ebca6b >> 12
}

// quietCounts are those of a quiet move in a setting.
func (h *history) quietCounts(at *setting, slot Slot, danger Danger) (alone, afterReply, afterOwn *count) {
	mask := place(len(h.continuation) - 1)
	// Where the piece came from is left out after a move, as the counts would be too thinly spread.
	short := place(slot % (Slots / 4))
	return &h.quiets[at.side&1][danger%dangers][slot%Slots],
		&h.continuation[(at.after[0]+short)&mask], &h.continuation[(at.after[1]+short)&mask]
}

func (h *history) captureCount(at *setting, slot Slot, gain Score) *count {
	return &h.captures[at.side&1][(slot%(Slots/4)+Slot(gain/128)*547)%Slots]
}

// A setting is the side to move, and the places of the two moves before.
type setting struct {
	side  uint8
	after [2]place
}

func (h *history) rewardQuiet(at *setting, slot Slot, danger Danger, bonus int32) {
	alone, afterReply, afterOwn := h.quietCounts(at, slot, danger)
	alone.add(bonus)
	afterReply.add(bonus)
	afterOwn.add(bonus)
}

// correction is what to add to a position's evaluation.
func (h *history) correction(side uint8, n *Node) Score {
	const countsPerPoint = 160
	c := &h.corrections[side&1]
	return (Score(c[0][n.Traits[0]%traits]) + Score(c[1][n.Traits[1]%traits]) + Score(c[2][n.Traits[2]%traits])) / countsPerPoint
}

// correct learns that a search found a score above the corrected evaluation, or below it.
func (h *history) correct(side uint8, n *Node, off Score, depth int) {
	if n.Traits == [3]uint16{} {
		return
	}
	bonus := min(max(int32(off)*int32(depth)*2, -maxHistory/4), maxHistory/4)
	for i, trait := range n.Traits {
		h.corrections[side&1][i][trait%traits].add(bonus)
	}
}
