package describe

import (
	"strings"
	"time"

	"rookery/lockstep"
	"rookery/ui/internal/words"
)

// Pace is a slow game's.
func Pace(days lockstep.Days) string {
	return words.Count(int(days), "%d day a move", "%d days a move")
}

// TimeLeft rounds down, so that it never promises time that is not there.
func TimeLeft(left time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case left <= 0:
		return words.Say("out of time")
	case left >= day && left%day < time.Hour:
		return words.Count(int(left/day), "%d day left", "%d days left")
	case left >= day:
		return words.Say("%s %d h left", words.Count(int(left/day), "%d day", "%d days"), int(left%day/time.Hour))
	case left >= 2*time.Hour:
		return words.Count(int(left/time.Hour), "%d hour left", "%d hours left")
	}
	return words.Count(max(1, int(left/time.Minute)), "%d minute left", "%d minutes left")
}

// Delivery says where what the player last sent has got to.
func Delivery(d lockstep.Delivery) string {
	switch d {
	case lockstep.WaitingHere:
		return words.Say("Waiting here")
	case lockstep.AtMailbox:
		return words.Say("Left at a mailbox")
	default:
		return words.Say("Delivered")
	}
}

// Glance puts a match by post in a line: whose turn it is, where the last move is, and the time left.
func Glance(g lockstep.Glance, now time.Time) string {
	var facts []string
	if g.Turn {
		facts = append(facts, words.Say("Your turn"))
	}
	return List(append(facts, postFacts(g, now)...)...)
}

func postFacts(g lockstep.Glance, now time.Time) (facts []string) {
	if !g.Turn || g.Post.Delivery != lockstep.Delivered {
		facts = append(facts, Delivery(g.Post.Delivery))
	}
	if g.DueMilli != 0 {
		facts = append(facts, TimeLeft(time.UnixMilli(g.DueMilli).Sub(now)))
	}
	return facts
}

// ByPost is the status of such a match on its screen, which shows whose turn it is already.
func ByPost(v lockstep.View, now time.Time) string {
	g := v.Glance()
	facts := postFacts(g, now)
	switch {
	case g.Post.Behind && !v.Linked:
		facts = append(facts, words.Say("your opponent holds later moves, and sends them on hearing from you"))
	case v.Offline:
		facts = append(facts, words.Say("you are offline"))
	case !v.Linked && g.Turn && g.DueMilli == 0:
		facts = append(facts, words.Say("your opponent is not at the board, and gets your move by post"))
	}
	line := List(facts...)
	if line == "" {
		return ""
	}
	first := []rune(line)[:1]
	return strings.ToUpper(string(first)) + line[len(string(first)):]
}
