package thread

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"rookery/ui/internal/wait"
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

func TestUpdatesDoNotPileUpOnASlowThreadAndTheLastChangeIsShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		posted := make(chan func(), 1000)
		ui := New(func(f func()) { posted <- f })
		defer ui.Wait()
		defer ui.Stop()
		var news wait.Signal
		state, shown := 0, 0
		ui.Go(func() { ui.Follow(news.Next, Calmly, func() { shown = state }) })
		for range 3 {
			for range 50 {
				state++
				news.Fire()
				time.Sleep(Calmly)
			}
			if len(posted) != 1 {
				t.Fatalf("%d updates are waiting", len(posted))
			}
			(<-posted)()
		}
		state++
		news.Fire()
		(<-posted)()
		if shown != state {
			t.Errorf("%d is shown of %d", shown, state)
		}
	})
}

func TestAllThatIsWaitingRunsInOneTurnAndWhatItPostsInTheNext(t *testing.T) {
	posted := make(chan func(), 10)
	post := InBatches(func(f func()) { posted <- f })
	var ran []int
	for i := range 3 {
		post(func() {
			ran = append(ran, i)
			post(func() { ran = append(ran, 3+i) })
		})
	}
	for _, want := range [][]int{{0, 1, 2}, {0, 1, 2, 3, 4, 5}} {
		if len(posted) != 1 {
			t.Fatalf("%d turns are waiting", len(posted))
		}
		(<-posted)()
		if !slices.Equal(ran, want) {
			t.Errorf("ran %v, not %v", ran, want)
		}
	}
}
