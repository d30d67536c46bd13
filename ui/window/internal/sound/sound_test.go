package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

func TestEverySoundIsDifferentAudibleUnclippedAndDiesAway(t *testing.T) {
	seen := map[string]bool{}
	for s := range Sound(len(scores)) {
		pcm := s.samples()
		var peak, last float64
		for sample := range slices.Chunk(pcm, 2) {
			last = math.Abs(float64(int16(binary.LittleEndian.Uint16(sample)))) / math.MaxInt16
			peak = max(peak, last)
		}
		if seen[string(pcm)] || peak < 0.15 || peak >= 1 || last > 0.01 {
			t.Errorf("sound %d peaks at %.2f and ends at %.3f", s, peak, last)
		}
		seen[string(pcm)] = true
	}
}
