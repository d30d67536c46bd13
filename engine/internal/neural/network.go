// Package neural evaluates positions of standard chess and Chess960 with a small trained network.
// It uses only integers, so that every machine gives the same score. It knows no search and no variant.
package neural

import (
	_ "embed" // for network.bin
	"slices"

	"rookery/engine"
)

// The shape and the scale of a network.
const (
	Neurons = 256
	Stages  = 8 // of a game, by the pieces that are left

	// A neuron is fully on at FullNeuron. Its product with an output weight must fit in 16 bits.
	FullNeuron     = 255
	FullWeight     = 64
	GreatestWeight = 127
	// FullScore is the score for an output of one.
	FullScore engine.Score = 200
)

// A Layer has a number for each neuron.
type Layer [Neurons]int16

// A Network sums a layer for each feature, once as each side sees the board, and weighs the squares of the clipped sums.
// The sums need no bias, as each has exactly one feature for its own king.
type Network struct {
	Inputs  [Features]Layer
	Outputs [Stages][2]Layer // for the mover's sums, and the other side's
	Biases  [Stages]int16    // in points
}

// parts are in the order of network.bin, which holds them little-endian.
func (n *Network) parts() (parts [][]int16) {
	for i := range n.Inputs {
		parts = append(parts, n.Inputs[i][:])
	}
	for i := range n.Outputs {
		parts = append(parts, n.Outputs[i][0][:], n.Outputs[i][1][:])
	}
	return append(parts, n.Biases[:])
}

// Encode gives what network.bin holds.
func (n *Network) Encode() (data []byte) {
	for _, weight := range slices.Concat(n.parts()...) {
		data = append(data, byte(weight), byte(weight>>8))
	}
	return data
}

func decode(data string) *Network {
	n := &Network{}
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

// Trained is the network that the computer plays with.
var Trained = decode(encoded)
