package describe_test

import (
	"testing"
	"time"

	"rookery/lockstep/attend"
	"rookery/ui/internal/describe"
)

func TestClocksShowTenthsUnderTenSeconds(t *testing.T) {
	for left, want := range map[time.Duration]string{
		0: "0:00.0", 9999 * time.Millisecond: "0:09.9", 10 * time.Second: "0:10",
		182 * time.Second: "3:02", 61 * time.Minute: "1:01:00",
	} {
		if got := describe.Clock(left); got != want {
			t.Errorf("%v is %q", left, got)
		}
	}
}

func TestReachNamesWhoWasOutOfItAndForHowLong(t *testing.T) {
	got := describe.Reach(attend.Case{Watched: 99 * time.Second, Unreached: [2]time.Duration{0, 70 * time.Second}})
	if got != "You could reach White all the time. Black was out of your reach for 1:10." {
		t.Error(got)
	}
}
