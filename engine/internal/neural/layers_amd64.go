package neural

import "golang.org/x/sys/cpu"

//go:noescape
func shiftAVX2(sums *layer, inputs *[features]layer, gone, come []feature)

//go:noescape
func weighAVX2(sums, weights *layer) int32

func shift(sums *layer, inputs *[features]layer, gone, come []feature) {
	if cpu.X86.HasAVX2 {
		shiftAVX2(sums, inputs, gone, come)
	} else {
		shiftPlainly(sums, inputs, gone, come)
	}
}

func weigh(sums, weights *layer) int32 {
	if cpu.X86.HasAVX2 {
		return weighAVX2(sums, weights)
	}
	return weighPlainly(sums, weights)
}
