package main

import (
	"math"
	"math/rand/v2"

	"rookery/engine"
	"rookery/engine/internal/neural"
)

// A sample is a position with its score for the mover. It is small, as tens of millions are held.
type sample struct {
	neural.Placement
	score engine.Score
	mover engine.Side
}

// A row is a layer before it is rounded. Its numbers are shares of FullNeuron, FullWeight or FullScore.
type row [neural.Neurons / width]lanes

// A model is a network that is being trained, or the slope of its error: the inputs, then the outputs, then the biases.
type model [neural.Features + 2*neural.Stages + neural.Stages]row

func (m *model) output(stage, view int) *row { return &m[neural.Features+2*stage+view] }

// bias is the sum of these lanes.
func (m *model) bias(stage int) *lanes { return &m[neural.Features+2*neural.Stages+stage][0] }

func newModel(random *rand.Rand) *model {
	m := &model{}
	for i := range neural.Features + 2*neural.Stages {
		for j := range m[i] {
			var drawn [width]float32
			for k := range drawn {
				drawn[k] = float32(random.NormFloat64()) / 25
			}
			m[i][j] = load(&drawn)
		}
	}
	return m
}

func total(l lanes) (sum float32) {
	var numbers [width]float32
	l.Store(&numbers)
	leaveLanes()
	for _, x := range numbers {
		sum += x
	}
	return sum
}

// sum and spread take most of the training's time, so they keep eight lanes in registers.
func (m *model) sum(sums *row, list []neural.Feature) {
	for j := 0; j <= len(sums)-8; j += 8 {
		var a, b, c, d, e, f, g, h lanes
		for _, i := range list {
			r := (*[8]lanes)(m[i][j:])
			a = a.Add(r[0])
			b = b.Add(r[1])
			c = c.Add(r[2])
			d = d.Add(r[3])
			e = e.Add(r[4])
			f = f.Add(r[5])
			g = g.Add(r[6])
			h = h.Add(r[7])
		}
		r := (*[8]lanes)(sums[j:])
		r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7] = a, b, c, d, e, f, g, h
	}
}

func (m *model) spread(gradients *row, list []neural.Feature) {
	for j := 0; j <= len(gradients)-8; j += 8 {
		r := (*[8]lanes)(gradients[j:])
		a, b, c, d, e, f, g, h := r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7]
		for _, i := range list {
			r := (*[8]lanes)(m[i][j:])
			r[0], r[1], r[2], r[3] = a.Add(r[0]), b.Add(r[1]), c.Add(r[2]), d.Add(r[3])
			r[4], r[5], r[6], r[7] = e.Add(r[4]), f.Add(r[5]), g.Add(r[6]), h.Add(r[7])
		}
	}
}

// chanceOf is the mover's expected result.
func chanceOf(score float32) float32 {
	return float32(1 / (1 + math.Exp(float64(-score/float32(neural.FullScore)))))
}

// A worker works out the slope of a model's error over its share of a batch.
type worker struct {
	gradient model
	on       [2]row
	room     [2][64]neural.Feature
	lists    [2][]neural.Feature
}

func (p *worker) forward(m *model, s *sample) (score float32) {
	stage, off, full := s.Stage(), all(0), all(1)
	for view, side := range [2]engine.Side{s.mover, s.mover.Other()} {
		p.lists[view] = s.SeenBy(p.room[view][:0], side)
		m.sum(&p.on[view], p.lists[view])
	}
	output, ours, theirs := *m.bias(stage), m.output(stage, 0), m.output(stage, 1)
	for j := range ours {
		a, b := p.on[0][j].Max(off).Min(full), p.on[1][j].Max(off).Min(full)
		p.on[0][j], p.on[1][j], output = a, b, output.Add(a.Mul(a).MulAdd(ours[j], b.Mul(b).Mul(theirs[j])))
	}
	return total(output)*float32(neural.FullScore) + float32(s.Material()*(1-2*engine.Score(s.mover)))
}

// backward adds the slope of one sample's squared error in the expected result.
func (p *worker) backward(m *model, s *sample) {
	chance := chanceOf(p.forward(m, s))
	off := (chance - chanceOf(float32(s.score))) * chance * (1 - chance)
	stage, full, gradient := s.Stage(), all(1), all(off)
	*p.gradient.bias(stage) = p.gradient.bias(stage).Add(gradient)
	for view := range p.on {
		on, weights, gradients := &p.on[view], m.output(stage, view), p.gradient.output(stage, view)
		for j := range on {
			half := on[j].Mul(gradient)
			gradients[j] = half.MulAdd(on[j], gradients[j])
			on[j] = half.Add(half).Mul(weights[j]).Masked(on[j].Less(full))
		}
		p.gradient.spread(on, p.lists[view])
	}
}

func (r *row) rounded(full float32) (l neural.Layer) {
	for j := range r {
		var numbers [width]float32
		r[j].Store(&numbers)
		for k, x := range numbers {
			l[j*width+k] = int16(math.Round(float64(x * full)))
		}
	}
	return l
}

func (m *model) rounded() *neural.Network {
	n := &neural.Network{}
	for i := range n.Inputs {
		n.Inputs[i] = m[i].rounded(neural.FullNeuron)
	}
	for stage := range n.Outputs {
		n.Outputs[stage] = [2]neural.Layer{
			m.output(stage, 0).rounded(neural.FullWeight), m.output(stage, 1).rounded(neural.FullWeight),
		}
		n.Biases[stage] = int16(math.Round(float64(total(*m.bias(stage)) * float32(neural.FullScore))))
	}
	return n
}
