package neural

import (
	"math"
	"math/rand/v2"

	"rookery/engine"
)

// A sample is a position with its score for the mover. It is small, as tens of millions are held.
type sample struct {
	placement
	score engine.Score
	mover engine.Side
}

// A row is a layer before it is rounded. Its numbers are shares of fullNeuron, fullWeight or fullScore.
type row [neurons / width]lanes

// A model is a network that is being trained, or the slope of its error: the inputs, then the outputs, then the biases.
type model [features + 2*stages + stages]row

func (m *model) output(stage, view int) *row { return &m[features+2*stage+view] }

// bias is the sum of these lanes.
func (m *model) bias(stage int) *lanes { return &m[features+2*stages+stage][0] }

func newModel(random *rand.Rand) *model {
	m := &model{}
	for i := range features + 2*stages {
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
func (m *model) sum(sums *row, list []feature) {
	for j := 0; j <= len(sums)-8; j += 8 {
		var a, b, c, d, e, f, g, h lanes
		for _, i := range list {
			r := (*[8]lanes)(m[i][j:])
			a, b, c, d, e, f, g, h = a.Add(r[0]), b.Add(r[1]), c.Add(r[2]), d.Add(r[3]), e.Add(r[4]), f.Add(r[5]), g.Add(r[6]), h.Add(r[7])
		}
		r := (*[8]lanes)(sums[j:])
		r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7] = a, b, c, d, e, f, g, h
	}
}

func (m *model) spread(slopes *row, list []feature) {
	for j := 0; j <= len(slopes)-8; j += 8 {
		r := (*[8]lanes)(slopes[j:])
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
	return float32(1 / (1 + math.Exp(float64(-score/float32(fullScore)))))
}

// A pupil works out the slope of a model's error over its share of a batch.
type pupil struct {
	slope model
	on    [2]row
	room  [2][64]feature
	lists [2][]feature
}

func (p *pupil) guess(m *model, s *sample) (score float32) {
	stage, off, full := s.stage(), all(0), all(1)
	for view, side := range [2]engine.Side{s.mover, s.mover.Other()} {
		p.lists[view] = s.appendFeatures(p.room[view][:0], s.occupied(), s.facing(side))
		m.sum(&p.on[view], p.lists[view])
	}
	output, ours, theirs := *m.bias(stage), m.output(stage, 0), m.output(stage, 1)
	for j := range ours {
		a, b := p.on[0][j].Max(off).Min(full), p.on[1][j].Max(off).Min(full)
		p.on[0][j], p.on[1][j], output = a, b, output.Add(a.Mul(a).MulAdd(ours[j], b.Mul(b).Mul(theirs[j])))
	}
	return total(output)*float32(fullScore) + float32(s.material()*(1-2*engine.Score(s.mover)))
}

// learn adds the slope of one sample's squared error in the expected result.
func (p *pupil) learn(m *model, s *sample) {
	chance := chanceOf(p.guess(m, s))
	off := (chance - chanceOf(float32(s.score))) * chance * (1 - chance)
	stage, full, slope := s.stage(), all(1), all(off)
	*p.slope.bias(stage) = p.slope.bias(stage).Add(slope)
	for view := range p.on {
		on, weights, slopes := &p.on[view], m.output(stage, view), p.slope.output(stage, view)
		for j := range on {
			half := on[j].Mul(slope)
			slopes[j] = half.MulAdd(on[j], slopes[j])
			on[j] = half.Add(half).Mul(weights[j]).Masked(on[j].Less(full))
		}
		p.slope.spread(on, p.lists[view])
	}
}

func (r *row) rounded(full float32) (l layer) {
	for j := range r {
		var numbers [width]float32
		r[j].Store(&numbers)
		for k, x := range numbers {
			l[j*width+k] = int16(math.Round(float64(x * full)))
		}
	}
	return l
}

func (m *model) rounded() *network {
	n := &network{}
	for i := range n.inputs {
		n.inputs[i] = m[i].rounded(fullNeuron)
	}
	for stage := range n.outputs {
		n.outputs[stage] = [2]layer{m.output(stage, 0).rounded(fullWeight), m.output(stage, 1).rounded(fullWeight)}
		n.biases[stage] = int16(math.Round(float64(total(*m.bias(stage)) * float32(fullScore))))
	}
	return n
}
