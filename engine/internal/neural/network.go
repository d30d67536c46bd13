// Package neural evaluates positions of standard chess and Chess960 with a small trained network.
// It uses only integers, so that every machine gives the same score. It knows no search and no variant.
package neural

import (
	_ "embed" // for network.bin

	"rookery/engine"
)

const (
	neurons = 256
	stages  = 8 // of a game, by the pieces that are left

	// A neuron is fully on at fullNeuron. Its product with an output weight must fit in 16 bits.
	fullNeuron, fullWeight, greatestWeight = 255, 64, 127
	// fullScore is the score for an output of one.
	fullScore engine.Score = 200
)

// A layer has a number for each neuron.
type layer [neurons]int16

// A network sums a layer for each feature, once as each side sees the board, and weighs the squares of the clipped sums.
// The sums need no bias, as each has exactly one feature for its own king.
type network struct {
	inputs  [features]layer
	outputs [stages][2]layer // for the mover's sums, and the other side's
	biases  [stages]int16    // in points
}

// parts are in the order of network.bin, which holds them little-endian.
func (n *network) parts() (parts [][]int16) {
	for i := range n.inputs {
		parts = append(parts, n.inputs[i][:])
	}
	for i := range n.outputs {
		parts = append(parts, n.outputs[i][0][:], n.outputs[i][1][:])
	}
	return append(parts, n.biases[:])
}

func decode(data string) *network {
	n := &network{}
	for _, part := range n.parts() {
		for i := range part {
			part[i] = int16(data[2*i]) | int16(data[2*i+1])<<8
		}
		data = data[2*len(part):]
	}
	return n
}

//go:embed network.bin
var encoded string

var trained = decode(encoded)
