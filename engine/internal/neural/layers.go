package neural

// shiftPlainly takes some features out of the sums, and puts others in.
func shiftPlainly(sums *layer, inputs *[features]layer, gone, come []feature) {
	// Most come in pairs, which halves the passes.
	for ; len(gone) > 0 && len(come) > 0; gone, come = gone[1:], come[1:] {
		out, in := &inputs[gone[0]], &inputs[come[0]]
		for i := range sums {
			sums[i] += in[i] - out[i]
		}
	}
	for _, f := range gone {
		for i, weight := range &inputs[f] {
			sums[i] -= weight
		}
	}
	for _, f := range come {
		for i, weight := range &inputs[f] {
			sums[i] += weight
		}
	}
}

func weighPlainly(sums, weights *layer) (output int32) {
	for i, sum := range sums {
		on := min(max(int32(sum), 0), fullNeuron)
		output += on * on * int32(weights[i])
	}
	return output
}
