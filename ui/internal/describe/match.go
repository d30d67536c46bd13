// Package describe puts matches, tournaments and the network into words, for both front ends. It changes nothing,
// and names no particular game.
package describe

import (
	"fmt"
	"slices"
	"time"

	"rookery/ui/internal/person"

	"rookery/engine"
	"rookery/engine/games"
	"rookery/engine/message"
	"rookery/lockstep"
	"rookery/lockstep/rating"
	"rookery/p2p"
	"rookery/ui/internal/words"
)

// Side names a side.
func Side(side engine.Side) string {
	return words.Tell(side.Name())
}

// Unsigned is the standing of a game that came as PGN, and AsRecorded the reason for a result that only a file gives.
const (
	Unsigned   lockstep.Standing = "imported"
	AsRecorded engine.Reason     = "recorded"
)

// Outcome says who won and why.
func Outcome(o engine.Outcome) string {
	sentence, byTheRules := games.Ending(o)
	switch {
	case !o.Over():
		return words.Say("Unfinished")
	case byTheRules && o.Winner == engine.Nobody:
		return words.Lookup(sentence)
	case o.Winner == engine.Nobody:
		return draw(o.Reason)
	}
	winner, loser := Side(o.Winner), Side(o.Winner.Other())
	switch {
	case byTheRules:
		return words.Tell(message.Message{Format: sentence, Args: []any{winner, loser}})
	case o.Reason == AsRecorded:
		return words.Say("%s wins", winner)
	case o.Reason == lockstep.Abandonment:
		return words.Say("%s wins: %s left", winner, loser)
	case o.Reason == lockstep.Resignation:
		return words.Say("%s wins by resignation", winner)
	case o.Reason == engine.Reason(lockstep.Forfeit):
		return words.Say("%s wins by forfeit", winner)
	}
	return words.Say("%s wins by %s", winner, o.Reason)
}

func draw(reason engine.Reason) string {
	switch reason {
	case AsRecorded:
		return words.Say("Draw")
	case lockstep.Agreement:
		return words.Say("Draw by agreement")
	case lockstep.ResignationDraw:
		return words.Say("Draw: a resignation, but the other side cannot win")
	case lockstep.Resignation:
		return words.Say("Nobody wins: both resigned")
	case engine.Reason(lockstep.Forfeit):
		return words.Say("Nobody wins: both forfeit")
	case engine.Reason(lockstep.Aborted):
		return words.Say("Aborted")
	case engine.Reason(lockstep.Disputed):
		return words.Say("Disputed")
	}
	return words.Say("Draw by %s", reason)
}

// Result puts a result in one line, for a list. A claim is shown as a claim.
func Result(r lockstep.Result) string {
	if r.Standing == lockstep.Claimed {
		return words.Say("%s (claimed)", Outcome(r.Outcome))
	}
	return Outcome(r.Outcome)
}

// Standing says how firmly the record proves the outcome.
func Standing(r lockstep.Result) string {
	if r.Conceded {
		return words.Say("Claimed, and conceded by the other's program.")
	}
	return map[lockstep.Standing]string{
		lockstep.Forfeit:  words.Say("The signed record shows a broken rule."),
		lockstep.Proved:   words.Say("Proved by the signed record."),
		lockstep.Aborted:  words.Say("It ended before both had moved."),
		lockstep.Disputed: words.Say("The claim is contested, so the match counts for nobody."),
		lockstep.Claimed:  words.Say("This is one player's claim. It counts unless it is contested."),
		Unsigned:          words.Say("Imported from PGN, with no signatures."),
	}[r.Standing]
}

// Player names a player. In a local match the second key means nothing, so no fingerprint is shown.
func Player(names person.Namer, p lockstep.Player, local bool) string {
	if local {
		return lockstep.PlainText(p.Name, lockstep.MaxName)
	}
	if p.Computer {
		return words.Say("%s (computer)", names.Name(person.Of(p)))
	}
	return names.Name(person.Of(p))
}

// LowTime is when a clock begins to show tenths.
const LowTime = 10 * time.Second

// Clock writes the time left.
func Clock(left time.Duration) string {
	seconds := int(left / time.Second)
	switch {
	case left < LowTime:
		return fmt.Sprintf("0:%02d.%d", seconds, left%time.Second/(time.Second/10))
	case left < time.Hour:
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// Countdown writes minutes and seconds.
func Countdown(left time.Duration) string {
	seconds := int(max(0, left.Round(time.Second)/time.Second))
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Day writes a date. Its layout is a message, so a translation can reorder it and do without English months.
func Day(t time.Time) string { return t.Format(words.Say("2 Jan 2006")) }

// Moment is Day with the time.
func Moment(t time.Time) string { return t.Format(words.Say("2 Jan 2006, 15:04")) }

// Rating rounds a rating, and puts a question mark after a provisional one.
func Rating(r rating.Rating) string {
	if r.Provisional() {
		return fmt.Sprintf("%.0f?", r.Value)
	}
	return fmt.Sprintf("%.0f", r.Value)
}

// Versus puts two names side by side, White first.
func Versus(white, black string) string { return white + " – " + black }

// Elsewhere says why a match has stopped signing.
func Elsewhere() string {
	return words.Say("This identity is playing the match on another device, so nothing more is signed here")
}

// Status says what, if anything, keeps an unfinished online match from going on as usual.
func Status(v lockstep.View, opponent p2p.Mismatch) string {
	kept := slices.ContainsFunc(v.Lanes, func(lane lockstep.LaneView) bool { return lane.Kept != nil })
	switch {
	case v.Result.Over() || v.Here == [2]bool{true, true}:
		return ""
	case opponent == p2p.Newer:
		return words.Say("Your opponent runs a later Rookery: you need an update")
	case opponent == p2p.Older:
		return words.Say("Your opponent needs an update")
	case v.Elsewhere:
		return Elsewhere()
	case v.Terms.ByPost() && v.Started() && (v.Terms.Conditions.Time.Slow() || !v.Linked):
		return ByPost(v, time.Now())
	case v.Offline && kept:
		return words.Say("You are offline; your move is saved")
	case v.Offline:
		return words.Say("You are offline")
	case !v.Started():
		return words.Say("Waiting for the opponent")
	case kept:
		return words.Say("Your move is saved, and is sent when your opponent is back")
	case !v.Linked && len(v.Lanes) == 1 && v.Lanes[0].Running != engine.Nobody:
		return words.Say("Reconnecting; %s's clock is running", Side(v.Lanes[0].Running))
	case !v.Linked && len(v.Lanes) > 1 && v.Terms.Conditions.Time.Timed():
		return words.Say("Reconnecting; the clocks are running")
	case !v.Linked || !v.Levelled:
		return words.Say("Reconnecting")
	}
	for _, lane := range v.Lanes {
		for side, lag := range lane.Lag {
			if v.Here[side] && lag >= time.Second {
				return words.Say("Lag: your opponent counts %d s more against your clock", lag/time.Second)
			}
		}
	}
	return ""
}

// Lane says that one of several boards has ended or is claimed. It is empty if neither is so.
func Lane(entry games.Entry, v lockstep.View, lane lockstep.Lane) string {
	if len(v.Lanes) < 2 {
		return ""
	}
	if outcome := v.Lanes[lane].Outcome; outcome.Over() {
		return words.Say("%s on board %s.", Outcome(outcome), entry.Lanes[lane])
	}
	if side := slices.Index(v.Lanes[lane].Claimed[:], true); side >= 0 {
		return words.Say("%[1]s claims the win on board %[2]s. The claim lapses if %[1]s plays on there.",
			Side(engine.Side(side)), entry.Lanes[lane])
	}
	return ""
}

// LaneNews lists the boards of which Lane says something new since an earlier view.
func LaneNews(entry games.Entry, before, now lockstep.View) (lanes []lockstep.Lane) {
	for lane := range lockstep.Lane(len(now.Lanes)) {
		if text := Lane(entry, now, lane); text != "" && text != Lane(entry, before, lane) {
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

// Grounds names the rule by which a draw may be claimed, now or after a move.
func Grounds(rule engine.Reason, move string) string {
	switch {
	case rule == engine.Threefold && move == "":
		return words.Say("threefold repetition")
	case rule == engine.Threefold:
		return words.Say("threefold repetition after %s", move)
	case move == "":
		return words.Say("the fifty-move rule")
	}
	return words.Say("the fifty-move rule after %s", move)
}

// OnBoard puts a board's name to a fact about one lane, in a game that has several.
func OnBoard(game games.Entry, lane lockstep.Lane, fact string) string {
	if game.Lanes == nil {
		return fact
	}
	return words.Say("%s on board %s", fact, game.Lanes[lane])
}
