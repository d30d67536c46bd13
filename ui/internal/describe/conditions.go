package describe

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"rookery/engine/games"
	"rookery/lockstep"
	"rookery/lockstep/rematch"
	"rookery/ui/internal/words"
)

// Game is a game's title, or its name if it is unknown.
func Game(name string) string {
	entry, _ := games.Find(name)
	return cmp.Or(words.Lookup(entry.Title), name)
}

// List joins facts that each stand alone.
func List(facts ...string) string { return strings.Join(facts, " · ") }

// Conditions describes a match's game, clock and stakes. They may be a stranger's, so the text is made plain.
func Conditions(c lockstep.Conditions) string {
	facts := []string{Game(c.Game), words.Say("no clock"), words.Say("casual")}
	if c.Time.Timed() {
		facts[1] = c.Time.String()
	} else if c.Time.Slow() {
		facts[1] = Pace(c.Time.Days)
	}
	if c.Rated {
		facts[2] = words.Say("rated")
	}
	options := maps.Clone(c.Options)
	if entry, err := games.Find(c.Game); err == nil {
		for _, o := range entry.Options {
			if options[o.Name] == o.Default {
				delete(options, o.Name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		facts = append(facts, words.Say("%s %s", words.Lookup(name), words.Lookup(options[name])))
	}
	if c.Private {
		facts = append(facts, words.Say("private"))
	}
	if c.Position != "" {
		facts = append(facts, words.Say("from a set position"))
	}
	return lockstep.PlainText(List(facts...), lockstep.MaxChat)
}

// Offer describes conditions to the player who would be the guest.
func Offer(c lockstep.Conditions) string {
	switch c.Colour {
	case lockstep.HostIsWhite:
		return List(Conditions(c), words.Say("you play Black"))
	case lockstep.HostIsBlack:
		return List(Conditions(c), words.Say("you play White"))
	default:
		return Conditions(c)
	}
}

// Seat adds who would be the opponent, if that is a computer.
func Seat(c lockstep.Conditions, computer bool) string {
	if computer {
		return List(Offer(c), words.Say("against a computer"))
	}
	return Offer(c)
}

// Terms is Seat for a guest who knows nothing else of the match, and so names the side even if that is left to chance.
func Terms(c lockstep.Conditions, computer bool) string {
	if c.Colour == lockstep.RandomColour {
		return List(Seat(c, computer), words.Say("sides drawn by lot"))
	}
	return Seat(c, computer)
}

// Rematch says where the talk about a next match stands, and how long is left.
func Rematch(s rematch.State, now time.Time) string {
	left := Countdown(s.Deadline.Sub(now))
	switch {
	case s.Step == rematch.Closed:
		return words.Say("No rematch: %s.", lockstep.PlainText(words.Explain(s.Why), lockstep.MaxChat))
	case s.Step == rematch.Seating || s.Step == rematch.Agreed:
		return words.Say("Starting the next match…")
	case s.Changed:
		return words.Say("Changed rules: %s (%s).", Offer(s.Proposal), left)
	case s.Step == rematch.TheyProposed:
		return words.Say("Rematch? %s (%s).", Offer(s.Proposal), left)
	case s.Step == rematch.YouProposed:
		return words.Say("You have proposed %s (%s).", Conditions(s.Proposal), left)
	case s.Step == rematch.YouChoose && s.Asked:
		return words.Say("Your opponent asks to choose (%s).", left)
	case s.Step == rematch.YouChoose && s.Wished:
		return words.Say("Your opponent would like a rematch (%s).", left)
	case s.Wished && !s.Asked:
		return words.Say("You have asked for a rematch (%s).", left)
	case s.Step == rematch.YouChoose:
		return words.Say("You choose the next game (%s).", left)
	case s.Asked:
		return words.Say("You have asked to choose (%s).", left)
	}
	return words.Say("Your opponent chooses the next game (%s).", left)
}
