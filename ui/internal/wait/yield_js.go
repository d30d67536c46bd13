package wait

import (
	"syscall/js"
	"time"
)

// A page has one thread, on which Go never interrupts a goroutine. So these need no lock.
var (
	lastTurn time.Time
	nextTurn chan struct{} // nil unless one has been asked for
	turn     = js.FuncOf(func(js.Value, []js.Value) any {
		close(nextTurn)
		lastTurn, nextTurn = time.Now(), nil
		return nil
	})
)

// Yield is called often in a long computation. Now and then it lets the page draw, and hear the network.
// Everybody waits for the same turn, or two computations could keep the page waiting between them.
func Yield() {
	const slice = 20 * time.Millisecond
	if time.Since(lastTurn) < slice {
		return
	}
	if nextTurn == nil {
		nextTurn = make(chan struct{})
		js.Global().Call("setTimeout", turn)
	}
	<-nextTurn
}
