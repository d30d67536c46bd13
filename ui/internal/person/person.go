// Package person names other players: by key, and by the name that they had. It knows no file and no network.
package person

import (
	"slices"
	"strings"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
)

// A Known is a player's key, with the name that it had.
type Known struct {
	Key  lockstep.Key `json:"player"`
	Name string       `json:"name"`
}

// Label is the name and fingerprint.
func (k Known) Label() string { return lockstep.Label(k.Name, k.Key) }

// Listed reports that a list holds a key.
func Listed(list []Known, key lockstep.Key) bool {
	return slices.ContainsFunc(list, func(k Known) bool { return k.Key == key })
}

// Called gives a player the name that it has on a list, if it is there.
func Called(list []Known, player Known) Known {
	if i := slices.IndexFunc(list, func(k Known) bool { return k.Key == player.Key }); i >= 0 {
		return list[i]
	}
	return player
}

// Mark puts a player on a list, or takes it off. It leaves the old list alone, as copies of the settings share that.
func Mark(list *[]Known, player Known, listed bool) {
	*list = slices.DeleteFunc(slices.Clone(*list), func(k Known) bool { return k.Key == player.Key })
	if listed {
		*list = append(*list, player)
	}
}

// Find picks the one whom a text means, by name, fingerprint, or both as they are shown.
// The error for nobody begins with the given words.
func Find[P any](players []P, identify func(P) Known, text, nobody string) (none P, _ error) {
	const leastDigits = 4
	wanted := lockstep.PlainText(text, lockstep.MaxChat)
	digits := strings.ToLower(strings.TrimPrefix(wanted, "#"))
	found := slices.DeleteFunc(slices.Clone(players), func(player P) bool {
		p := identify(player)
		return !strings.EqualFold(lockstep.PlainText(p.Name, lockstep.MaxName), wanted) &&
			!strings.EqualFold(p.Label(), wanted) &&
			(len(digits) < leastDigits || !strings.HasPrefix(p.Key.String(), digits))
	})
	switch len(found) {
	case 0:
		return none, message.Errorf("%s called %.70q", nobody, text)
	case 1:
		return found[0], nil
	}
	return none, message.Errorf("%.70q could be %s or %s: give the fingerprint",
		text, identify(found[0]).Label(), identify(found[1]).Label())
}

// In is a player of a tournament by key.
func In(t *tourney.Tournament, key lockstep.Key) Known {
	p, _ := t.Player(key)
	return Known{key, lockstep.PlainText(p.Name, lockstep.MaxName)}
}

// Of is one of a match's players.
func Of(p lockstep.Player) Known { return Known{p.Key, p.Name} }

// Field is all of a tournament's players.
func Field(t *tourney.Tournament) (field []Known) {
	for _, p := range t.Field {
		field = append(field, Known{p.Key, p.Name})
	}
	return field
}
