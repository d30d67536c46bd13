package board

// A MoveList holds one position's moves without allocating. Its size is a bound that any FEN obeys: each of 64
// squares is reached from at most 16 others or by 5 drops, and promotion adds four choices to 22 pawn moves.
//
// Its methods say how many moves they add. On a nil list they only count.
type MoveList struct {
	moves [64*(16+5) + 4*22 + 2]Move
	count int
}

// All returns the moves. They are overwritten when the list is filled again.
func (l *MoveList) All() []Move { return l.moves[:l.count] }

func (l *MoveList) add(m Move) int {
	if l != nil {
		l.moves[l.count] = m
		l.count++
	}
	return 1
}

func (l *MoveList) addAll(role Role, from Square, targets Bitboard) int {
	if l != nil {
		l.fan(newMove(role, from, 0), targets)
	}
	return targets.Count()
}

func (l *MoveList) addDrops(role Role, targets Bitboard) int {
	if l != nil {
		l.fan(newMove(role, 0, 0)|flagDrop, targets)
	}
	return targets.Count()
}

func (l *MoveList) fan(stem Move, targets Bitboard) {
	for ; targets != 0; targets = targets.Rest() {
		l.moves[l.count] = stem | Move(targets.First())<<6
		l.count++
	}
}

// addPawns adds the pawn moves that reach the targets by a step of the given length.
func (l *MoveList) addPawns(targets Bitboard, step int, highest Role) (n int) {
	for ; targets != 0; targets = targets.Rest() {
		to := targets.First()
		m := newMove(Pawn, Square(int(to)-step), to)
		if !backRanks.Has(to) {
			n += l.add(m)
			continue
		}
		for role := highest; role >= Knight; role-- {
			n += l.add(m.promoting(role))
		}
	}
	return n
}
