package p2p

import (
	"testing"
	"time"

	"rookery/lockstep/session"
)

func TestAStreamWentSilentEvenIfItsTwinTimedOutFirst(t *testing.T) {
	a, b := startNode(t, Config{}), startNode(t, Config{})
	link(t, b, a)
	l := link(t, a, b)
	await(t, l, session.Up)
	for silence, want := range map[time.Duration]bool{
		0:                               false,
		silenceLimit - heartbeatEvery:   true,
		silenceLimit - time.Millisecond: true,
		silenceLimit:                    true,
	} {
		s := &matchStream{Stream: l.latest.Load().Stream, heard: time.Now().Add(-silence)}
		if got := s.wentSilent(); got != want {
			t.Errorf("after %v of silence: %t, want %t", silence, got, want)
		}
	}
}
