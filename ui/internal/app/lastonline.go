package app

import (
	"context"
	"os"
	"sync/atomic"
	"time"
)

// onlineStep is also how long an absence is remembered after it ends, which gives claims the time to arrive.
const onlineStep = time.Hour

// An onlineMark knows when the home was last on the network. It keeps that as the date of a file.
type onlineMark struct {
	path   string
	online atomic.Pointer[time.Time]
}

func (a *onlineMark) recall(path string) {
	a.path = path
	a.online.Store(new(time.Time))
	if info, err := os.Stat(path); err == nil {
		a.online.Store(new(info.ModTime()))
	}
}

func (a *onlineMark) last() time.Time { return *a.online.Load() }

// keep runs while the home is online.
func (a *onlineMark) keep(ctx context.Context) {
	for {
		now := time.Now()
		_ = os.Chtimes(a.path, now, now) // the home then counts as away
		select {
		case <-ctx.Done():
			return
		case <-time.After(onlineStep):
			a.online.Store(&now)
		}
	}
}
