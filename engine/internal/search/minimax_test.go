package search_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/board"
	"rookery/engine/internal/bot"
	"rookery/engine/internal/search"
)

// minimax tries every move, and past the horizon every forcing one. The line has the keys of the positions before.
func minimax[Move comparable](t search.Tree[Move], line []search.Key, depth int) engine.Score {
	ply := len(line)
	n := t.Inspect(ply)
	if n.Over || slices.Contains(line, n.Key) {
		return n.Ending
	}
	best, qdepth := -engine.Won, 0
	if depth <= 0 && !n.Threatened {
		best, qdepth = t.Evaluate(ply), 1-depth
	}
	for _, o := range t.Options(ply, qdepth, nil) {
		t.Play(ply, o.Move)
		best = max(best, minimax(t, append(line, n.Key), depth-1).Before())
	}
	return best
}

// A maze is a made-up game whose few positions at each ply are reached in many ways.
type maze struct {
	seed  uint64
	rooms [search.MaxPly]uint64
}

func (m *maze) draw(ply int, purpose, choices uint64) uint64 {
	return uint64(search.Key(m.seed).With(m.rooms[ply], uint64(ply)).With(purpose, 0)) >> 8 % choices
}

func (m *maze) Inspect(ply int) search.Node {
	n := search.Node{Key: search.Key(m.draw(ply, 0, 1<<56)) * 0x9e3779b97f4a7c15, Threatened: ply < 7 && m.draw(ply, 1, 9) == 0}
	if ply > 0 && m.draw(ply, 2, 14) == 0 {
		n.Over, n.Ending = true, engine.Won*engine.Score(m.draw(ply, 3, 3))-engine.Won
	}
	return n
}

func (m *maze) Options(ply, qdepth int, list []search.Option[uint64]) []search.Option[uint64] {
	for door := range 1 + m.draw(ply, 4, 6) {
		o := search.Option[uint64]{Move: door, Code: search.Code(1 + door), Slot: search.Slot(door)}
		if ply < 9 && m.draw(ply, 10+door, 4) == 0 {
			o.Gain = 100
		}
		if qdepth == 0 || o.Gain > 0 {
			list = append(list, o)
		}
	}
	return list
}

func (m *maze) Play(ply int, door uint64)     { m.rooms[ply+1] = m.draw(ply, 20+door, 60) }
func (m *maze) Evaluate(ply int) engine.Score { return engine.Score(m.draw(ply, 5, 601)) - 300 }
func (m *maze) Exchange(ply int, door uint64) engine.Score {
	return engine.Score(m.draw(ply, 30+door, 3)) - 1
}
func (*maze) NullMove(int) bool                { return false }
func (*maze) Action(int, uint64) engine.Action { return "" }

func TestWithoutPruningTheSearchIsMinimaxInAMaze(t *testing.T) {
	for seed := range uint64(600) {
		m, depth := &maze{seed: seed}, 1+int(seed%6)
		root := search.Root[uint64]{Tree: m, Style: search.Style{Cost: 1, Futility: 50, Evasions: 3}}
		if got, want := search.Unpruned(root, depth), minimax[uint64](m, nil, depth); got != want {
			t.Errorf("maze %d at depth %d: %d, not %d", seed, depth, got, want)
		}
	}
}

// shortSighted follows no move far past the horizon, where plain minimax would never end.
type shortSighted struct{ search.Tree[board.Move] }

const sight = 4

func (s shortSighted) Inspect(ply int) search.Node {
	n := s.Tree.Inspect(ply)
	n.Threatened = n.Threatened && ply < sight
	return n
}

func (s shortSighted) Options(ply, qdepth int, list []search.Option[board.Move]) []search.Option[board.Move] {
	if ply >= sight {
		return list
	}
	return s.Tree.Options(ply, qdepth, list)
}

func TestWithoutPruningTheSearchIsMinimaxInEveryVariant(t *testing.T) {
	for v := board.Standard; v <= board.ThreeCheck; v++ {
		random := rand.New(rand.NewPCG(1, uint64(v)))
		p, _ := board.ParseFEN(v, v.StartFEN())
		for plies := 0; plies < 70 && !p.Outcome().Over(); plies++ {
			if root := bot.RootOf(&p, nil); plies%15 == 7 {
				root.Tree = shortSighted{root.Tree}
				if got, want := search.Unpruned(root, 3), minimax(root.Tree, nil, 3); got != want {
					t.Errorf("%v, %s: %d, not %d", v, p.FEN(), got, want)
				}
			}
			moves := p.Moves()
			p.PlayUnchecked(moves[random.IntN(len(moves))])
		}
	}
}
