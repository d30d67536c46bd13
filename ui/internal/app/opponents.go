package app

import (
	"fmt"
	"slices"
	"strings"

	"rookery/lockstep"
	"rookery/lockstep/archive"
)

// A PastOpponent is a player whom this home has met online, with their last match.
type PastOpponent struct {
	lockstep.Player
	Last Summary
}

// Opponents lists them, the last played first. Only the last match with each is replayed.
func (l *Library) Opponents() (list []PastOpponent, _ error) {
	files, err := l.archive.List()
	for _, file := range files {
		stored, _ := l.archive.Read(file.ID) // History reports a damaged one
		opponent, online := opponentIn(file.ID, stored)
		if !online || slices.ContainsFunc(list, func(p PastOpponent) bool { return p.Key == opponent.Key }) {
			continue
		}
		if s := l.summarise(file); s.Problem == nil {
			list = append(list, PastOpponent{opponent, s})
		}
	}
	return list, err
}

// opponentIn needs no identity: only this home's own seat says who played it.
func opponentIn(id lockstep.MatchID, stored archive.Stored) (lockstep.Player, bool) {
	d := stored.Details
	if d.Token == nil || d.Imported {
		return lockstep.Player{}, false
	}
	opening, err := replay(id, stored.Items[:min(len(stored.Items), 2)])
	if err != nil {
		return lockstep.Player{}, false
	}
	players := opening.View().Terms.Players
	if d.Players[lockstep.Host] != "" {
		return players[lockstep.Guest], true
	}
	return players[lockstep.Host], true
}

// FindOpponent looks one up by name, fingerprint, or both as they are shown.
func (l *Library) FindOpponent(text string) (PastOpponent, error) {
	all, err := l.Opponents()
	if err != nil {
		return PastOpponent{}, err
	}
	const leastDigits = 4
	wanted := lockstep.PlainText(text, lockstep.MaxChat)
	digits := strings.ToLower(strings.TrimPrefix(wanted, "#"))
	found := slices.DeleteFunc(all, func(p PastOpponent) bool {
		return !strings.EqualFold(lockstep.PlainText(p.Name, lockstep.MaxName), wanted) && !strings.EqualFold(p.Label(), wanted) &&
			(len(digits) < leastDigits || !strings.HasPrefix(p.Key.String(), digits))
	})
	switch len(found) {
	case 0:
		return PastOpponent{}, fmt.Errorf("this home has not played anybody called %.70q", text)
	case 1:
		return found[0], nil
	}
	return PastOpponent{}, fmt.Errorf("%.70q could be %s or %s: give the fingerprint", text, found[0].Label(), found[1].Label())
}

func (l *Library) lastAddrs(key lockstep.Key) []string {
	past, _ := l.FindOpponent(key.String()) // a stranger is found in the lobby
	return past.Last.Details.Opponent
}
