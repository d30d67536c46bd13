package lockstep

import (
	"crypto/ed25519"
	"runtime"
	"testing"
	"time"

	"rookery/engine"
	"rookery/engine/games"
)

// lengthPrefix precedes each frame on a stream.
const lengthPrefix = 4

// A playedMatch is a timed game of chess between two computer players, played to its end.
type playedMatch struct {
	record      *Record
	moves       int
	streamBytes int // both ways, from the first frame to the last
}

func playedMatches(b *testing.B) (matches []playedMatch) {
	b.Helper()
	chess, err := games.Find("standard")
	if err != nil {
		b.Fatal(err)
	}
	for seed := range byte(20) {
		d := newUnlinkedDuel(b, blitz, [2]Secret{{seed}, {seed, 1}})
		played := playedMatch{record: d.white.match.record}
		carry := func() {
			for turn := 0; len(d.white.outbox)+len(d.black.outbox) > 0; turn ^= 1 {
				from, to := d.both()[turn], d.both()[turn^1]
				for _, f := range from.outbox {
					played.streamBytes += lengthPrefix + len(f)
				}
				from.deliverTo(to)
			}
		}
		for _, h := range d.both() {
			h.match.Linked(d.now)
			h.flush()
		}
		for carry(); !d.white.view().Result.Over(); carry() {
			mover := d.both()[played.moves%2]
			brief := engine.Brief{Side: mover.side(), Level: 2, Seed: uint64(seed)<<16 + uint64(played.moves)}
			d.wait(1500 * time.Millisecond)
			mover.must(Act{Action: chess.Choose(mover.lane().Ply.Step.Next, brief)})
			played.moves++
		}
		matches = append(matches, played)
	}
	return matches
}

// BenchmarkBytesPerMove counts all that whole matches put on the stream.
// The baseline is what a move cannot do without: its text, two hashes and a signature.
func BenchmarkBytesPerMove(b *testing.B) {
	var moves, ours, baseline int
	for b.Loop() {
		moves, ours, baseline = 0, 0, 0
		for _, played := range playedMatches(b) {
			moves, ours = moves+played.moves, ours+played.streamBytes
			for _, ply := range played.record.head(0).ply.Line()[1:] {
				baseline += len(ply.Action) + 2*len(ply.Hash) + ed25519.SignatureSize
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(moves), "moves")
	b.ReportMetric(float64(ours)/float64(moves), "bytes/move")
	b.ReportMetric(float64(baseline)/float64(moves), "baseline-bytes/move")
}

// BenchmarkVerify takes turns, record by record, with bare checks of the same signatures.
// It has one processor, so the collector's work is counted too.
func BenchmarkVerify(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	matches := playedMatches(b)
	var checks int
	var ours, baseline time.Duration
	for b.Loop() {
		for _, played := range matches {
			r := played.record
			exported, signed := r.Export(), make([][]byte, len(r.messages))
			for i, m := range r.messages {
				signed[i] = m.signedBytes(r.id)
			}

			goodSignatures.Purge()
			start := time.Now()
			verified, err := Verify(games.Lookup, exported)
			if err != nil || verified.Result() != r.Result() {
				b.Fatalf("the record does not verify: %v", err)
			}
			ours += time.Since(start)

			start = time.Now()
			for i, m := range r.messages {
				if !ed25519.Verify(r.terms.Players[m.Signer].Key[:], signed[i], m.Signature[:]) {
					b.Fatal("a signature is false")
				}
			}
			baseline += time.Since(start)
			checks += len(signed)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(checks)/ours.Seconds(), "messages/s")
	b.ReportMetric(float64(checks)/baseline.Seconds(), "baseline-checks/s")
	b.ReportMetric(baseline.Seconds()/ours.Seconds(), "ratio")
}
