package tournament

import (
	"cmp"
	"strconv"
	"strings"

	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/tourney"
	"rookery/ui/internal/home"
)

// UsualMinutes is an arena's length unless another is chosen.
const UsualMinutes = 30

// Programme gives the conditions of a chosen game, and of those that follow it with their usual options.
func Programme(choice home.Choice, then []string) (first lockstep.Conditions, later []lockstep.Conditions, err error) {
	if first, err = choice.Conditions(); err != nil {
		return first, nil, err
	}
	for _, game := range then {
		choice.Game, choice.Options = game, nil
		conditions, err := choice.Conditions()
		if err != nil {
			return first, nil, err
		}
		later = append(later, conditions)
	}
	return first, later, nil
}

// UsualExtension is one round, or ten minutes of an arena.
func UsualExtension(f tourney.Format) int {
	if f == tourney.Arena {
		return 10
	}
	return 1
}

// ParseRating reads one that a person has typed. Nothing is no rating.
func ParseRating(text string) (tourney.Rating, error) {
	rating, err := strconv.ParseUint(cmp.Or(strings.TrimSpace(text), "0"), 10, 16)
	if err != nil || tourney.Rating(rating) > tourney.MaxRating {
		return 0, message.Errorf("a rating is a whole number up to %d, not %.40q", tourney.MaxRating, text)
	}
	return tourney.Rating(rating), nil
}
