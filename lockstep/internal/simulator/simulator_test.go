package simulator

import (
	"flag"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

const usualSeeds = 1000

var (
	seedCount = flag.Uint64("seeds", usualSeeds, "how many seeds to run, counting from 1")
	onlySeed  = flag.Uint64("seed", 0, "run only this seed, and tell all that happens")
)

func TestHonestHomesSurviveEveryFault(t *testing.T) {
	if *onlySeed != 0 {
		if r := simulate(*onlySeed, t.Output()); r.failure != nil {
			t.Fatalf("seed %d: %v", *onlySeed, r.failure)
		}
		return
	}
	var (
		next    atomic.Uint64
		workers sync.WaitGroup
		mu      sync.Mutex
	)
	total := tally{}
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for seed := next.Add(1); seed <= *seedCount && !t.Failed(); seed = next.Add(1) {
				r := simulate(seed, nil)
				if r.failure != nil {
					t.Errorf("seed %d: %v\nTo see it: go test ./lockstep/internal/simulator -run EveryFault -seed %d", seed, r.failure, seed)
				}
				mu.Lock()
				for f := range r.seen {
					total[f]++
				}
				mu.Unlock()
			}
		})
	}
	if workers.Wait(); t.Failed() || *seedCount < usualSeeds {
		return
	}
	for _, f := range allFeatures() {
		if t.Logf("%6d  %s", total[f], f); total[f] == 0 {
			t.Errorf("no run had %q", f)
		}
	}
	if ended := uint64(total[byTheRules]); ended < *seedCount/5 {
		t.Errorf("only %d of %d matches were played to the end", ended, *seedCount)
	}
}

func TestASeedGivesTheSameRunEveryTime(t *testing.T) {
	traces := map[string]bool{}
	for seed := uint64(1); seed <= 32; seed++ {
		first, second := simulate(seed, nil), simulate(seed, nil)
		if first.trace != second.trace {
			t.Errorf("seed %d gives two different runs", seed)
		}
		if traces[first.trace.String()] {
			t.Errorf("seed %d repeats an earlier one", seed)
		}
		traces[first.trace.String()] = true
	}
}
