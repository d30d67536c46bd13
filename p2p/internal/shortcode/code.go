// Package shortcode is the code that stands for an invite: how it is made, written and read, and the secrets that
// follow from it. It knows no connection, and not what a code leads to.
package shortcode

import (
	"crypto/rand"
	"slices"
)

// The alphabet is Crockford's base 32.
const (
	alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	length   = 12
	group    = 4
	payload  = length - 2
)

// A Code is ten symbols of five bits, and two that check them. All the bits are random but the last, which says
// whether the host is on the internet.
type Code [length]byte

// New makes one that cannot be guessed.
func New(internet bool) (c Code) {
	// A code that is all hexadecimal would pass for the start of a tournament's id.
	for !slices.ContainsFunc(c[:], func(symbol byte) bool { return symbol > 0xf }) {
		rand.Read(c[:payload])
		for i := range payload {
			c[i] %= byte(len(alphabet))
		}
		c[payload-1] &^= 1
		if internet {
			c[payload-1] |= 1
		}
		c = c.checked()
	}
	return c
}

// Internet reports that the host can be found from other networks.
func (c Code) Internet() bool { return c[payload-1]&1 == 1 }

// checked sets the last two symbols. They make a Reed-Solomon code over GF(32), so any two codes differ in at least
// three places, and neither one slip nor one swap leads from a code to another.
func (c Code) checked() Code {
	p, q := byte(1), byte(1) // so that twelve zeros are no code
	for _, symbol := range c[:payload] {
		p, q = double(p^symbol), double(double(q^symbol))
	}
	c[payload], c[payload+1] = p, q
	return c
}

// double multiplies by x, modulo x⁵ + x² + 1.
func double(symbol byte) byte { return symbol<<1 ^ symbol>>4*0b100101 }

func (c Code) String() string {
	var text []byte
	for i, symbol := range c {
		if i > 0 && i%group == 0 {
			text = append(text, '-')
		}
		text = append(text, alphabet[symbol])
	}
	return string(text)
}
