package neural

import (
	"encoding/binary"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"rookery/engine"
	"rookery/engine/internal/board"
)

var (
	tunePositions = flag.Int("tune.positions", 0, "train a network on so many positions that Stockfish has scored, and rewrite network.bin")
	tunePasses    = flag.Int("tune.passes", 1, "how often to go through them")
)

const workers = 2

// A trainer descends a model's error by Adam, with weight decay.
type trainer struct {
	*model
	mean, square model // of the recent slopes
	pupils       [workers]pupil
}

func (t *trainer) step(batch []sample, rate float32) {
	var group sync.WaitGroup
	for w := range t.pupils {
		group.Go(func() {
			for i := w * len(batch) / workers; i < (w+1)*len(batch)/workers; i++ {
				t.pupils[w].learn(t.model, &batch[i])
			}
		})
	}
	group.Wait()
	const limit, decay = float32(greatestWeight) / fullWeight, 0.02
	quick, slow, tiny, least, most, kept, stride := all(0.1), all(0.002), all(1e-6), all(-limit), all(limit), all(1-rate*decay), all(rate)
	for i := range t.model {
		weights, mean, square := &t.model[i], &t.mean[i], &t.square[i]
		for j := range weights {
			var slope lanes
			for w := range t.pupils {
				slope = slope.Add(t.pupils[w].slope[i][j])
			}
			mean[j], square[j] = slope.Sub(mean[j]).MulAdd(quick, mean[j]), slope.Mul(slope).Sub(square[j]).MulAdd(slow, square[j])
			weights[j] = weights[j].Mul(kept).Sub(mean[j].Mul(stride).Div(square[j].Sqrt().Add(tiny))).Max(least).Min(most)
		}
	}
	for w := range t.pupils {
		clear(t.pupils[w].slope[:])
	}
}

// train shuffles the samples. Its steps grow for a short while, and then shrink to nothing.
func train(samples []sample, passes, batch int, random *rand.Rand, report func(*model)) *model {
	const greatestRate = 0.003
	t := &trainer{model: newModel(random)}
	random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	batches := slices.Collect(slices.Chunk(samples, batch))
	for pass := range passes {
		for i, next := range random.Perm(len(batches)) {
			done := float32(pass*len(batches)+i+1) / float32(passes*len(batches))
			t.step(batches[next], greatestRate*min(50*done, 1-done))
		}
		report(t.model)
	}
	return t.model
}

// miss is the root mean square of a network's errors in the expected result.
func miss(n *network, samples []sample) float64 {
	var e Evaluator
	var sum float64
	for _, s := range samples {
		sum += math.Pow(float64(chanceOf(float32(e.score(n, &s.placement, s.mover)))-chanceOf(float32(s.score))), 2)
	}
	return math.Sqrt(sum / float64(len(samples)))
}

func encode(n *network) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, slices.Concat(n.parts()...))
	return data
}

// make tune runs this.
func TestTune(t *testing.T) {
	if *tunePositions == 0 {
		t.Skip("it needs -tune.positions")
	}
	var studied [workers][]sample
	var group sync.WaitGroup
	for w := range studied {
		ask := hire(t)
		group.Go(func() { studied[w] = ask.samples(t, *tunePositions/workers, rand.New(rand.NewPCG(10+uint64(w), 0))) })
	}
	group.Wait()
	if t.Failed() {
		return
	}
	samples := slices.Concat(studied[:]...)
	unseen, samples := samples[:len(samples)/200], samples[len(samples)/200:]
	m := train(samples, *tunePasses, 8192, rand.New(rand.NewPCG(1, 0)), func(m *model) {
		t.Logf("the error in unseen games is %.4f, and the stored network's is %.4f", miss(m.rounded(), unseen), miss(trained, unseen))
	})
	if err := os.WriteFile("network.bin", encode(m.rounded()), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTrainingLearnsARuleAndRoundingKeepsIt(t *testing.T) {
	var samples []sample
	for _, p := range randomPositions(4) {
		s := sample{placement: placementOf(&p), mover: p.Turn()}
		if lead := s.material() * (1 - 2*engine.Score(s.mover)); max(lead, -lead) < 400 {
			// The made-up rule is that it pays to be the mover, and more with a queen.
			s.score = lead + 50 + 100*engine.Score((p.All(board.Queen)&p.Army(s.mover)).Count())
			samples = append(samples, s)
		}
	}
	m := train(samples, 8, 32, rand.New(rand.NewPCG(1, 0)), func(*model) {})
	n, p := m.rounded(), &pupil{}
	if before, after := miss(&network{}, samples), miss(n, samples); after > before/4 {
		t.Errorf("the error falls only from %.3f to %.3f", before, after)
	}
	for _, s := range samples {
		if exact, rounded := p.guess(m, &s), new(Evaluator).score(n, &s.placement, s.mover); math.Abs(float64(exact)-float64(rounded)) > 10 {
			t.Fatalf("the model gives %.1f, and the network %d", exact, rounded)
		}
	}
}

func TestTheStoredNetworkKnowsFarMoreThanMaterialOfNewGames(t *testing.T) {
	samples := hire(t).samples(t, 5000, rand.New(rand.NewPCG(1, 0)))
	if got, bare := miss(trained, samples), miss(&network{}, samples); got > bare*2/3 {
		t.Errorf("its error is %.3f, and that of material alone %.3f", got, bare)
	}
}
