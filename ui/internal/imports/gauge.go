package imports

import (
	"io"
	"sync/atomic"
)

// A Gauge is a reader that tells any goroutine how much of it has been read.
type Gauge struct {
	in   io.Reader
	size int64
	read atomic.Int64
}

// NewGauge takes a size of 0 if that is not known.
func NewGauge(in io.Reader, size int64) *Gauge { return &Gauge{in: in, size: size} }

func (g *Gauge) Read(p []byte) (int, error) {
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
