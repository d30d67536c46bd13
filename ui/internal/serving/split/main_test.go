package main

import (
	"bytes"
	"testing"
)

const (
	types   = "\x01\x01\x00"
	data    = "\x0b\x0e\x02" + "\x00\x41\x02\x0b\x02ab" + "\x00\x41\x05\x0b\x01c"
	custom  = "\x00\x02\x01x"
	program = header + types + data + custom
)

func TestTheDataBecomesTheMemoryAndAllElseStays(t *testing.T) {
	code, memory, err := split([]byte(program))
	if err != nil || string(code) != header+types+custom || string(memory) != "\x00\x00ab\x00c" {
		t.Errorf("%q, %q, %v", code, memory, err)
	}
	if _, _, err := split([]byte(header + types + data[:len(data)-1])); err == nil {
		t.Error("a program that is cut short is taken")
	}
}

func FuzzSplit(f *testing.F) {
	f.Add([]byte(program))
	f.Fuzz(func(t *testing.T, program []byte) {
		code, _, err := split(program)
		if err != nil {
			return
		}
		if again, memory, err := split(code); err != nil || !bytes.Equal(again, code) || len(memory) > 0 {
			t.Errorf("the code still has data, or is broken: %v", err)
		}
	})
}
