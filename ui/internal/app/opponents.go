package app

import (
	"fmt"
	"slices"
	"strings"

	"rookery/lockstep"
)

// A PastOpponent is a player whom this home has met online, with their last match.
type PastOpponent struct {
	lockstep.Player
	Last Summary
}

// Opponents lists them, the last played first.
func (l *Library) Opponents() (list []PastOpponent, _ error) {
	all, err := l.All()
	listed := map[lockstep.Key]bool{}
	for _, s := range all {
		if s.Details.Token == nil || s.Details.Imported {
			continue
		}
		// This needs no identity: only this home's own seat says who played it.
		opponent := s.Terms.Players[lockstep.Host]
		if s.Details.Players[lockstep.Host] != "" {
			opponent = s.Terms.Players[lockstep.Guest]
		}
		if !listed[opponent.Key] {
			list, listed[opponent.Key] = append(list, PastOpponent{opponent, s}), true
		}
	}
	return list, err
}

// FindOpponent looks one up by name, fingerprint, or both as they are shown.
func (l *Library) FindOpponent(text string) (PastOpponent, error) {
	all, err := l.Opponents()
	if err != nil {
		return PastOpponent{}, err
	}
	return FindPlayer(all, func(p PastOpponent) Known { return Known{p.Key, p.Name} }, text, "this home has not played anybody")
}

// FindPlayer picks the one whom a text means, by name, fingerprint, or both as they are shown.
func FindPlayer[P any](players []P, identify func(P) Known, text, nobody string) (none P, _ error) {
	const leastDigits = 4
	wanted := lockstep.PlainText(text, lockstep.MaxChat)
	digits := strings.ToLower(strings.TrimPrefix(wanted, "#"))
	found := slices.DeleteFunc(slices.Clone(players), func(player P) bool {
		p := identify(player)
		return !strings.EqualFold(lockstep.PlainText(p.Name, lockstep.MaxName), wanted) && !strings.EqualFold(p.Label(), wanted) &&
			(len(digits) < leastDigits || !strings.HasPrefix(p.Key.String(), digits))
	})
	switch len(found) {
	case 0:
		return none, fmt.Errorf("%s called %.70q", nobody, text)
	case 1:
		return found[0], nil
	}
	return none, fmt.Errorf("%.70q could be %s or %s: give the fingerprint", text, identify(found[0]).Label(), identify(found[1]).Label())
}

func (l *Library) lastAddrs(key lockstep.Key) []string {
	past, _ := l.FindOpponent(key.String()) // a stranger is found in the lobby
	return past.Last.Details.Opponent
}
