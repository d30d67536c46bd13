package thread

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestJobsInOrderComeBackInOrderAndBackgroundWorkSeesThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		posted := make(chan func(), 10)
		ui := New(func(f func()) { posted <- f })
		var written, shown []int
		for i := range 3 {
			ui.Child().InOrder(func() func() {
				time.Sleep(time.Duration(3-i) * time.Second)
				written = append(written, i)
				return func() { shown = append(shown, i) }
			})
		}
		ui.Background(func() func() {
			count := len(written)
			return func() { shown = append(shown, count) }
		})
		for range 4 {
			(<-posted)()
		}
		if !slices.Equal(shown, []int{0, 1, 2, 3}) {
			t.Errorf("shown %v", shown)
		}
	})
}

func TestAStoppedOwnersWritesAreMadeAndTheirResultsDropped(t *testing.T) {
	ui := New(func(f func()) { f() })
	screen, written := ui.Child(), false
	screen.Stop()
	screen.InOrder(func() func() {
		written = true
		return func() { t.Error("the result came back") }
	})
	ui.Wait()
	if !written {
		t.Error("the write was lost")
	}
}
