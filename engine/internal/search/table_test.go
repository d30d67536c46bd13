package search

import (
	"testing"

	"pgregory.net/rapid"

	"rookery/engine"
)

func TestAnEntryComesBackAsItWasStored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ply := rapid.IntRange(0, MaxPly).Draw(t, "ply")
		won := int32(engine.Won) - int32(ply)
		e := entry{
			score: Score(rapid.OneOf(rapid.Int32Range(-32_000, 32_000),
				rapid.Int32Range(won-MaxPly, won), rapid.Int32Range(-won, MaxPly-won)).Draw(t, "score")),
			code: Code(rapid.Uint16().Draw(t, "code")), depth: rapid.Int8Range(0, MaxPly).Draw(t, "depth"),
			bound: rapid.SampledFrom([]bound{lowerBound, upperBound, exact}).Draw(t, "bound"),
		}
		key, held := Key(rapid.Uint64().Draw(t, "key")), table{make([]bucket, 3), rapid.Uint8().Draw(t, "age")}
		held.store(key, ply, e)
		if got, other := held.find(key, ply), held.find(key^1<<7, ply); got != e || other.bound != 0 {
			t.Fatalf("%+v, and %+v under another key", got, other)
		}
	})
}

func TestAFullBucketDropsItsShallowestAndThenItsOldest(t *testing.T) {
	held := table{buckets: make([]bucket, 1)}
	for key, depth := range []int8{9, 2, 7, 8, 5} {
		held.store(Key(1+key), 0, entry{depth: depth, bound: exact})
	}
	held.age++
	held.store(6, 0, entry{depth: 4, bound: exact})
	held.store(7, 0, entry{depth: 1, bound: exact})
	for key, kept := range []bool{true, false, false, true, false, true, true} {
		if found := held.find(Key(1+key), 0).bound != 0; found != kept {
			t.Errorf("key %d is held: %v", 1+key, found)
		}
	}
}
