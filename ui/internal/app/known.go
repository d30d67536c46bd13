package app

import (
	"slices"

	"rookery/lockstep"
)

// A Known is a player's key, with the name that it had.
type Known struct {
	Key  lockstep.Key `json:"player"`
	Name string       `json:"name"`
}

// Label is the name and fingerprint.
func (k Known) Label() string { return lockstep.Label(k.Name, k.Key) }

func holds(list []Known, key lockstep.Key) bool {
	return slices.ContainsFunc(list, func(k Known) bool { return k.Key == key })
}

// Blocks reports that a player may not challenge, sit down with or watch this one.
func (s Settings) Blocks(key lockstep.Key) bool { return holds(s.Blocked, key) }

// Mutes reports that a player's chat is not shown. A blocked player's is not.
func (s Settings) Mutes(key lockstep.Key) bool { return holds(s.Muted, key) || s.Blocks(key) }

// Mark puts a player on a list, or takes it off. It leaves the old list alone, as copies of the settings share that.
func Mark(list *[]Known, player Known, listed bool) {
	*list = slices.DeleteFunc(slices.Clone(*list), func(k Known) bool { return k.Key == player.Key })
	if listed {
		*list = append(*list, player)
	}
}
