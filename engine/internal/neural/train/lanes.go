//go:build !(goexperiment.simd && amd64)

package main

import "math"

// lanes are the numbers that the trainer works on at once. Without Go's SIMD experiment that is one.
type lanes float32

const width = 1

func all(x float32) lanes           { return lanes(x) }
func load(x *[width]float32) lanes  { return lanes(x[0]) }
func (x lanes) Store(y *[1]float32) { y[0] = float32(x) }

func (x lanes) Add(y lanes) lanes       { return x + y }
func (x lanes) Sub(y lanes) lanes       { return x - y }
func (x lanes) Mul(y lanes) lanes       { return x * y }
func (x lanes) Div(y lanes) lanes       { return x / y }
func (x lanes) MulAdd(y, z lanes) lanes { return x*y + z }
func (x lanes) Min(y lanes) lanes       { return min(x, y) }
func (x lanes) Max(y lanes) lanes       { return max(x, y) }
func (x lanes) Sqrt() lanes             { return lanes(math.Sqrt(float64(x))) }
func (x lanes) Less(y lanes) bool       { return x < y }

func (x lanes) Masked(kept bool) lanes {
	if kept {
		return x
	}
	return 0
}

func leaveLanes() {}
