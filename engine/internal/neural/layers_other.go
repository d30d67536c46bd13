//go:build !amd64

package neural

func update(sums *Layer, inputs *[Features]Layer, removed, added []Feature) {
	updatePlainly(sums, inputs, removed, added)
}

func activate(sums, weights *Layer) int32 { return activatePlainly(sums, weights) }
