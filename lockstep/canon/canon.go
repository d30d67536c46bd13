// Package canon is the one encoding of messages and records: deterministic CBOR, read strictly.
// Every value that is signed or stored has exactly one accepted form, so equal values hash and sign alike. It knows no
// message.
package canon

import (
	"bytes"
	"errors"

	"github.com/fxamacker/cbor/v2"
)

var (
	encoder = must(cbor.CoreDetEncOptions().EncMode())
	decoder = must(cbor.DecOptions{
		DupMapKey:         cbor.DupMapKeyEnforcedAPF,
		IndefLength:       cbor.IndefLengthForbidden,
		TagsMd:            cbor.TagsForbidden,
		ExtraReturnErrors: cbor.ExtraDecErrorUnknownField,
		MaxNestedLevels:   12,
	}.DecMode())
	lenient = must(cbor.DecOptions{DupMapKey: cbor.DupMapKeyEnforcedAPF, MaxNestedLevels: 12}.DecMode())
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Raw is a value as it is encoded.
type Raw = cbor.RawMessage

// Encode writes a value. It panics on a type that CBOR cannot hold, which is a mistake in the program.
func Encode[T any](value T) []byte { return must(encoder.Marshal(value)) }

// Decode reads what Encode wrote, and refuses every other form of the same value.
func Decode[T any](data []byte) (T, error) {
	var value, zero T
	if err := decoder.Unmarshal(data, &value); err != nil {
		return zero, err
	}
	if !bytes.Equal(Encode(&value), data) {
		return zero, errors.New("cbor: not in canonical form")
	}
	return value, nil
}

// Read is for what only passes between two programs. It ignores the fields that a later version has added.
func Read[T any](data []byte) (T, error) {
	var value, zero T
	if err := lenient.Unmarshal(data, &value); err != nil {
		return zero, err
	}
	return value, nil
}
