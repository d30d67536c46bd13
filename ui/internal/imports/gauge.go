package imports

import (
	"context"
	"io"
	"sync/atomic"
)

// A Gauge is a reader that tells any goroutine how much of it has been read, and that fails once its context has ended.
type Gauge struct {
	ended func() error
	in    io.Reader
	size  int64
	read  atomic.Int64
}

// NewGauge takes a size of 0 if that is not known.
func NewGauge(ctx context.Context, in io.Reader, size int64) *Gauge {
	return &Gauge{ended: ctx.Err, in: in, size: size}
}

func (g *Gauge) Read(p []byte) (int, error) {
	if err := g.ended(); err != nil {
		return 0, err
	}
	n, err := g.in.Read(p)
	g.read.Add(int64(n))
	return n, err
}

// Count is the bytes that have been read.
func (g *Gauge) Count() int64 { return g.read.Load() }

// Done is from 0 to 1, and stays 0 if the size is not known.
func (g *Gauge) Done() float64 {
	if g.size == 0 {
		return 0
	}
	return min(1, float64(g.Count())/float64(g.size))
}
