package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

func levels(pcm []byte) (peak, last float64) {
	for sample := range slices.Chunk(pcm, 2) {
		last = math.Abs(float64(int16(binary.LittleEndian.Uint16(sample)))) / math.MaxInt16
		peak = max(peak, last)
	}
	return peak, last
}

func TestAHarderHitIsLouder(t *testing.T) {
	var softer float64
	for _, force := range []Force{0.05, 0.2, 0.5, Full} {
		peak, _ := levels(note{Knock, force, 1}.samples())
		if peak < 1.3*softer || peak == 0 {
			t.Errorf("the force %v peaks at %.2f, after %.2f", force, peak, softer)
		}
		softer = peak
	}
}

func TestEverySoundIsDifferentAudibleUnclippedAndDiesAway(t *testing.T) {
	seen := map[string]bool{}
	for s := range Sound(len(scores)) {
		pcm := note{s, Full, 1}.samples()
		peak, last := levels(pcm)
		if seen[string(pcm)] || peak < 0.15 || peak >= 1 || last > 0.01 {
			t.Errorf("sound %d peaks at %.2f and ends at %.3f", s, peak, last)
		}
		seen[string(pcm)] = true
	}
}
