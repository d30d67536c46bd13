package neural

import "golang.org/x/sys/cpu"

//go:noescape
func updateAVX2(sums *Layer, inputs *[Features]Layer, removed, added []Feature)

//go:noescape
func activateAVX2(sums, weights *Layer) int32

func update(sums *Layer, inputs *[Features]Layer, removed, added []Feature) {
	if cpu.X86.HasAVX2 {
		updateAVX2(sums, inputs, removed, added)
	} else {
		updatePlainly(sums, inputs, removed, added)
	}
}

func activate(sums, weights *Layer) int32 {
	if cpu.X86.HasAVX2 {
		return activateAVX2(sums, weights)
	}
	return activatePlainly(sums, weights)
}
