package window

import "time"

// A guard keeps a press that was meant for one button from landing on another that has only just appeared.
type guard struct{ until time.Time }

func (g *guard) raise(wait time.Duration) { g.until = time.Now().Add(wait) }
func (g *guard) raised() bool             { return time.Now().Before(g.until) }

// reaction is how long a person needs to see that a button has changed by itself, and to hold back a press.
func (p platform) reaction() time.Duration { return 2 * p.doubleClick }
