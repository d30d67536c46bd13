package neural

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// An Evaluator scores positions. It keeps the sums of the last that it saw, so a similar one is quick; no score depends on that.
// The zero value is ready.
type Evaluator struct {
	sums       [facings]layer
	summed     [facings]placement
	gone, come [64]feature
}

// Score is for the side to move.
func (e *Evaluator) Score(p *board.Position) engine.Score {
	return e.score(trained, new(placementOf(p)), p.Turn())
}

func (e *Evaluator) score(n *network, p *placement, mover engine.Side) engine.Score {
	stage := p.stage()
	output := weigh(e.see(n, p, p.facing(mover)), &n.outputs[stage][0]) + weigh(e.see(n, p, p.facing(mover.Other())), &n.outputs[stage][1])
	correction := engine.Score(output/fullNeuron)*fullScore/(fullNeuron*fullWeight) + engine.Score(n.biases[stage])
	if mover == engine.Black {
		return correction - p.material()
	}
	return correction + p.material()
}

func (e *Evaluator) see(n *network, p *placement, f facing) *layer {
	changed := p.changedFrom(&e.summed[f])
	shift(&e.sums[f], &n.inputs, e.summed[f].appendFeatures(e.gone[:0], changed, f), p.appendFeatures(e.come[:0], changed, f))
	e.summed[f] = *p
	return &e.sums[f]
}
