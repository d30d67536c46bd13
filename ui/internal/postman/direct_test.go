package postman_test

import (
	"sync/atomic"
	"testing"

	"rookery/p2p"
	"rookery/ui/internal/postman"
	"rookery/ui/internal/rig"
)

func TestACallThatBreaksIsMadeAgainButNotForEver(t *testing.T) {
	for broken, want := range map[int32]int32{0: 1, 1: 2, 100: 3} {
		room := rig.Gathering(t, 2)
		caller, called := room[0], room[1]
		var calls atomic.Int32
		called.Node.Serve(postman.Service, func(c *p2p.Call) {
			if calls.Add(1) > broken {
				called.Postman.Serve(c)
			}
		})
		caller.Postman.Send(t.Context(), called.Home.Key())
		if got := calls.Load(); got != want {
			t.Errorf("with %d broken there are %d calls, not %d", broken, got, want)
		}
	}
}
