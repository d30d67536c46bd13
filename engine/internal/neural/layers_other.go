//go:build !amd64

package neural

func shift(sums *layer, inputs *[features]layer, gone, come []feature) {
	shiftPlainly(sums, inputs, gone, come)
}

func weigh(sums, weights *layer) int32 { return weighPlainly(sums, weights) }
