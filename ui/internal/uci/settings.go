package uci

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/chess"
)

// fullStrength is the value of Level that is no level.
const fullStrength = int(engine.MaxLevel) + 1

// settings are the server's options.
type settings struct {
	variant  chess.Variant
	unknown  error // why the variant that was last asked for cannot be played
	chess960 bool

	level, hash, threads, lines int
}

// A spin is an option that is a whole number.
type spin struct {
	name               string
	value              *int
	usual, least, most int
}

func (s *settings) spins() []spin {
	// A 32-bit program has room for an eighth as much.
	const mostMemory = 512 << (bits.UintSize / 64 * 3)
	return []spin{
		{"Hash", &s.hash, 16, 1, mostMemory}, {"Threads", &s.threads, 1, 1, 256}, {"MultiPV", &s.lines, 1, 1, 256},
		{levelOption, &s.level, fullStrength, 0, fullStrength},
	}
}

func usualSettings() (s settings) {
	for _, o := range s.spins() {
		*o.value = o.usual
	}
	return s
}

func (s *settings) declarations() (lines []string) {
	variants := []string{"option name " + variantOption + " type combo default chess"}
	for _, d := range dialects {
		variants = append(variants, d.names[0])
	}
	lines = append(lines, strings.Join(variants, " var "), "option name "+chess960Option+" type check default false")
	for _, o := range s.spins() {
		lines = append(lines, fmt.Sprintf("option name %s type spin default %d min %d max %d", o.name, o.usual, o.least, o.most))
	}
	return lines
}

// set leaves an option as it was after an error, but for the variant: to play chess in its place would mislead.
func (s *settings) set(name, value string) error {
	for _, o := range s.spins() {
		if strings.EqualFold(name, o.name) {
			n, err := strconv.Atoi(value)
			if err != nil || n < o.least || n > o.most {
				return fmt.Errorf("%s is from %d to %d, not %.40q", o.name, o.least, o.most, value)
			}
			*o.value = n
			return nil
		}
	}
	switch {
	case strings.EqualFold(name, variantOption):
		d, err := dialectOf(value)
		s.variant, s.unknown = d.variant, err
		return err
	case strings.EqualFold(name, chess960Option):
		on, err := strconv.ParseBool(value)
		if err != nil {
			return fmt.Errorf("%s is true or false, not %.40q", chess960Option, value)
		}
		s.chess960 = on
		return nil
	}
	return fmt.Errorf("there is no option called %.40q", name)
}
