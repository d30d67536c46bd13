package neural

import (
	"rookery/engine"
	"rookery/engine/internal/board"
)

// An Evaluator scores positions. It keeps the sums of the last that it saw, so a similar one is quick; no score depends
// on that. The zero value is ready.
type Evaluator struct {
	sums           [facings]Layer
	summed         [facings]Placement
	removed, added [64]Feature
}

// Score is for the side to move.
func (e *Evaluator) Score(p *board.Position) engine.Score {
	return e.ScoreWith(Trained, new(PlacementOf(p)), p.Turn())
}

// ScoreWith uses another network. One evaluator must keep to one.
func (e *Evaluator) ScoreWith(n *Network, p *Placement, mover engine.Side) engine.Score {
	stage := p.Stage()
	output := activate(e.accumulate(n, p, p.facing(mover)), &n.Outputs[stage][0]) +
		activate(e.accumulate(n, p, p.facing(mover.Other())), &n.Outputs[stage][1])
	correction := engine.Score(output/FullNeuron)*FullScore/(FullNeuron*FullWeight) + engine.Score(n.Biases[stage])
	if mover == engine.Black {
		return correction - p.Material()
	}
	return correction + p.Material()
}

func (e *Evaluator) accumulate(n *Network, p *Placement, f facing) *Layer {
	changed := p.changedFrom(&e.summed[f])
	update(&e.sums[f], &n.Inputs, e.summed[f].appendFeatures(e.removed[:0], changed, f),
		p.appendFeatures(e.added[:0], changed, f))
	e.summed[f] = *p
	return &e.sums[f]
}
