package thread

import "sync"

// InBatches posts all the functions that are waiting as one. Where frames are slow, Fyne takes only about one function
// between two of them.
func InBatches(post func(func())) func(func()) {
	var mu sync.Mutex
	var waiting []func()
	run := func() {
		mu.Lock()
		batch := waiting
		waiting = nil
		mu.Unlock()
		for _, f := range batch {
			f()
		}
	}
	return func(f func()) {
		mu.Lock()
		waiting = append(waiting, f)
		first := len(waiting) == 1
		mu.Unlock()
		if first {
			post(run)
		}
	}
}
