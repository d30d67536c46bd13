// Package friends is the player's list of them, with the score against each. It knows no network and no screen.
package friends

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"rookery/engine"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/home"
	"rookery/ui/internal/library"
	"rookery/ui/internal/person"
)

// Max bounds the list: each friend is looked for, and may leave mail here.
const Max = 200

// A Friend has the name that the player has chosen.
type Friend struct {
	person.Known
	// Score has the player's own points first.
	Score [2]tourney.Points
}

// List gives a player's friends by name. It reads the whole home, so it may take a moment.
func List(settings home.Settings, l *library.Library, player lockstep.Key) ([]Friend, error) {
	if len(settings.Friends) == 0 {
		return nil, nil
	}
	all, err := l.All()
	scores := map[lockstep.Key][2]tourney.Points{}
	for _, s := range all {
		if own := s.SideOf(player); own != engine.Nobody && s.Result.Scores() {
			opponent, score := s.Players[own.Other()].Key, tourney.ScoreOf(s.Result.Outcome)
			scores[opponent] = [2]tourney.Points{
				scores[opponent][0] + score.For(own), scores[opponent][1] + score.For(own.Other()),
			}
		}
	}
	var list []Friend
	for _, friend := range settings.Friends {
		friend.Name = lockstep.PlainText(friend.Name, lockstep.MaxName)
		list = append(list, Friend{friend, scores[friend.Key]})
	}
	slices.SortFunc(list, func(a, b Friend) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), a.Key.Compare(b.Key))
	})
	return list, err
}

// Add makes a player a friend, or renames one. With no name, the player's own is kept.
func Add(h *home.Home, player person.Known, name string) (person.Known, error) {
	settings, name := h.Settings.Get(), lockstep.PlainText(name, lockstep.MaxName+1)
	switch {
	case player.Key == h.Key():
		return player, message.Errorf("that is your own key")
	case utf8.RuneCountInString(name) > lockstep.MaxName:
		return player, message.Errorf("a name is longer than %d characters", lockstep.MaxName)
	case settings.Blocks(player.Key):
		return player, message.Errorf("%s is blocked: unblock that player first", player.Label())
	case len(settings.Friends) >= Max && !settings.IsFriend(player.Key):
		return player, message.Errorf("there is room for %d friends", Max)
	}
	player.Name = cmp.Or(name, lockstep.PlainText(settings.Called(player).Name, lockstep.MaxName))
	return player, h.Settings.Change(func(s *home.Settings) { person.Mark(&s.Friends, player, true) })
}

// Remove leaves any matches with the player running.
func Remove(h *home.Home, friend person.Known) error {
	return h.Settings.Change(func(s *home.Settings) { person.Mark(&s.Friends, friend, false) })
}
