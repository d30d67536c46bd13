// In fake time all timers share one state of the race detector, which then crashes at random (golang/go#78156).
//go:build !race

package lobby

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestInAHallEverybodyStaysListedUntilCutOffAndIsGoneWithinFifteenSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHall(t, 30)
		time.Sleep(10 * time.Second)
		for range 60 {
			time.Sleep(time.Second)
			if h.seeing(29) != 30 {
				t.Fatalf("only %d see everybody", h.seeing(29))
			}
		}
		for _, n := range h.nodes {
			if degree := len(n.Network().Peers()); degree < enoughNeighbours || degree > 22 {
				t.Errorf("a node has %d neighbours", degree)
			}
		}
		for _, c := range h.cables[:10] {
			c.cut.Store(true)
		}
		time.Sleep(15 * time.Second)
		if h.seeing(19) != 20 || h.seeing(0) != 10 {
			t.Fatalf("%d see just those who stayed, and %d nobody", h.seeing(19), h.seeing(0))
		}
		for _, c := range h.cables {
			c.cut.Store(false)
		}
		time.Sleep(20 * time.Second)
		if h.seeing(29) != 30 {
			t.Errorf("afterwards %d see everybody", h.seeing(29))
		}
	})
}
