package library

import (
	"rookery/lockstep"
	"rookery/ui/internal/person"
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
	return person.Find(all, func(p PastOpponent) person.Known { return person.Known{Key: p.Key, Name: p.Name} },
		text, "this home has not played anybody")
}
