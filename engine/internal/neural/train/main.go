// Train has Stockfish score the positions of many games, trains a network on them, and writes it for package neural.
// It is many times faster with GOEXPERIMENT=simd.
package main

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"

	"rookery/engine/internal/neural"
)

const threads = 2

// A trainer descends a model's error by Adam, with weight decay.
type trainer struct {
	*model
	mean, square model // of the recent slopes
	workers      [threads]worker
}

func (t *trainer) step(batch []sample, rate float32) {
	var group sync.WaitGroup
	for w := range t.workers {
		group.Go(func() {
			for i := w * len(batch) / threads; i < (w+1)*len(batch)/threads; i++ {
				t.workers[w].backward(t.model, &batch[i])
			}
		})
	}
	group.Wait()
	const limit, decay = float32(neural.GreatestWeight) / neural.FullWeight, 0.02
	quick := all(0.1)
	slow := all(0.002)
	tiny := all(1e-6)
	least := all(-limit)
	most := all(limit)
	kept := all(1 - rate*decay)
	stride := all(rate)
	for i := range t.model {
		weights, mean, square := &t.model[i], &t.mean[i], &t.square[i]
		for j := range weights {
			var gradient lanes
			for w := range t.workers {
				gradient = gradient.Add(t.workers[w].gradient[i][j])
			}
			mean[j] = gradient.Sub(mean[j]).MulAdd(quick, mean[j])
			square[j] = gradient.Mul(gradient).Sub(square[j]).MulAdd(slow, square[j])
			weights[j] = weights[j].Mul(kept).Sub(mean[j].Mul(stride).Div(square[j].Sqrt().Add(tiny))).Max(least).Min(most)
		}
	}
	for w := range t.workers {
		clear(t.workers[w].gradient[:])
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

// rmsError is the root mean square of a network's errors in the expected result.
func rmsError(n *neural.Network, samples []sample) float64 {
	var e neural.Evaluator
	var sum float64
	for _, s := range samples {
		sum += math.Pow(float64(chanceOf(float32(e.ScoreWith(n, &s.Placement, s.mover)))-chanceOf(float32(s.score))), 2)
	}
	return math.Sqrt(sum / float64(len(samples)))
}

func main() {
	positions := flag.Int("positions", 61_000_000, "how many positions Stockfish scores")
	passes := flag.Int("passes", 10, "how often to go through them")
	stockfish := flag.String("stockfish", "stockfish", "the program that scores them")
	out := flag.String("out", "engine/internal/neural/network.bin", "the file to write")
	flag.Parse()
	var gathered [threads][]sample
	var group sync.WaitGroup
	for w := range gathered {
		group.Go(func() {
			var err error
			if gathered[w], err = gather(*stockfish, *positions/threads,
				rand.New(rand.NewPCG(10+uint64(w), 0))); err != nil {
				log.Fatal(err)
			}
		})
	}
	group.Wait()
	samples := slices.Concat(gathered[:]...)
	unseen, samples := samples[:len(samples)/200], samples[len(samples)/200:]
	m := train(samples, *passes, 8192, rand.New(rand.NewPCG(1, 0)), func(m *model) {
		log.Printf("the error in unseen games is %.4f, and the stored network's is %.4f",
			rmsError(m.rounded(), unseen), rmsError(neural.Trained, unseen))
	})
	if err := os.WriteFile(*out, m.rounded().Encode(), 0o600); err != nil {
		log.Fatal(err)
	}
}
