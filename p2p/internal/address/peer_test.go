package address

import (
	"fmt"
	"regexp"
	"testing"

	"rookery/lockstep"
)

func TestALogHasAFingerprintInThePlaceOfAPeerID(t *testing.T) {
	const relay = "QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN"
	key := lockstep.Key{0xab, 0xcd, 0xef, 1}
	got := Redact(fmt.Errorf("failed to dial %v: /ip4/192.0.2.1/tcp/1/p2p/%s/p2p-circuit", PeerOf(key), relay))
	if !regexp.MustCompile(`^failed to dial abcdef: /ip4/192.0.2.1/tcp/1/p2p/[0-9a-f]{6}/p2p-circuit$`).MatchString(got) {
		t.Error(got)
	}
}
