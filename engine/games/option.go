package games

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"rookery/engine"
	"rookery/engine/message"
)

// An Option is a setting of one game. Its value is one of Words, or a number from Min to Max if Max is above Min.
type Option struct {
	Name     string
	Help     string
	Default  string
	Words    []string
	Min, Max int
	// Moot marks an option that the game's relatives have. It is checked, and then stays at its default.
	Moot bool
}

// Range describes the allowed values.
func (o Option) Range() string { return o.RangeMessage().String() }

// RangeMessage is Range, for a catalogue. The words stay as they are typed.
func (o Option) RangeMessage() message.Message {
	var choices []any
	for _, word := range o.Words {
		choices = append(choices, word)
	}
	if o.Max > o.Min {
		choices = append(choices, message.New("%d to %d", o.Min, o.Max))
	}
	if len(choices) == 0 {
		return message.Message{}
	}
	all := message.New("%v", choices[0])
	for _, choice := range choices[1:] {
		all = message.New("%v or %v", all, choice)
	}
	return all
}

func (o Option) canonical(value string) (string, error) {
	word := strings.ToLower(strings.TrimSpace(value))
	if slices.Contains(o.Words, word) {
		return word, nil
	}
	if n, err := strconv.Atoi(word); err == nil && o.Max > o.Min && o.Min <= n && n <= o.Max {
		return strconv.Itoa(n), nil
	}
	return "", message.Errorf("option %s is %s, not %.40q", o.Name, o.RangeMessage(), value)
}

// Complete checks options against their ranges and fills in the defaults.
func (e Entry) Complete(given engine.Options) (engine.Options, error) {
	all := engine.Options{}
	for _, o := range e.Options {
		all[o.Name] = o.Default
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(e.Options, func(o Option) bool { return strings.EqualFold(o.Name, strings.TrimSpace(name)) })
		if i < 0 {
			return nil, message.Errorf("%s has no option %.40q", e.Name, name)
		}
		value, err := e.Options[i].canonical(given[name])
		if err != nil {
			return nil, err
		}
		if !e.Options[i].Moot {
			all[e.Options[i].Name] = value
		}
	}
	return all, nil
}
