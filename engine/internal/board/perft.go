package board

// A perftFrame is the working space of one ply.
type perftFrame struct {
	moves MoveList
	next  Position
}

// Perft counts the move paths of the given length. It allocates once, for its frames.
func (p *Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return p.perft(make([]perftFrame, depth-1))
}

func (p *Position) perft(frames []perftFrame) (paths uint64) {
	if len(frames) == 0 {
		return uint64(p.CountMoves())
	}
	f := &frames[0]
	p.Generate(&f.moves)
	for _, m := range f.moves.All() {
		f.next = *p
		f.next.PlayUnchecked(m)
		paths += f.next.perft(frames[1:])
	}
	return paths
}
