package uci

import (
	"strconv"
	"strings"

	"rookery/engine"
)

// Options are an outside engine's, by name.
type Options map[string]string

func (e *Engine) has(option string) bool {
	_, known := e.options[strings.ToLower(option)]
	return known
}

func (e *Engine) rangeOf(option string) (least, most int) {
	declared := e.options[strings.ToLower(option)]
	return numberAfter(declared, "min"), numberAfter(declared, "max")
}

// within is the nearest value that an option takes.
func (e *Engine) within(option string, wanted int) string {
	least, most := e.rangeOf(option)
	return strconv.Itoa(max(min(wanted, most), least))
}

// AtLevel gives the options that bring the engine nearest to one of our levels, if it has any. At level 0, and at the
// highest, it keeps its full strength.
func (e *Engine) AtLevel(level engine.Level) Options {
	const limited, rating, skill = "UCI_LimitStrength", "UCI_Elo", "Skill Level"
	switch {
	case level == 0 || level >= engine.MaxLevel:
	case e.has(limited) && e.has(rating):
		return Options{limited: "true", rating: e.within(rating, level.Rating())}
	case e.has(skill):
		least, most := e.rangeOf(skill)
		return Options{skill: strconv.Itoa(least + (most-least)*int(level-1)/int(engine.MaxLevel-1))}
	case e.has(levelOption):
		return Options{levelOption: e.within(levelOption, int(level))}
	}
	return nil
}

// WithRoom gives the options that let the engine use some threads and memory, if it has them.
func (e *Engine) WithRoom(threads int, memory engine.Megabytes) Options {
	options := Options{}
	for name, wanted := range map[string]int{"Threads": threads, "Hash": int(memory)} {
		if e.has(name) {
			options[name] = e.within(name, wanted)
		}
	}
	return options
}
