//go:build goexperiment.simd && amd64

package main

import "simd/archsimd"

type lanes = archsimd.Float32x8

const width = 8

func all(x float32) lanes          { return archsimd.BroadcastFloat32x8(x) }
func load(x *[width]float32) lanes { return archsimd.LoadFloat32x8(x) }

// leaveLanes comes before plain arithmetic, which is many times slower while the wide registers are in use.
func leaveLanes() { archsimd.ClearAVXUpperBits() }
