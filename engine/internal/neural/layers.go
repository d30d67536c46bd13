package neural

// updatePlainly takes some features out of the sums, and puts others in.
func updatePlainly(sums *Layer, inputs *[Features]Layer, removed, added []Feature) {
	// Most come in pairs, which halves the passes.
	for ; len(removed) > 0 && len(added) > 0; removed, added = removed[1:], added[1:] {
		out, in := &inputs[removed[0]], &inputs[added[0]]
		for i := range sums {
			sums[i] += in[i] - out[i]
		}
	}
	for _, f := range removed {
		for i, weight := range &inputs[f] {
			sums[i] -= weight
		}
	}
	for _, f := range added {
		for i, weight := range &inputs[f] {
			sums[i] += weight
		}
	}
}

func activatePlainly(sums, weights *Layer) (output int32) {
	for i, sum := range sums {
		on := min(max(int32(sum), 0), FullNeuron)
		output += on * on * int32(weights[i])
	}
	return output
}
