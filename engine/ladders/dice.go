package ladders

import (
	"encoding/binary"
	"math/rand/v2"

	"rookery/engine"
	"rookery/engine/chess"
)

// dice use only PCG's raw output, because Go may change how package rand derives other values from it.
type dice struct{ source *rand.PCG }

func newDice(seed engine.Seed) dice {
	return dice{rand.NewPCG(binary.BigEndian.Uint64(seed[:]), binary.BigEndian.Uint64(seed[8:]))}
}

func (d dice) below(n int) int { return int(d.source.Uint64() % uint64(n)) }

func (d dice) laser() Pickup { return Rail + Pickup(d.below(3)) }

// pick gives one square of a set, or chess.NoSquare if it is empty.
func (d dice) pick(set squares) chess.Square {
	for range d.below(max(1, set.Count())) {
		set = set.Rest()
	}
	return set.First()
}
