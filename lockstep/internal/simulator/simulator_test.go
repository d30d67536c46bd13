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

// sweep runs a script with every seed, and wants the runs to have had each of some features between them.
// It gives nothing if there were too few to tell.
func sweep(t *testing.T, play script, wanted []feature) tally {
	t.Helper()
	if *onlySeed != 0 {
		if r := simulate(play, *onlySeed, t.Output()); r.failure != nil {
			t.Fatalf("seed %d: %v", *onlySeed, r.failure)
		}
		return nil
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
				r := simulate(play, seed, nil)
				if r.failure != nil {
					t.Errorf("seed %d: %v\nTo see it: go test ./lockstep/internal/simulator -run %s -seed %d",
						seed, r.failure, t.Name(), seed)
				}
				mu.Lock()
				for f := range r.seen {
					total[f]++
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	if t.Failed() || *seedCount < usualSeeds {
		return nil
	}
	for _, f := range wanted {
		t.Logf("%6d  %s", total[f], f)
		if total[f] == 0 {
			t.Errorf("no run had %q", f)
		}
	}
	return total
}

func TestHonestHomesSurviveEveryFault(t *testing.T) {
	total := sweep(t, everyFault, allFeatures())
	if ended := uint64(total[byTheRules]); total != nil && ended < *seedCount/5 {
		t.Errorf("only %d of %d matches were played to the end", ended, *seedCount)
	}
}

func TestEveryDropoutEndsAsItShould(t *testing.T) { sweep(t, anyScene, sceneFeatures()) }

func TestAFullDiskDoesNotSetOffAStormOfFrames(t *testing.T) {
	const seed = 7545 // it fills a disk while notes wait for an entry
	if r := simulate(everyFault, seed, nil); r.failure != nil {
		t.Error(r.failure)
	}
}

func TestASeedGivesTheSameRunEveryTime(t *testing.T) {
	traces := map[string]bool{}
	for seed := uint64(1); seed <= 32; seed++ {
		play := []script{everyFault, anyScene}[seed%2]
		first, second := simulate(play, seed, nil), simulate(play, seed, nil)
		if first.trace != second.trace {
			t.Errorf("seed %d gives two different runs", seed)
		}
		if traces[first.trace.String()] {
			t.Errorf("seed %d repeats an earlier one", seed)
		}
		traces[first.trace.String()] = true
	}
}
